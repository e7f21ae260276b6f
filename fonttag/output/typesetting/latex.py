"""A fontspec command that names the files of a face and of its bold and italic."""

import re
from pathlib import PurePath

from fonttag.faces.face import Copy, Face
from fonttag.fonts.formats import SFNT_SIGNATURES
from fonttag.output.typesetting.job import UNPRINTABLE, Job, settings

_UNSAFE = re.compile(rf'[\\{{}}%#$^=;"*{UNPRINTABLE}]| (?= )')
_ACTIVE = re.compile("[~&]")
# Under LuaLaTeX, fontspec drops ordinary spaces from a file's name.
_SPACE = r"\providecommand{\filespace}{\csname c_catcode_other_space_tl\endcsname}"


def write(job: Job) -> list[str]:
    files = job.copies(job.face, SFNT_SIGNATURES)
    options = [f"RawFeature={{{','.join(f'+{tag}' for tag in job.features)}}}"] * bool(job.features)
    if upright := _file(job, job.face):
        found = {shape: _file(job, face) for shape, face in job.emphases(job.face).items()}
        shapes = {"Upright": upright} | {shape: copy for shape, copy in found.items() if copy}
        name, advice = _file_name(upright), job.warnings(upright, "%")
        options.insert(0, _folder(upright))
        for shape, copy in shapes.items():
            options += _shape(shape, copy, upright)
        advice += [_SPACE] * any(" " in copy.path.name for copy in shapes.values())
        needs_lua = any(copy.axes or "]" in str(copy.path) for copy in shapes.values())
    else:
        face, problem = job.face, "path" if files else "format"
        name = (not face.axes and face.postscript_name) or face.family
        name = _ACTIVE.sub(r"\\string\g<0>", _UNSAFE.sub("", name))
        advice = [f"% TeX cannot read this file's {problem}: install the font as TTF or OTF."]
        options += _axes(face)
        needs_lua = bool(face.axes)
    listed = "".join(f"  {option},\n" for option in options)
    return [
        f"% Compile with {'LuaLaTeX' if needs_lua else 'XeLaTeX or LuaLaTeX'}.",
        *advice,
        r"\usepackage{fontspec}",
        rf"\setmainfont{{{name}}}" + (f"[\n{listed}]" if options else ""),
    ]


def tex_path(path: PurePath) -> str:
    """TeX takes forward slashes on Windows too, where short names hold a tilde."""
    return _ACTIVE.sub(r"\\string\g<0>", path.as_posix())


def _file(job: Job, face: Face) -> Copy | None:
    copies = job.copies(face, SFNT_SIGNATURES)
    return next((copy for copy in copies if not _UNSAFE.search(copy.path.as_posix())), None)


def _shape(shape: str, copy: Copy, upright: Copy) -> list[str]:
    own = [_folder(copy)] * (copy.path.parent != upright.path.parent)
    own += [f"FontIndex={copy.index}"] * bool(copy.index) + _axes(copy)
    options = [f"{shape}Font={{{_file_name(copy)}}}"] * (shape != "Upright")
    return options + [f"{shape}Features={{{', '.join(own)}}}"] * bool(own)


def _file_name(copy: Copy) -> str:
    return tex_path(PurePath(copy.path.name)).replace(" ", r"\filespace ")


def _folder(copy: Copy) -> str:
    return f"Path={{{tex_path(copy.path.absolute().parent).rstrip('/')}/}}"


def _axes(font: Face | Copy) -> list[str]:
    axes = settings(font.axes, "{}={:g}")
    return [f"RawFeature={{+axis={{{','.join(axes)}}}}}"] if axes else []
