"""A Typst rule. Typst finds bold and italic itself, in the folders that it is given."""

import re
import shlex
from pathlib import PurePath, PureWindowsPath

from fonttag.faces.face import Copy, Face
from fonttag.faces.styles import reach
from fonttag.fonts.formats import SFNT_SIGNATURES
from fonttag.output.typesetting.job import UNPRINTABLE, Job, by_keyword, quoted, settings
from fonttag.output.typesetting.typst_names import typst_family, typst_weight

_ESCAPE = r"\u{{{:x}}}"
_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_SELECTORS = {"Bold": "strong", "Italic": "emph"}


def write(job: Job) -> list[str]:
    face, copy = job.face, _file(job, job.face)
    if not copy:
        advice = "// Typst cannot read this file: install the font as TTF or OTF."
        return [advice, _rule(job, face, typst_family(face))]
    found = {shape: _file(job, each) for shape, each in job.emphases(face).items()}
    others = {shape: each for shape, each in found.items() if each}
    folders = dict.fromkeys(each.path.absolute().parent for each in (copy, *others.values()))
    options = " ".join(f"--font-path {shell_path(folder)}" for folder in folders)
    family = typst_family(copy)
    lines = [f"// Unless the font is installed, compile with {options}", *job.warnings(copy, "//")]
    lines.append(_rule(job, copy, family))
    for shape, selector in _SELECTORS.items():
        if shape in others and (name := typst_family(others[shape])) != family:
            lines.append(f"#show {selector}: set text(font: {quoted(name, _ESCAPE)})")
    return lines


def shell_path(path: PurePath) -> str:
    """As it is typed in a command. It stands in a comment, which nothing in it may end."""
    text = re.sub(f"[{UNPRINTABLE}]", "?", path.as_posix())
    if isinstance(path, PureWindowsPath) or not re.search(r'["$`\\!]', text):
        return f'"{text}"'
    return shlex.quote(text)


def _file(job: Job, face: Face) -> Copy | None:
    copies = job.copies(face, SFNT_SIGNATURES)
    return next((copy for copy in copies if copy.path.suffix.lower() in _SUFFIXES), None)


def _rule(job: Job, font: Face | Copy, family: str) -> str:
    face = job.face
    options = [f"font: {quoted(family, _ESCAPE)}"]
    options.append(f"weight: {typst_weight(face)}")
    options += ['style: "italic"'] * reach(face, {}).italic
    options += [f"stretch: {face.width:g}%"] * (face.width != 100)
    if axes := settings(font.axes, "{}: {:g}", but=by_keyword(font)):
        options.append(f"variations: ({', '.join(axes)})")
    if features := [f"{quoted(tag, _ESCAPE)}: 1" for tag in job.features]:
        options.append(f"features: ({', '.join(features)})")
    return f"#set text({', '.join(options)})"
