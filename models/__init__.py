"""The shipped models. This folder installs as `fonttag.models`."""
