"""Collections are exact and ordered, and are kept as labels are."""

import shutil
from pathlib import Path

import pytest

from fontmaker import make_font, make_variable_font
from fonttag import Catalog, Library, UsageError

pytestmark = pytest.mark.usefixtures("quick")

SHORTLIST = ["Vari Bold", "Mine", "Other Regular"]


@pytest.fixture(autouse=True)
def shortlist(library, fonts, quick):
    make_font(fonts / "mine.ttf", "Mine")
    make_font(fonts / "mine-bold.ttf", "Mine", "Bold", stem=180, weight_class=700)
    make_font(fonts / "other.ttf", "Other", stem=130, width=700)
    make_variable_font(fonts / "vari.ttf", "Vari")
    library.scan(fonts)
    library.collections.add("Smith, Jones #2", "vari bold", "mine", fonts / "other.ttf")
    library.collections.rename("smith, jones #2", "Job")


def members(library, name="job"):
    return [member.name for member in library.collections.get(name).members]


def faces(library, name="job"):
    return [face.name for face in library.collections.faces(name)]


def test_it_holds_what_was_added_in_order_and_is_no_tag(cli, library):
    shown = cli("collection", "show", " JOB ", "--json").json
    assert [(face["family"], face["style"], face["score"]) for face in shown] == [
        ("Vari", "Bold", 1),
        ("Mine", "Regular", 1),
        ("Mine", "Bold", 1),
        ("Other", "Regular", 1),
    ]
    assert cli("collection", "show", "job").out == (
        " 1  Vari Bold\n 2  Mine  2 styles\n 3  Other Regular\n"
    )
    assert cli("collection", "list").out == "Job: 3 fonts, 4 faces\n"
    assert (library.catalog().user_tags, library.catalog().labels) == ([], {})


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (["add", "job", "Mine Bold", "vari bold"], SHORTLIST),
        (["add", "JOB", "vari thin"], [*SHORTLIST, "Vari Thin"]),
        (["add", "job", "vari", "thin"], [*SHORTLIST, "Vari Thin"]),
        (["add", "job", "vari"], ["Vari", "Mine", "Other Regular"]),
        (["remove", "job", "mine", "vari"], ["Other Regular"]),
        (["remove", "job", "mine regular"], ["Vari Bold", "Mine Bold", "Other Regular"]),
        (["move", "job", "other", "--to", 1], ["Other Regular", "Vari Bold", "Mine"]),
        (["move", "job", "vari bold", "--to", 3], ["Mine", "Other Regular", "Vari Bold"]),
    ],
)
def test_changes(cli, library, change, expected):
    assert cli("collection", *change).status == 0
    assert members(library) == expected


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (["add", "job", "vari thin", "nothing"], 'called "nothing"'),
        (["add", "new", "nothing"], 'called "nothing"'),
        (["add", " ", "mine"], "name must have"),
        (["add", "a\x1b[2J", "mine"], "not all text"),
        (["remove", "job", "mine", "vari thin"], "is not in the collection"),
        (["remove", "jab"], "there is Job"),
        (["move", "job", "mine", "--to", 4], "from 1 to 3"),
    ],
)
def test_a_refused_change_changes_nothing(cli, library, change, said):
    before = library.revision
    outcome = cli("collection", *change)
    assert (outcome.status, said in outcome.err, library.revision) == (2, True, before)


def test_renaming_and_deleting(cli, library):
    library.collections.add("Empty")
    with pytest.raises(UsageError, match="already"):
        library.collections.rename("job", "EMPTY")
    assert library.collections.rename("job", "JOB").name == "JOB"
    assert cli("collection", "remove", "job").status == 0
    assert cli("collection", "list", "--json").json == [
        {"name": "Empty", "faces": 0, "members": []}
    ]
    assert len(library.faces()) == 6


def test_a_face_names_one_instance_or_its_family(library):
    [thin] = library.show("vari thin")
    library.collections.add("one", thin)
    library.collections.add("all", thin, whole_family=True)
    assert (members(library, "one"), members(library, "all")) == (["Vari Thin"], ["Vari"])
    assert library.collections.remove("one", thin).members == ()


