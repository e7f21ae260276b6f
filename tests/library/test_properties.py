"""Seeded random tests against simple models."""

import random
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fontmaker import make_font
from fonttag import Library
from fonttag.faces.coverage import join_coverages, pack_coverage, writing

LETTERS = st.integers(ord("a"), ord("m"))
seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)

# Two namesakes, two without names, and two names for one design.
DESIGNS = [("Twin", 60), ("Twin", 140), ("", 60), ("", 140), ("=A;b", 100), ('"Ü",\n', 100)]
ACTIONS = {"add": 4, "move": 2, "delete": 2, "scan": 3, "label": 2, "forget": 1}
TAGS = st.text(st.characters(categories=["L", "N", "P", "S"], exclude_characters=",;"), max_size=9)


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    folder = tmp_path_factory.mktemp("designs")

    @cache
    def built(design, suffix):
        family, stem = DESIGNS[design]
        return make_font(folder / f"{design}{suffix}", family, stem=stem).read_bytes()

    return built


@seeded
@given(st.lists(st.sets(LETTERS), max_size=5), st.sets(LETTERS, max_size=3))
def test_coverage_agrees_with_sets(sets, wanted):
    joined, text = join_coverages(list(map(pack_coverage, sets))), "".join(map(chr, wanted))
    assert writing(joined, len(sets), text).tolist() == [wanted <= each for each in sets]


@pytest.mark.parametrize("format", ["json", "csv"])
@settings(seeded, max_examples=8)
@given(st.lists(st.tuples(st.integers(0, len(DESIGNS) - 1), TAGS, st.booleans()), max_size=5))
def test_export_then_import_is_the_identity(quick, content, tmp_path_factory, format, labels):
    folder = tmp_path_factory.mktemp("trip")
    here, there = Library(folder / "here"), Library(folder / "there")
    for design in range(len(DESIGNS)):
        (folder / f"{design}.ttf").write_bytes(content(design, ".ttf"))
    for library in (here, there):
        library.scan(folder.glob("*.ttf"))
    for design, tag, corrected in labels:
        here.label(folder / f"{design}.ttf", add=tag + "x", remove=["sans"] * corrected)
    with (folder / "out").open("w", encoding="utf-8", newline="") as file:
        here.export(file, format)
    there.import_labels(folder / "out")
    assert there.faces() == here.faces()


@pytest.mark.parametrize("seed", range(6))
def test_scans_moves_labels_and_forgetting_agree_with_a_model(quick, content, library, fonts, seed):
    chance = random.Random(seed)
    folders = [fonts / name for name in "abc"]
    on_disk, known, labels = {}, {}, {design: set() for design in range(len(DESIGNS))}
    remembered = set()
    for folder in folders:
        folder.mkdir()

    for step in range(50):
        folder, [action] = chance.choice(folders), chance.choices(list(ACTIONS), ACTIONS.values())
        path = chance.choice(sorted(on_disk)) if on_disk else None
        new = folder / f"{step}{chance.choice(['.ttf', '.otf'])}"
        if action == "add":
            on_disk[new] = chance.randrange(len(DESIGNS))
            new.write_bytes(content(on_disk[new], new.suffix))
        elif action == "move" and path:
            on_disk[path.rename(new)] = on_disk.pop(path)
        elif action == "delete" and path:
            path.unlink()
            del on_disk[path]
        elif action == "scan":
            library.scan(folder)
            remembered.add(folder)
        elif action == "label" and path:
            library.label(path, add=f"tag{step}")
            known[path] = on_disk[path]
            labels[on_disk[path]].add(f"tag{step}")
        elif action == "forget" and any(p.parent == folder for p in known.keys() & on_disk):
            library.forget(folder)
            remembered.discard(folder)
            known = {path: design for path, design in known.items() if path.parent != folder}

        known |= {path: design for path, design in on_disk.items() if path.parent in remembered}
        present = known.keys() & on_disk
        expected = {
            frozenset(path for path in present if known[path] == design): labels[design]
            for design in {known[path] for path in present}
        }
        faces = [(frozenset(on_disk.keys() & f.paths), set(f.labels)) for f in library.faces()]
        assert {paths: tags for paths, tags in faces if paths} == expected, (step, action)
