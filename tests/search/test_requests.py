"""Names, stand-ins, families and makers, on a catalog whose looks are set here."""

import numpy as np
import pytest

from fontmaker import ASCII, make_font, make_variable_font
from fonttag import Catalog, Library, Query, Tag, UsageError, Words, search_catalog
from fonttag.catalog.columns import read_columns
from fonttag.search.core import substitutes_for
from fonttag.search.parsing import classics
from fonttag.search.parsing.classics import classic_keys, find_classic
from fonttag.search.parsing.languages import find_language

LOOKS = """sans serif text neo-grotesque humanist-sans formal-script elegant playful blackletter
easy-reading monospace bold italic regular"""
TAGS = [Tag(name) for name in LOOKS.split()]
STYLES = {
    "Regular": {},
    "Bold": {"weight_class": 700},
    "Italic": {"slant": 0.2},
    "Bold Italic": {"weight_class": 700, "slant": 0.2},
}
ONE, TWO, FOUR = ["Regular"], ["Regular", "Bold"], list(STYLES)
SWISS, HUMANIST = "sans text neo-grotesque", "sans text humanist-sans"
OFL = "This Font Software is licensed under the SIL Open Font License, Version 1.1."
MADE = {"names": {8: "Acme Type", 9: "Ada Quill", 13: OFL}}
EASTERN = {"characters": ASCII + "".join(find_language(code).letters for code in ("ja", "ko"))}
# family: (styles, tags, the angle of its embedding in degrees, how it is built)
FAMILIES = {
    "Liberation Sans": (FOUR, SWISS, 0, {}),
    "Nimbus Sans": (TWO, SWISS, 11, {}),
    "Inter": (TWO, SWISS, 22, {}),
    "Inter Display": (ONE, "sans", 33, {}),
    "Plain Grot": (ONE, SWISS, -12, {}),
    "Far Grot": (ONE, SWISS, -60, {}),
    "Carlito": (TWO, HUMANIST, 50, {}),
    "Open Sans": (ONE, HUMANIST, 62, {"names": {(1, 0x804): "梅花", (1, 0x411): "ゴシック梅"}}),
    "Frutiger LT Std": (ONE, HUMANIST, 74, {}),
    "Lobster": (ONE, "playful", 100, {}),
    "Bold": (ONE, "playful", 112, {}),
    "Wedding": (ONE, "playful", 124, {}),
    "A": (ONE, "playful", 136, {}),
    "Made By Hand": (ONE, "playful", 143, {}),
    "Vows Script": (ONE, "formal-script elegant", 150, {}),
    "Abjad": (ONE, "serif text", 180, {}),
    "Text Book": (FOUR, "serif text", 180, MADE),
    "Text Book Condensed": (ONE, "serif", 192, {"embedding": 2}),
    "Flexa": (None, "serif text", 204, {}),
    ".Hidden": (FOUR, "serif text blackletter", 216, {}),
    "Black Forest": (ONE, "blackletter", 228, {}),
    "OpenDyslexic": (ONE, "sans", 240, {}),
    "Coder": (FOUR, "sans text monospace", 252, {}),
    "Hana Sans JP": (ONE, "sans", 264, EASTERN),
    "Hana Sans KR": (ONE, "sans", 264, EASTERN),
    "Mei Serif": (ONE, "serif", 280, EASTERN),
}


@pytest.fixture(scope="module")
def scanned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("requests")
    for number, (family, (styles, _, _, options)) in enumerate(FAMILIES.items()):
        if styles is None:
            make_variable_font(folder / "fonts" / "flexa.ttf", family, [("Regular", 400)])
        for style in styles or ():
            path, stem = folder / "fonts" / f"{number} {style}.ttf", 40 + number + 3 * len(style)
            make_font(path, family, style, stem=stem, **STYLES[style], **options)
    library = Library(folder / "home")
    library.scan(folder / "fonts")
    library.collections.add("Client", "Carlito", "Abjad")
    return library


@pytest.fixture(scope="module")
def catalog(scanned):
    scanned.catalog().save(path := scanned.home / "saved")
    faces = scanned.faces()
    looks = [f"{FAMILIES[face.family][1]} {face.style.lower()}".split() for face in faces]
    angles = np.radians([FAMILIES[face.family][2] for face in faces])
    arrays = read_columns(path)[1] | {
        "scores": np.float32([[0.9 if t.name in its else 0.01 for its in looks] for t in TAGS]),
        "embeddings": np.float32([np.cos(angles), np.sin(angles)]).T,
    }
    return Catalog(arrays, TAGS)


