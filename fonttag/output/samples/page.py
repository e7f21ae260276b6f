"""A sheet as one self-contained web page. It names no path, since it goes to other people."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape

from PIL.Image import Image

from fonttag.output.samples.pictures import SCALE, WIDTH, fitted, png, sample_picture
from fonttag.output.samples.section import Section
from fonttag.search.results import DEFAULT_PREVIEW, Match

_STYLE = f"""
body {{ max-width: {WIDTH}px; margin: 3rem auto; padding: 0 1rem; color: #1b1b1b;
  background: #fff; font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }}
h1 {{ margin: 3rem 0 .25rem; font-size: 1.5rem; }}
ol {{ margin: 1.5rem 0; padding: 0; list-style: none; }}
li {{ padding: .8rem 0 1.3rem; border-top: 1px solid #e2e2e2; break-inside: avoid; }}
li p {{ display: flex; flex-wrap: wrap; gap: 0 .5em; margin: 0 0 .8rem; }}
img {{ display: block; max-width: 100%; height: auto; }}
.note, span {{ margin: 0 0 .25rem; color: #666; }}
.why {{ margin-left: auto; font-size: 13px; }}
"""


def render(sections: Sequence[Section]) -> bytes:
    title = escape(", ".join(section.title for section in sections))
    page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{_STYLE}</style>
{"".join(map(_section, sections))}</html>
"""
    return page.encode(errors="replace")


def _section(section: Section) -> str:
    notes = "".join(f'<p class="note">{escape(note)}</p>' for note in section.notes)
    picture = _image(fitted(section.picture), section.title) if section.picture else ""
    items = "".join(_item(n, match, section.text) for n, match in enumerate(section.matches, 1))
    return (
        f"<section><h1>{escape(section.title)}</h1>{notes}{picture}<ol>\n{items}</ol></section>\n"
    )


def _item(number: int, match: Match, text: str | None) -> str:
    picture = sample_picture(match, text)
    sample = _image(picture, text or DEFAULT_PREVIEW) if picture else "<span>cannot be drawn</span>"
    return (
        f"<li><p><span>{number}</span><b>{escape(match.family)}</b>"
        f'<span>{escape(match.style)}</span><span class="why">{escape(match.why)}</span></p>'
        f"{sample}</li>\n"
    )


def _image(picture: Image, description: str) -> str:
    return (
        f'<img alt="{escape(description)}" width="{max(picture.width // SCALE, 1)}"'
        f' src="data:image/png;base64,{b64encode(png(picture)).decode()}">'
    )
