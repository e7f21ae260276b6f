"""Wine 8 lacks two services of Windows. Without them, Python falls back on older ones."""

import _winapi
import sys

del _winapi.CopyFile2
sys.modules["_wmi"] = None
