"""`@font-face` rules for a family's main styles, and a rule that uses one of them."""

from collections.abc import Iterator

import numpy as np

from fonttag.faces.face import Copy, Face
from fonttag.faces.family import Family
from fonttag.faces.styles import BOLD_FROM, Reach, reach
from fonttag.fonts.formats import SFNT_SIGNATURES, WEB_SIGNATURES
from fonttag.output.typesetting.job import Job, by_keyword, quoted, settings

_GENERIC_FAMILIES = {
    "monospace": "monospace",
    "script": "cursive",
    "serif": "serif",
    "slab": "serif",
}
_ESCAPE, _SETTING = r"\{:x} ", '"{}" {:g}'
_LEAST_NEW_SHARE = 0.25


def write(job: Job) -> list[str]:
    face, name = job.face, quoted(job.face.family, _ESCAPE)
    files = _files(job, face)
    if not files:
        advice = "/* Browsers cannot load this font's format: convert it to WOFF2. */"
        return [advice, *_body(job, face, name)]
    rules = [rule for each in _styles(job) for rule in _rules(job, each, name)]
    faked = [style.lower() for style in ("Bold", "Italic") if _is_faked(job, style)]
    remarks = [f"/* The family has no {' or '.join(faked)}: browsers fake it. */"] * bool(faked)
    return [*dict.fromkeys(rules), *remarks, *_body(job, files[0], name)]


def _styles(job: Job) -> list[Face]:
    """Besides the face's own four, those of the regular weight, which `<b>` and `<h1>` ask for."""
    width = reach(job.face, {}).narrowest
    as_wide = [face for face in job.family.faces if reach(face, {}).narrowest == width]
    regular = Family((job.face, *as_wide)).regular
    styles: dict[Reach, Face] = {}
    for base in (job.face, regular):
        for face in (base, *job.emphases(base).values()):
            styles.setdefault(reach(face, {}), face)
    return [styles[key] for key in sorted(styles, key=lambda key: (key.italic, key.lightest))]


def _is_faked(job: Job, style: str) -> bool:
    own = reach(job.face, {})
    is_so = own.italic if style == "Italic" else own.lightest >= BOLD_FROM
    return not is_so and style not in job.emphases(job.face)


def _files(job: Job, face: Face) -> list[Copy]:
    """The best copy, and those with other letters, as a web font that is cut into subsets has."""
    files: list[Copy] = []
    have = set[int]()
    for copy in job.copies(face, WEB_SIGNATURES + SFNT_SIGNATURES):
        points = {point for start, stop in _ranges(copy) for point in range(start, stop)}
        new = points - have
        needed = not new.isdisjoint(map(ord, job.letters))
        adds = len(new) > _LEAST_NEW_SHARE * len(points)
        if not files or needed or (adds and copy.path.parent == files[0].path.parent):
            files.append(copy)
            have |= points
    return files


def _rules(job: Job, face: Face, name: str) -> Iterator[str]:
    """Where ranges overlap a browser tries the last rule first, so the best copy is last."""
    files = _files(job, face)
    for copy in reversed(files):
        lines = [f"font-family: {name}", f"src: {_source(copy)}", *_descriptors(face, copy)]
        if len(files) > 1:
            spans = (f"U+{a:X}" + f"-{b - 1:X}" * (b - a > 1) for a, b in _ranges(copy))
            lines.append(f"unicode-range: {', '.join(spans)}")
        advice = (
            "/* Browsers load only the first face of a collection. Install the font, or take this\n"
            f"   one out: fonttools ttLib -y {copy.index} -o new.ttf FILE */\n"
        )
        yield advice * bool(copy.index) + "\n".join(_block("@font-face", lines))


def _source(copy: Copy) -> str:
    if copy.index:
        return f"local({quoted(copy.postscript_name or copy.family, _ESCAPE)})"
    return f'url("{copy.path.absolute().as_uri()}")'


def _descriptors(face: Face, copy: Copy) -> Iterator[str]:
    ranges = {tag: axis for tag, axis in copy.ranges.items() if tag in [*by_keyword(copy), "wdth"]}
    whole = reach(face, ranges)
    yield f"font-weight: {_span('{:g}', _weight(whole.lightest), _weight(whole.heaviest))}"
    if reach(face, {}).italic:
        yield "font-style: italic"
    if (whole.narrowest, whole.widest) != (100, 100):
        yield f"font-stretch: {_span('{:g}%', whole.narrowest, whole.widest)}"
    if slopes := {tag: at for tag in ("ital", "slnt") if (at := copy.axes.get(tag))}:
        yield f"font-variation-settings: {', '.join(settings(slopes, _SETTING))}"


def _body(job: Job, font: Face | Copy, name: str) -> list[str]:
    own = reach(job.face, {})
    generics = (generic for tag, generic in _GENERIC_FAMILIES.items() if tag in job.face.own_tags)
    lines = [f"font-family: {name}, {next(generics, 'sans-serif')}"]
    lines.append(f"font-weight: {_weight(own.lightest)}")
    lines += ["font-style: italic"] * own.italic
    lines += [f"font-stretch: {own.narrowest:g}%"] * (own.narrowest != 100)
    if axes := settings(font.axes, _SETTING, but=by_keyword(font)):
        lines.append(f"font-variation-settings: {', '.join(axes)}")
    if features := [quoted(tag, _ESCAPE) for tag in job.features]:
        lines.append(f"font-feature-settings: {', '.join(features)}")
    return _block("body", lines)


def _block(selector: str, lines: list[str]) -> list[str]:
    return [f"{selector} {{", *(f"  {line};" for line in lines), "}"]


def _span(form: str, least: float, most: float) -> str:
    return " ".join(map(form.format, dict.fromkeys([least, most])))


def _weight(weight: float) -> int:
    return min(max(round(weight), 1), 1000)


def _ranges(copy: Copy) -> list[list[int]]:
    ranges: list[list[int]] = np.frombuffer(copy.coverage, "<u4").reshape(-1, 2).tolist()
    return ranges
