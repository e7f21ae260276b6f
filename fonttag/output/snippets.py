"""The lines that select a face in a style sheet or a document."""

import re
from collections.abc import Callable
from typing import Literal

from fonttag.errors import FontError
from fonttag.faces.face import Copy, Face
from fonttag.fonts.archives import archive_of
from fonttag.fonts.formats import SFNT_SIGNATURES, WEB_SIGNATURES

Language = Literal["css", "latex", "typst"]

_GENERIC_FAMILIES = {
    "monospace": "monospace",
    "script": "cursive",
    "serif": "serif",
    "slab": "serif",
}
_CSS_ESCAPE, _TYPST_ESCAPE = r"\{:x} ", r"\u{{{:x}}}"
_AXIS_TAG = re.compile("[A-Za-z][A-Za-z0-9]{3}")
_UNPRINTABLE = "\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_UNSAFE_IN_TEX = re.compile(rf'[\\{{}}%#$&^~=;"{_UNPRINTABLE}]| (?= )')
# Typst files "Roboto Condensed Light" under "Roboto", and selects it by stretch and weight.
_TYPST_STYLE_WORDS = re.compile(
    r"(?:[ _-]+(?:(?:extra|ext|ex|x|semi|sem|sm|demi|dem|ultra)[ _-]?)?"
    r"(?:normal|italic|oblique|slanted|thin|th|hairline|light|lt|regular|medium|med|md|bold|bd"
    r"|demi|extb|black|blk|bk|heavy|narrow|condensed|cond|cn|cd|compressed|expanded|exp"
    r"|vf|var|variable))+$",
    re.IGNORECASE,
)


def snippet(face: Face, language: Language) -> str:
    """Raises FontError for a face that is only in zips, as no program could load it."""
    if (archive := archive_of(face.path)) and all(archive_of(copy.path) for copy in face.copies):
        raise FontError(f"{face.name} is inside {archive}: unpack it, and scan the unpacked fonts")
    writers: dict[Language, Callable[[Face], list[str]]]
    writers = {"css": _css, "latex": _latex, "typst": _typst}
    return "\n".join(writers[language](face))


def _css(face: Face) -> list[str]:
    copy = _copy_in(face, WEB_SIGNATURES) or _copy_in(face, SFNT_SIGNATURES)
    family = _quoted((copy or face).family, _CSS_ESCAPE)
    style = [f"  font-weight: {_weight(face, 1, 1000)};"]
    style += ["  font-style: italic;"] * face.italic
    style += [f"  font-stretch: {face.width:g}%;"] * (face.width != 100)
    if copy:
        source = f'url("{copy.path.absolute().as_uri()}")'
        if copy.index:  # a browser takes the first face of a collection file
            source = f"local({_quoted(copy.postscript_name, _CSS_ESCAPE)})"
        lines = ["@font-face {", f"  font-family: {family};", f"  src: {source};", *style, "}"]
    else:
        lines = ["/* Browsers cannot load this font's format: convert it to WOFF2. */"]
    if axes := _axes(copy or face, '"{}" {:g}'):
        style.append(f"  font-variation-settings: {', '.join(axes)};")
    generics = (name for tag, name in _GENERIC_FAMILIES.items() if tag in face.own_tags)
    return [
        *lines,
        "body {",
        f"  font-family: {family}, {next(generics, 'sans-serif')};",
        *style,
        "}",
    ]


def _latex(face: Face) -> list[str]:
    copy = _copy_in(face, SFNT_SIGNATURES)
    axes = _axes(copy or face, "{}={:g}")
    beyond_xetex = axes or (copy and "]" in str(copy.path))
    lines = [f"% Compile with {'LuaLaTeX' if beyond_xetex else 'XeLaTeX or LuaLaTeX'}."]
    options = [f"RawFeature={{+axis={{{','.join(axes)}}}}}"] if axes else []
    if copy and not _UNSAFE_IN_TEX.search(copy.path.as_posix()):
        name = copy.path.name
        options.insert(0, f"Path={{{copy.path.absolute().parent.as_posix()}/}}")
        options += [f"FontIndex={copy.index}"] * bool(copy.index)
    else:
        name = _UNSAFE_IN_TEX.sub("", (not axes and face.postscript_name) or face.family)
        problem = "path" if copy else "format"
        lines.append(f"% TeX cannot read this file's {problem}: install the font as TTF or OTF.")
    settings = f"[{', '.join(options)}]" if options else ""
    return [*lines, r"\usepackage{fontspec}", rf"\setmainfont{{{name}}}{settings}"]


def _typst(face: Face) -> list[str]:
    copy = _copy_in(face, SFNT_SIGNATURES)
    if copy:
        folder = _quoted(str(copy.path.absolute().parent), _TYPST_ESCAPE)
        advice = f"// Unless the font is installed, compile with --font-path {folder}"
    else:
        advice = "// Typst cannot read this file's format: install the font as TTF or OTF."
    family = _TYPST_STYLE_WORDS.sub("", _legacy_family(copy) if copy else face.family)
    options = ["font: " + _quoted(family, _TYPST_ESCAPE), f"weight: {_weight(face, 100, 900)}"]
    options += ['style: "italic"'] * (face.italic or "italic" in face.style.lower())
    options += [f"stretch: {face.width:g}%"] * (face.width != 100)
    if axes := _axes(copy or face, "{}: {:g}"):
        options.append(f"variations: ({', '.join(axes)})")
    return [advice, f"#set text({', '.join(options)})"]


def _copy_in(face: Face, signatures: tuple[bytes, ...]) -> Copy | None:
    """The face in the first of its real files that has one of these formats."""
    for copy in face.copies:
        if archive_of(copy.path):
            continue
        with copy.path.open("rb") as file:
            if file.read(4) in signatures:
                return copy
    return None


def _legacy_family(copy: Copy) -> str:
    """Typst goes by name ID 1, where other programs prefer the typographic family."""
    import uharfbuzz as hb

    return hb.Face(copy.path.read_bytes(), copy.index).get_name(1) or copy.family


def _weight(face: Face, lowest: int, highest: int) -> int:
    return min(max(round(face.weight), lowest), highest)


def _axes(face: Face | Copy, form: str) -> list[str]:
    return [form.format(tag, value) for tag, value in face.axes.items() if _AXIS_TAG.fullmatch(tag)]


def _quoted(text: str, escape: str) -> str:
    """A string literal in which `escape` formats the code of each character that could end it."""
    escaped = re.sub(rf'["\\<{_UNPRINTABLE}]', lambda found: escape.format(ord(found[0])), text)
    return f'"{escaped}"'
