"""What a face can write: with marks, despite blanks, and across the files that it is cut into."""

import io
import itertools
import shutil

import pytest

from fontmaker import ASCII, build_font, make_font, save
from fonttag import UsageError
from fonttag.card import read_card, shipped_model
from fonttag.faces.coverage import can_write, join_coverages, pack_coverage, writing
from fonttag.specimens.reading import read_file

pytestmark = pytest.mark.usefixtures("quick")

GRAVE, ACUTE, CIRCUMFLEX = "\u0300\u0301\u0302"
YORUBA = "ÀÁÈÉÌÍÒÓÙÚàáèéìíòóùúŃńṢṣẸẹỌọ"


def span(first, count):
    return "".join(map(chr, range(ord(first), ord(first) + count)))


SUBSETS = {"latin": ASCII, "latin-ext": span("Ā", 128), "cyrillic": span("А", 64)}


def test_a_base_with_its_mark_writes_a_letter(library, fonts, passing):
    make_font(fonts / "a.ttf", "No Marks", characters=ASCII + YORUBA + "ǸǹḾḿ")
    make_font(fonts / "b.ttf", "With Marks", characters=ASCII + YORUBA + GRAVE + ACUTE)
    make_font(fonts / "c.ttf", "Blank Marks", characters=ASCII + YORUBA, blank=GRAVE + ACUTE)
    library.scan(fonts)
    assert passing(lang="yo") == passing(text="ẹ̀") == ["With Marks"]
    assert passing(text="ǹ") == passing(text="n" + GRAVE) == ["No Marks", "With Marks"]


def test_one_set_and_many_sets_agree_on_every_way_to_write_a_letter():
    pieces = "aâấe" + ACUTE + CIRCUMFLEX
    sets = [set(each) for size in range(7) for each in itertools.combinations(pieces, size)]
    packed = [pack_coverage(set(map(ord, each))) for each in sets]
    ways = [{"ấ"}, {"â", ACUTE}, {"a", CIRCUMFLEX, ACUTE}]
    expected = [any(way <= each for way in ways) and {"e", ACUTE} <= each for each in sets]
    assert writing(join_coverages(packed), len(sets), "ấé").tolist() == expected
    assert [can_write(each, "ấé") for each in packed] == expected
    assert not can_write(pack_coverage({0x1100, 0x1161}), "가")


@pytest.mark.parametrize("suffix", ["ttf", "otf", "woff2"])
@pytest.mark.parametrize("blanks", [10, 2200])
def test_blank_syllables_and_ideographs_are_not_written(library, fonts, passing, suffix, blanks):
    options = {"characters": span("가", 24) + "一", "blank": span("똠", blanks) + "丁"}
    library.scan(make_font(fonts / f"a.{suffix}", "Gap", **options))
    found = [passing(text=text) for text in ("가각 一", "가똠", "丁")]
    assert found == [["Gap"], [], []]


def test_blank_syllables_leave_a_nameless_fingerprint_as_it_was(fonts):
    layout = read_card(shipped_model("tags"), "tags").layout
    paths = (
        make_font(fonts / "blank.ttf", "", blank="똠"),
        make_font(fonts / "drawn.ttf", "", characters=ASCII + "똠"),
    )
    [blank], [drawn] = (read_file(path, layout, 1) for path in paths)
    assert (blank.fingerprint, blank.coverage == drawn.coverage) == (drawn.fingerprint, False)


def cut(folder, *subsets, **options):
    return [
        make_font(folder / f"{name}.woff2", "Slice", characters=SUBSETS[name], **options)
        for name in subsets or SUBSETS
    ]


def test_the_subsets_of_a_web_font_are_one_face(library, fonts, passing):
    latin, extended, cyrillic = cut(fonts)
    library.scan(fonts)
    [face] = library.label("Slice", add="site")
    assert (face.path, set(face.paths)) == (latin, {latin, extended, cyrillic})
    assert (face.script, face.labels) == ("Latn", {"site": True})
    assert [copy.path for copy in face.copies if copy.covers("Ж")] == [cyrillic]
    assert passing(text="Łuk Жук") == passing(text="Łuk", within=[latin, extended]) == ["Slice"]
    assert passing(text="Łuk", within=[latin, cyrillic]) == passing(text="λ") == []


def test_what_is_given_to_one_subset_stays_when_the_others_come(library, fonts, caplog):
    library.scan(cut(fonts, "cyrillic"))
    library.label("Slice", add="site")
    library.collections.add("Web", "Slice Regular")
    cut(fonts, "latin", "latin-ext")
    library.scan(fonts)
    assert [(len(face.paths), face.labels) for face in library.collections.faces("Web")] == [
        (3, {"site": True})
    ]
    library.export(exported := io.StringIO())
    assert ('"fingerprint": "ft1.' in exported.getvalue(), caplog.text) == (True, "")
    assert library.label("Slice", reset="site")[0].labels == {}


def test_subsets_join_the_full_font_beside_them(library, fonts):
    cut(fonts / "web")
    full = make_font(fonts / "full.ttf", "Slice", characters="".join(SUBSETS.values()))
    library.scan(fonts)
    assert [(face.path, len(face.paths)) for face in library.faces()] == [(full, 4)]


@pytest.mark.parametrize("subset", ["latin", "cyrillic"])
def test_web_fonts_with_one_name_and_other_shapes_stay_apart(library, fonts, subset):
    library.scan(cut(fonts / "a", subset), cut(fonts / "b", subset, stem=150, width=800))
    with pytest.raises(UsageError, match="different fonts"):
        library.label("Slice", add="site")


@pytest.mark.parametrize(("whole", "part"), [("ttf", "woff2"), ("woff2", "ttf")])
def test_the_copy_that_has_the_letters_comes_first(library, fonts, passing, whole, part):
    full = save(build_font("Harbour", characters=ASCII + "Łóź"), fonts / f"full.{whole}")
    subset = make_font(fonts / "site" / f"latin.{part}", "Harbour", characters=ASCII + "ó")
    shutil.copy(subset, fonts / "site" / f"again.{part}")
    library.scan(fonts)
    [match] = library.suggest("sans", text="Łódź", all=True)
    assert (match.path, [c.path for c in match.copies if c.covers("Łódź")]) == (full, [full])
    assert passing(text="Łódź", within=[subset.parent]) == []
    assert passing(text="dó", within=[subset.parent]) == ["Harbour"]


def test_a_label_that_every_subset_has_is_taken_back_from_all(library, fonts, caplog):
    for subset in SUBSETS:  # each is labelled while it is alone
        library.scan(path := cut(fonts / subset, subset)[0])
        library.label(path, add="site")
        library.forget(path)
    library.scan(fonts)
    library.export(io.StringIO())
    assert ([face.labels for face in library.faces()], caplog.text) == ([{"site": True}], "")
    assert library.label("Slice", reset="site")[0].labels == {}