def answer(catalog, words="", like=None, **options):
    """The names, each after ! if it was asked for, = for the same metrics, ~ for a look-alike."""
    results = search_catalog(catalog, Query(words, **options), like=like)
    assert [match.score for match in results] == sorted((m.score for m in results), reverse=True)
    marks = {"by": "!", "same": "=", "look-alike": "~"}
    return [marks.get(m.why.split()[0], "") + m.name.removesuffix(" Regular") for m in results]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Inter", ["!Inter", "Inter Display"]),
        ("inter", ["!Inter", "Inter Display"]),
        ("Inter bold", ["!Inter Bold", "Inter Display"]),
        ("bold Inter", ["!Inter Bold"]),
        ("Inter Display", ["!Inter Display"]),
        ("Open Sans", ["!Open Sans"]),
        ("Lobster", ["!Lobster"]),
        ("do I have carlito?", ["!Carlito"]),
        ("Carlitto", ["!Carlito"]),
        ("LiberationSans-BoldItalic", ["!Liberation Sans Bold Italic"]),
        ("梅花", ["!Open Sans"]),
        ("ゴシック梅", ["!Open Sans"]),
        ("Hana Sans", ["!Hana Sans JP", "!Hana Sans KR"]),
        ("Made By Hand", ["!Made By Hand"]),
        ("name:wedding", ["Wedding"]),
    ],
)
def test_name_finds_its_family(catalog, words, expected):
    assert answer(catalog, words) == expected


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("wedding", ["Vows Script"]),
        ("elegant wedding", ["Vows Script"]),
        ("Wedding", ["!Wedding", "Vows Script"]),
        ("Bold", ["Liberation Sans Bold", "Text Book Bold"]),
        ("A bold serif", ["Text Book Bold"]),
        ("lobster", ["!Lobster"]),
        ("elegant, for the Georgia wedding", ["Vows Script"]),
        ("like Inter", ["~Inter Display", "~Nimbus Sans"]),
    ],
)
def test_name_leaves_a_look_its_meaning(catalog, words, first):
    assert answer(catalog, words)[: len(first)] == first


ARIAL = ["=Liberation Sans", "=Nimbus Sans", "~Inter", "Plain Grot"]


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("Arial", ARIAL),
        ("ArialMT", ARIAL),
        ("what can I use instead of arial?", ARIAL),
        ("Helvetica", ["=Nimbus Sans", "=Liberation Sans", "~Inter"]),
        ("helvetca", ["=Nimbus Sans", "=Liberation Sans"]),
        ("Arimo", ["=Liberation Sans", "=Nimbus Sans"]),
        ("Helvetica Neue", ["~Nimbus Sans", "~Liberation Sans", "~Inter"]),
        ("Aptos", ["~Inter", "~Liberation Sans"]),
        ("The document wants Calibri: what do I have?", ["=Carlito", "~Open Sans"]),
        ("Calibri bold", ["=Carlito Bold"]),
        ("Univers 65 Bold", ["~Nimbus Sans Bold"]),
        ("italic Helvetica", ["=Liberation Sans Italic"]),
        ("Calibri Light", ["~Carlito"]),
        ("Arial-BoldItalicMT", ["=Liberation Sans Bold Italic", "~Nimbus Sans Bold"]),
        ("Frutiger", ["!Frutiger LT Std"]),
        ("Arial with italics", ["=Liberation Sans"]),
        ("Fira Sans", ["Carlito", "Frutiger LT Std", "Open Sans"]),
        ("Verdana", ["Carlito", "Frutiger LT Std", "Open Sans"]),
        ("Calibri but more neo-grotesque", ["Inter", "Nimbus Sans"]),
    ],
)
def test_stand_ins(catalog, words, first):
    assert answer(catalog, words)[: len(first)] == first


@pytest.mark.parametrize(
    ("name", "first"),
    [("Arial", ARIAL), ("ABCDEF+Calibri,Bold", ["=Carlito Bold"]), ("CarlitoMT", ["!Carlito"])],
)
def test_similar_and_a_document_take_a_lacking_font(catalog, name, first):
    assert answer(catalog, like=name)[: len(first)] == first
    assert substitutes_for(catalog, name, 4)[:] == search_catalog(catalog, Query(), like=name)[:4]


def test_font_that_nobody_knows(catalog):
    assert substitutes_for(catalog, "Zorblat-Bold") is None
    with pytest.raises(UsageError, match="neither in the library nor"):
        answer(catalog, like="Zorblat")


@pytest.mark.parametrize(
    ("words", "note"),
    [
        ("Calibri", "Calibri is not in the library. Same metrics, so that lines keep their length"),
        ("a narrow Arial", "Arial Narrow is not in the library."),
        ("Aptos", "Aptos is not in the library. None of these is known to have its metrics"),
        ("Inter italic", "Inter has no italic: it has Regular, Bold."),
        ("Inter with italics", "Inter is in the library, but does not meet the rest"),
        ("wedding", 'For the family Wedding, write name:"Wedding".'),
    ],
)
def test_notes(catalog, words, note):
    assert search_catalog(catalog, Query(words)).notes[0].startswith(note)


def test_stand_in_without_the_style_is_left_out(catalog):
    assert answer(catalog, "like Inter but italic") == [
        "~Liberation Sans Italic",
        "Coder Italic",
        "Text Book Italic",
    ]


