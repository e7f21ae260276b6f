"""Collections, and getting fonts out: to other people and to other programs."""

import json
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.responses import Response

from fonttag import Face, FonttagError, Member, UsageError, regular_of
from fonttag_gallery.jobs.faces import Json, card, face_of, family_rows, row_of
from fonttag_gallery.session import Session

_EXPORTS = ("zip", "html", "pdf")


def collections(session: Session) -> list[Json]:
    stored = session.browser.catalog.collections
    return [{"name": name, "count": len(members)} for name, members in stored.items()]


def collection(session: Session, name: str, text: str) -> Json:
    browser = session.browser
    found, members = browser.catalog.collection(name), []
    for member in found.members:
        shown, faces = None, browser.catalog.faces(member.rows)
        if faces:
            face = regular_of(faces)
            shown = card(browser, member.rows[faces.index(face)], face, text)
            shown |= {"styles": len(faces), "why": face.licence.name or "Licence not known"}
        members.append({"name": member.name, "face": shown})
    active = are_active(session, browser.catalog.faces(found.rows))
    return {"name": found.name, "members": members, "active": active}


def collect(session: Session, name: str, faces: list[str], whole: bool) -> str:
    """Makes the collection if it is new. Gives its name as it is spelt."""
    chosen = [face_of(session.browser, key) for key in faces]
    found = session.library.collections.add(name, *chosen, whole_family=whole)
    session.read()
    return found.name


def take_out(session: Session, name: str, member: str, at: int) -> None:
    session.library.collections.remove(name, _member(session, name, member, at))
    session.read()


def move(session: Session, name: str, member: str, at: int, to: int) -> None:
    session.library.collections.move(name, _member(session, name, member, at), to + 1)
    session.read()


def rename(session: Session, name: str, new: str) -> str:
    found = session.library.collections.rename(name, new)
    session.read()
    return found.name


def delete(session: Session, name: str) -> None:
    session.library.collections.delete(name)
    session.read()


def export(session: Session, name: str, kind: str, text: str) -> Response:
    """The file is for the browser to save. A header tells what the person should know of it."""
    if kind not in _EXPORTS:
        raise UsageError(f"a collection is exported as {', '.join(_EXPORTS)}")
    with TemporaryDirectory() as folder:
        made = session.library.collections.export(name, Path(folder, f"out.{kind}"), text or None)
        report = json.dumps({"unsure": [name for name, _ in made.unsure], "missing": made.missing})
        return Response(made.path.read_bytes(), headers={"Fonttag-Report": report})


def activate(session: Session, on: bool, face: str | None = None, name: str | None = None) -> str:
    """The whole family of a face, or the collection of a name. Gives the state that follows."""
    from fonttag_fontmanager import activation

    browser, library = session.browser, session.library
    if name is None:
        faces = browser.catalog.faces(family_rows(browser, row_of(browser, face or "")))
        outcomes = (activation.activate if on else activation.deactivate)(library, faces)
    else:
        faces = library.collections.faces(name)
        switch = activation.activate_collection if on else activation.deactivate_collection
        outcomes = switch(library, name)
    session.read()
    if failures := [f"{each.path.name}: {each.error}" for each in outcomes if each.error]:
        raise FonttagError(f"Not all could be changed. {'; '.join(failures)}")
    return are_active(session, faces)


def are_active(session: Session, faces: Sequence[Face]) -> str:
    """One of "installed", "active", "partly" (active) and "inactive"."""
    from fonttag_fontmanager import activation

    active = activation.active_files(session.library)
    others = [face for face in faces if active.isdisjoint(face.paths)]
    installed = activation.installed_files(others)
    all_usable = all(installed.intersection(face.paths) for face in others)
    if len(others) == len(faces):
        return "installed" if all_usable else "inactive"
    return "active" if all_usable else "partly"


def _member(session: Session, name: str, member: str, at: int) -> Member:
    members = session.library.collections.get(name).members
    if [each.name for each in members[at : at + 1]] != [member]:
        raise UsageError(f"{name} has been changed elsewhere: try again.")
    return members[at]
