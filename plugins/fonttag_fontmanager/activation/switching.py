"""Turn fonts on and off. A file that fails is told in its Outcome, and the others go on."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from fonttag import Face, FontError, FonttagError, Library, UsageError, archive_of
from fonttag_fontmanager.activation.copies import install, uninstall
from fonttag_fontmanager.activation.ledger import BY_NAME, Activated, Ledger
from fonttag_fontmanager.activation.system import this_system

log = logging.getLogger("fonttag")

State = Literal[
    "activated",
    "already active",
    "installed",
    "deactivated",
    "still needed",
    "not active",
    "failed",
]
Names = list[tuple[str, str]]


@dataclass(frozen=True)
class Outcome:
    """What became of one font file."""

    path: Path
    names: list[str]
    state: State
    error: str | None = None

    def to_json(self) -> dict[str, object]:
        return vars(self) | {"path": str(self.path)}


def active_files(library: Library) -> set[Path]:
    """The files that were activated, and their copies: a face is on if it has one of them."""
    fonts = [font for font in Ledger(library.home).fonts if Path(font.copy).exists()]
    return {Path(path) for font in fonts for path in (font.source, font.copy)}


def all_active(library: Library) -> list[Outcome]:
    fonts = [font for font in Ledger(library.home).fonts if Path(font.copy).exists()]
    return [_outcome(Path(font.source), font.names, "already active") for font in fonts]


def installed_files(faces: Iterable[Face]) -> set[Path]:
    """Those of the faces' files that programs can use where they are."""
    paths = {path for face in faces for path in face.paths if not archive_of(path)}
    return this_system().installed(p for p in paths if p.suffix.lower() not in (".woff", ".woff2"))


def activate(library: Library, faces: Iterable[Face], holder: str = BY_NAME) -> list[Outcome]:
    faces, outcomes = list(faces), []
    with Ledger.locked(library.home) as ledger:
        installed = installed_files(faces)
        for source, group in _by_file(faces).items():
            names = _names(group)
            font = next((font for font in ledger.fonts if all(map(font.is_of, group))), None)
            if not font and all(installed.intersection(face.paths) for face in group):
                outcomes.append(_outcome(source, names, "installed"))
                continue
            font = font or Activated(str(source), "", names)
            is_in_source = any(Path(font.source) in face.paths for face in group)
            if not is_in_source and (font.has_source or str(source) != font.copy):
                font.source = str(source)  # it has moved, or another font has taken its place
            font.holders = sorted({*font.holders, holder.casefold()})
            try:
                state: State = "activated" if install(ledger, font) else "already active"
                outcomes.append(_outcome(source, names, state))
            except (FontError, OSError) as error:
                outcomes.append(_outcome(source, names, "failed", error))
        copies = {Path(font.copy) for font in ledger.fonts}
    for copy in sorted(filter(Path.exists, copies - this_system().installed(copies)))[:1]:
        log.warning("fontconfig's settings hide %s from programs", copy)
    library.catalog()  # the hosts follow
    return outcomes


def activate_collection(library: Library, name: str) -> list[Outcome]:
    found = library.collections.get(name)
    if found.missing:
        log.warning("left out, as they are not in the library now: %s", ", ".join(found.missing))
    return activate(library, library.collections.faces(name), found.name)


def deactivate(library: Library, fonts: Iterable[Face | str] | None = None) -> list[Outcome]:
    """Faces, or the names or paths of fonts, which may since have gone. None is all."""
    faces, gone, active = list[Face](), set[str](), Ledger(library.home).fonts
    for font in fonts or ():
        try:
            faces += [font] if isinstance(font, Face) else library.show(font)
        except FonttagError:
            if not (called := {each.copy for each in active if each.is_called(str(font))}):
                raise
            gone |= called
    with Ledger.locked(library.home) as ledger:
        outcomes = _not_active(ledger, faces)
        for each in list(ledger.fonts):
            if fonts is None or each.copy in gone or any(map(each.is_of, faces)):
                outcomes.append(_off(ledger, each))
    library.catalog()
    return outcomes


def deactivate_collection(library: Library, name: str) -> list[Outcome]:
    """What was also activated by itself or with another collection stays on.

    It undoes what was done then, whatever has since been removed, renamed or deleted.
    """
    try:
        name, faces = library.collections.get(name).name, library.collections.faces(name)
    except UsageError:
        if not any(name.casefold() in font.holders for font in Ledger(library.home).fonts):
            raise
        faces = []
    own, named = name.casefold(), {BY_NAME, *map(str.casefold, library.catalog().collections)}
    with Ledger.locked(library.home) as ledger:
        outcomes = _not_active(ledger, faces)
        for font in list(ledger.fonts):
            if own in font.holders or any(map(font.is_of, faces)):
                # A holder that is no collection now may be this one's earlier name.
                gone = {own} if own in font.holders else set(font.holders) - named
                font.holders = [holder for holder in font.holders if holder not in gone]
                needed = _outcome(Path(font.source), font.names, "still needed")
                outcomes.append(needed if font.holders else _off(ledger, font))
    library.catalog()
    return outcomes


def _off(ledger: Ledger, font: Activated) -> Outcome:
    try:
        uninstall(ledger, font)
    except OSError as error:  # Windows keeps a font that a program is using
        return _outcome(Path(font.source), font.names, "failed", error)
    return _outcome(Path(font.source), font.names, "deactivated")


def _not_active(ledger: Ledger, faces: list[Face]) -> list[Outcome]:
    off = [face for face in faces if not any(font.is_of(face) for font in ledger.fonts)]
    installed = installed_files(off)
    return [
        _outcome(path, _names(group), "installed" if path in installed else "not active")
        for path, group in _by_file(off).items()
    ]


def _by_file(faces: Iterable[Face]) -> dict[Path, list[Face]]:
    groups: dict[Path, list[Face]] = {}
    for face in faces:
        groups.setdefault(face.path, []).append(face)
    return groups


def _names(faces: Iterable[Face]) -> Names:
    return list(dict.fromkeys((face.family, face.style) for face in faces))


def _outcome(path: Path, names: Names, state: State, error: Exception | None = None) -> Outcome:
    reason = str(getattr(error, "strerror", None) or error) if error else None
    return Outcome(path, [f"{family} {style}" for family, style in names], state, reason)
