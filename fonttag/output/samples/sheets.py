"""Write matches as one file to look at or send: a web page or a picture, with no font in it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from fonttag.errors import FonttagError, UsageError
from fonttag.output.guard import check_output
from fonttag.output.samples.section import Section
from fonttag.paths import AnyPath, replacing

MOST_SAMPLES = {".html": 2000, ".htm": 2000, ".png": 200}


def check_sheet_path(path: Path, inputs: Iterable[AnyPath | None] = ()) -> Path:
    """Raises UsageError for one of the `inputs`, or a path that `write_sheet` would refuse."""
    if path.suffix.lower() not in MOST_SAMPLES:
        raise UsageError(f"a sheet's name ends in .html or .png, and {path} does not")
    return check_output(path, inputs, list(MOST_SAMPLES))


def write_sheet(path: str | Path, sections: Sequence[Section]) -> None:
    from fonttag.output.samples import page, poster

    path = Path(path)
    target = check_sheet_path(path)
    kind, count = path.suffix.lower(), sum(len(section.matches) for section in sections)
    if count > MOST_SAMPLES[kind]:
        raise UsageError(f"a {kind} sheet holds {MOST_SAMPLES[kind]} samples, not {count}")
    content = poster.render(sections) if kind == ".png" else page.render(sections)
    try:
        with replacing(target) as file:
            file.write(content)
    except OSError as error:
        raise FonttagError(f"cannot write {path}: {error.strerror}") from error