def test_stand_in_leads_only_if_it_suits_the_other_words(catalog):
    assert answer(catalog, "like Arial, for a report")[0] == "=Liberation Sans"
    assert answer(catalog, "like Arial but for code")[0] == "Liberation Sans"  # only by its looks


def test_refused_font_takes_its_clones_along(catalog):
    assert answer(catalog, "neo-grotesque, not Arial") == ["Inter", "Far Grot", "Plain Grot"]


def test_partner_in_words(catalog):
    results = search_catalog(catalog, Query("a serif to go with Inter"))
    assert str(results.reading) == "a partner for Inter + serif"
    assert (results[0].family, results[0].reasons[0].label) == ("Text Book", "partner")


def test_users_word_outranks_a_well_known_font(catalog):
    results = search_catalog(catalog, Query("arial"), Words(["arial = blackletter"]))
    assert [match.family for match in results] == ["Black Forest"]


def test_other_searches_leave_the_table_unread(catalog, monkeypatch):
    monkeypatch.setattr(classics, "_index", None)
    assert answer(catalog, "elegant wedding") == ["Vows Script"]
    with pytest.raises(TypeError):
        answer(catalog, "Arial")


def test_every_genre_of_the_table_is_made_of_known_words():
    tags = {tag.name for tag in Library().card.tags}
    genres = {word for key in classic_keys() if (it := find_classic(key)) for word in it.genre}
    unknown = {word for word in genres - tags if not Words().find(word.split())}
    assert {word.partition(":")[0] for word in unknown} == {"lang"}


@pytest.mark.parametrize(
    ("words", "options", "expected"),
    [
        ("serif", {}, ["Text Book", "Flexa", "Text Book Condensed", "Mei Serif", "Abjad"]),
        ("serif with bold and italic", {}, ["Text Book"]),
        ("serif with tabular figures, bold and italic", {}, ["Text Book"]),
        ("from the Acme foundry", {}, ["Text Book"]),
        ("serif that has a bold", {}, ["Text Book", "Flexa"]),
        ("serif with bold strokes", {}, ["Text Book Bold"]),
        ("serif, many weights", {}, ["Flexa"]),
        ("serif in at least two weights", {}, ["Text Book", "Flexa"]),
        ("text serif with a condensed", {}, ["Text Book"]),
        ("open licence", {}, ["Text Book"]),
        ("serif by Ada Quill", {}, ["Text Book"]),
        ("fonts by acme, bold", {}, ["Text Book Bold"]),
        ("", {"designer": "quill"}, ["Text Book"]),
        ("", {"foundry": "acme", "licence": "OFL"}, ["Text Book"]),
        ("name:book, embeddable", {}, ["Text Book"]),
        ("name:book", {"embedding": "print"}, ["Text Book"]),
        ("blackletter", {}, ["Black Forest"]),
        ("mincho", {}, ["Mei Serif"]),
        ("gothic", {}, ["Black Forest"]),
        ("Japanese gothic", {}, ["Hana Sans JP", "Hana Sans KR"]),
        ("gothic in Korean", {}, ["Hana Sans KR", "Hana Sans JP"]),
        ("gothic", {"lang": "ko"}, ["Hana Sans KR", "Hana Sans JP"]),
        ("dyslexia friendly", {"limit": 1}, ["OpenDyslexic"]),
    ],
)
def test_families_makers_and_terms(catalog, words, options, expected):
    assert answer(catalog, words, **options) == expected


def test_monospace_follows_unless_it_is_asked_for(catalog):
    assert answer(catalog, "sans with italics") == ["Liberation Sans", "Coder"]
    assert answer(catalog, "sans monospace") == ["Coder"]


def test_dot_family_is_never_suggested(catalog):
    assert ".Hidden" not in answer(catalog, "serif", all=True, faces=True)
    assert ".Hidden" not in answer(catalog, "hidden serif", all=True)


def test_commands(cli, scanned, monkeypatch):
    monkeypatch.setenv("FONTTAG_HOME", str(scanned.home))
    for call in (["suggest", "Calibri"], ["similar", "Calibri"]):
        line = cli(*call).out.splitlines()[0]
        assert "Carlito Regular" in line
        assert "same metrics as Calibri  (Regular, Bold)" in line
    [face] = cli("suggest", "--designer", "Ada", "--license", "open", "--all", "--json").json
    assert (face["family"], face["styles"]) == ("Text Book", FOUR)
    faces = cli("suggest", "--collection", "client", "--all", "--json").json
    assert {face["family"] for face in faces} == {"Carlito", "Abjad"}


def test_sheet_leaves_out_the_word_on_installed_fonts(cli, scanned, monkeypatch, tmp_path):
    monkeypatch.setenv("FONTTAG_HOME", str(scanned.home))
    assert "installed fonts" in cli("suggest", "Arial", "--sheet", tmp_path / "a.html").err
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "Arial is not in the library" in page
    assert "installed fonts" not in page
