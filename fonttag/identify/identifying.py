"""What `identify` answers."""

from fonttag.identify.regions import Identification

__all__ = ["Identification"]
