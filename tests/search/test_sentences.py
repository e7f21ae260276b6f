"""Words that no list holds and whole sentences, with a table that is written here."""

import json

import numpy as np
import pytest

from fontmaker import make_font
from fonttag import Catalog, Library, Query, Tag, UsageError, Words, search_catalog
from fonttag.card import read_card, shipped_model
from fonttag.catalog.columns import read_columns
from fonttag.search.parsing import free_text
from fonttag.search.parsing.fonts import Directory
from fonttag.search.parsing.parser import read

TAGS = ["sans", "serif", "script", "bold", "elegant", "friendly", "stencil", "monospace"]
PHRASES = ["friendly", "heavy", "stencil", "elegant", "wedding"]
# word: (its phrase, their closeness, its drift towards monospace)
TABLE = {
    "unfriendly": ("friendly", -60, 0),
    "abacus": ("stencil", 10, 100),
    "otter": ("friendly", 70, 0),
    "serf": ("stencil", 30, 0),
    "walrus": ("heavy", 60, 0),
    "whereas": ("elegant", 20, 0),
}
FAMILIES = {
    "Army": "sans stencil",
    "Book": "serif",
    "Codrix": "sans monospace",
    "Grace": "serif elegant",
    "Hefty": "sans bold",
    "Pal": "sans friendly",
    "Quill": "script elegant",
}
PASSAGE = "it was made over a year or so and it is now to be had by all of us"


@pytest.fixture
def own_table(tmp_path, monkeypatch):
    records = np.zeros(len(TABLE), free_text.RECORD)
    for at, (word, (phrase, closeness, drift)) in enumerate(sorted(TABLE.items())):
        records[at] = word, PHRASES.index(phrase), closeness, drift
    header = {"phrases": PHRASES, "axes": {"monospace": [0.001] * free_text.AXES}}
    (tmp_path / "table").write_bytes(json.dumps(header).encode() + b"\n" + records.tobytes())
    monkeypatch.setattr(free_text, "TABLE", tmp_path / "table")
    free_text.table.cache_clear()
    yield
    free_text.table.cache_clear()


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sentences")
    for number, family in enumerate(FAMILIES):
        make_font(folder / "fonts" / f"{family}.ttf", family, stem=50 + 5 * number)
    library = Library(folder / "home")
    library.scan(folder / "fonts")
    library.catalog().save(folder / "catalog")
    scores = [[0.95 if tag in own.split() else 0.02 for own in FAMILIES.values()] for tag in TAGS]
    own = {"scores": np.float32(scores), "embeddings": np.eye(len(FAMILIES), dtype=np.float32)}
    return Catalog(read_columns(folder / "catalog")[1] | own, map(Tag, TAGS))


@pytest.mark.usefixtures("own_table")
@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("walrus", "walrus (bold); “walrus” read like “heavy”"),
        ("otters", "otters (friendly); “otters” read like “friendly”"),
        ("not walrus", "not walrus (bold); “walrus” read like “heavy”"),
        ("unfriendly", "unfriendly (not friendly); “unfriendly” read like “not friendly”"),
        ("whereas", "whereas (elegant); “whereas” read loosely like “elegant”"),
        ("sans serf", "sans"),
        (
            "otter scirpt",
            "otter (friendly) + script; “scirpt” taken for “script”; “otter” read like “friendly”",
        ),
        ("not qzxvw serif", "serif"),
        ("it is a serif whereas it was not before", "serif; no bearing on the font: whereas"),
    ],
)
def test_reading(query, expected):
    assert str(read(query, TAGS, Words())) == expected


@pytest.mark.usefixtures("own_table")
@pytest.mark.parametrize(
    ("query", "error"),
    [
        ("qzxvw", r"unknown word “qzxvw” \(nearest"),
        ("it is a qzxvw and it was a wvxzq before", "unknown word “qzxvw”.*unknown word “wvxzq”"),
        ("I need a font for the project of my client", "says nothing of a font"),
        ("serf", "nearest: .*serif"),
        ("sans serifed", "contradicts"),
    ],
)
def test_refused(catalog, query, error):
    with pytest.raises(UsageError, match=error):
        search_catalog(catalog, Query(query))


@pytest.mark.usefixtures("own_table")
@pytest.mark.parametrize(
    ("query", "first", "count"),
    [
        ("walrus", ["Hefty"], 1),
        ("otter sans", ["Pal"], 4),  # a guess only reorders
        ("walrus serif", ["Book", "Grace"], 2),
        ("elegant qzxvw", ["Grace", "Quill"], 2),
        ("I want an elegant font that is not a script", ["Grace"], 1),
        ("I want a sans for the abacus if I may", ["Codrix"], 4),  # by its drift
        ("I want a sans that is not for an abacus", ["Army"], 4),
        ("a script to go with a font that is a sans and a serif", ["Quill"], 7),
        ("an elegant serif, with a hint of stencil and a bold and a monospace", ["Grace"], 7),
        (f"{PASSAGE}, a sans as in Codrix", ["Codrix"], 7),
        (f"{PASSAGE}, a script to go with Calibri", ["Quill"], 7),
        (f"an elegant serif, {PASSAGE}", ["Grace", "Quill", "Book"], 7),
    ],
)
def test_ranking(catalog, query, first, count):
    found = [match.family for match in search_catalog(catalog, Query(query))]
    assert (found[: len(first)], len(found)) == (first, count)


@pytest.mark.usefixtures("own_table")
@pytest.mark.parametrize(
    ("query", "options", "count", "note"),
    [
        ("bold qzxvw", {}, 1, "Not understood, and so left out: “qzxvw”."),
        (
            f"a serif in Hebrew, {PASSAGE}",
            {},
            7,
            "Left out, as no font that fits the rest has the letters of Hebrew.",
        ),
        (f"a serif, {PASSAGE}", {"lang": "he"}, 0, "No font has the letters of Hebrew."),
        ("I want a serif that I can use in Hebrew", {}, 0, "No font has the letters of Hebrew."),
    ],
)
def test_what_is_left_out_is_said(catalog, query, options, count, note):
    results = search_catalog(catalog, Query(query, **options))
    assert (len(results), results.notes) == (count, (note,))


@pytest.mark.parametrize(("query", "fonts"), [("easy to read", []), ("easy to", ["Easy To"])])
def test_a_listed_phrase_wins_over_families_that_start_with_it(query, fonts):
    class Series(Directory):
        def series(self, text):
            return text.title(), [0, 1]

    assert [font.name for font in read(query, ["text"], Words(), Series()).fonts] == fonts


def test_listed_words_leave_the_table_closed(catalog, monkeypatch):
    monkeypatch.setattr(free_text, "TABLE", None)
    free_text.table.cache_clear()
    assert search_catalog(catalog, Query("heavy sans for my client"))[0].family == "Hefty"


@pytest.mark.parametrize(
    ("word", "tag"),
    [
        ("volcano", "blobby"),
        ("lawnmowers", "rugged"),
        ("afraid", "horror"),
        ("telescope", "futuristic"),
    ],
)
def test_the_shipped_table(word, tag):
    tags = [each.name for each in read_card(shipped_model("tags"), "tags").tags]
    assert tag in read(word, tags, Words()).wanted