def test_a_family_takes_in_later_styles_but_no_namesake(library, fonts):
    make_font(fonts / "light.ttf", "Mine", "Light", stem=30, weight_class=300)
    library.scan(fonts)
    assert faces(library)[1:4] == ["Mine Light", "Mine Regular", "Mine Bold"]
    make_font(fonts / "a-namesake.ttf", "Mine", stem=140, width=900)
    library.scan(fonts)
    assert fonts / "a-namesake.ttf" not in [each.path for each in library.collections.faces("job")]


def test_it_follows_a_move_and_an_update(library, fonts):
    before = faces(library)
    (fonts / "mine.ttf").rename(fonts / "moved.ttf")
    (fonts / "other.ttf").unlink()
    make_font(fonts / "other-2.otf", "Other", stem=150, width=700, version=2)
    assert library.scan(fonts).lost == []
    assert (members(library), faces(library)) == (SHORTLIST, before)
    library.collections.remove("job", "other")
    assert members(library) == SHORTLIST[:2]


def test_an_absent_font_keeps_its_place(cli, library, fonts, tmp_path):
    before, away = faces(library), Path(shutil.move(fonts / "vari.ttf", tmp_path))
    library.scan(fonts)
    assert " 1  Vari Bold  (missing)" in cli("collection", "show", "job").out
    assert "Vari Bold: in the collection Job" in cli("label", "--lost").out
    library.scan(away)
    assert faces(library) == before
    library.forget(away)
    library.collections.remove("job", "vari bold")
    assert (members(library), library.lost_labels()) == (SHORTLIST[1:], [])


def test_a_saved_catalog_has_them(library, tmp_path):
    library.catalog().save(tmp_path / "catalog")
    assert Catalog.load(tmp_path / "catalog").collection("job") == library.collections.get("job")


def test_a_deleted_library_gets_them_back(library):
    library.collections.add("Empty")
    before = faces(library)
    (library.home / "library.sqlite").unlink()
    restored = Library()
    assert (members(restored), faces(restored), members(restored, "empty")) == (
        SHORTLIST,
        before,
        [],
    )


def test_an_older_library_takes_the_order_of_the_copy(library):
    older = (library.home / "library.sqlite").read_bytes()
    library.collections.add("job", "vari thin")
    library.collections.move("job", "other", 1)
    (library.home / "library.sqlite").write_bytes(older)
    assert members(Library()) == ["Other Regular", "Vari Bold", "Mine", "Vari Thin"]


@pytest.mark.parametrize("name", ["all.json", "all.csv"])
@pytest.mark.parametrize("options", [[], ["--labels"]])
def test_they_travel_in_an_export_and_wait_for_their_fonts(
    cli, library, fonts, tmp_path, name, options
):
    awkward = "=Smith, Jones [2]"
    library.collections.add(awkward, "other", "vari thin")
    assert cli("export", "-o", tmp_path / name, *options).status == 0
    other = Library(tmp_path / "other")
    for _ in range(2):
        assert sorted(other.import_labels(tmp_path / name).collections) == [awkward, "Job"]
    assert other.collections.get("job").missing == SHORTLIST
    other.scan(fonts)
    assert faces(other) == faces(library)
    assert members(other, awkward) == ["Other", "Vari Thin"]


def test_a_typed_list_is_added_in_the_order_of_its_rows(cli, library, tmp_path):
    rows = "Family;Style;Collection", "Vari;Thin;job [1]", "Other;;New [1]", "Mine;Bold;new [1]"
    (tmp_path / "typed.csv").write_text("\n".join(rows))
    assert "2 collections" in cli("import", tmp_path / "typed.csv").out
    assert members(library) == [*SHORTLIST, "Vari Thin"]
    assert members(library, "new") == ["Other", "Mine Bold"]


def test_without_collections_an_export_does_not_mention_them(cli, library):
    library.collections.delete("job")
    assert not any("collections" in face for face in cli("export").json)
    assert cli("export", "--format", "csv").out.startswith("family,style,added,removed,path,")
