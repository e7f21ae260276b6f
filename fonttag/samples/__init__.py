"""Faces drawn in a person's own text, alone or as a sheet."""

from fonttag.samples.drawing import draw_sample
from fonttag.samples.section import Section
from fonttag.samples.sheets import check_sheet_path, write_sheet

__all__ = ["Section", "check_sheet_path", "draw_sample", "write_sheet"]
