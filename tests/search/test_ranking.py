"""Ranking and filters, on a catalog whose scores are set here and owe nothing to a model."""

import re
import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from fontmaker import ASCII, make_font, make_variable_font
from fonttag import Library, Tag, UsageError
from fonttag.catalog.catalog import Catalog
from fonttag.catalog.columns import read_columns
from fonttag.catalog.lookup import find_rows
from fonttag.search import likeness
from fonttag.search.core import search_catalog
from fonttag.search.parsing.words import Words
from fonttag.search.query import Query
from fonttag.search.retrieval import retrieval_scores

TAGS = [
    *map(Tag, ["sans", "serif", "script", "bold", "italic", "regular", "symbols", "blackletter"]),
    Tag("stencil", threshold=0.1),
    Tag("holi", reliable=False),
]
HUNGARIAN = ASCII + "ÁÉÍÓÖÚÜáéíóöúüŐőŰű"
TABULAR = "feature tnum { sub uni0031 by uni0032; } tnum;"
# name: (how the font is built, its scores, the angle of its embedding in degrees)
FACES = {
    "Book Regular": ({"characters": HUNGARIAN}, {"serif": 0.9, "regular": 0.9}, 0),
    "Book Bold": ({"weight_class": 700}, {"serif": 0.9, "bold": 0.9}, 8),
    "Book Black Italic": (
        {"weight_class": 900, "slant": 0.2},
        {"serif": 0.93, "bold": 0.95, "italic": 0.9},
        16,
    ),
    "Copy Regular": ({}, {"serif": 0.89}, 0),
    "News Regular": ({"features": TABULAR}, {"serif": 0.7, "stencil": 0.3, "holi": 0.6}, 25),
    "Grot Regular": ({}, {"sans": 0.9, "bold": 0.6}, 90),
    "Flex Regular": (None, {"sans": 0.8, "bold": 0.3}, 100),
    "Initials Regular": ({"characters": ASCII[:52]}, {"script": 0.99}, 170),
    "Quill One Regular": ({}, {"script": 0.8}, 190),
    "Quill Two Regular": ({}, {"script": 0.75}, 200),
    "Quill Three Regular": ({}, {"script": 0.7}, 210),
    "Reed Regular": ({}, {"script": 0.6}, 220),
    "Pen Regular": ({}, {"script": 0.9}, 180),
    "Hellas Regular": ({"characters": "αβγδεζηθικλμνξοπρστυφχψω"}, {"sans": 0.99}, 80),
    "Icons Regular": ({}, {"symbols": 0.9, "sans": 0.99}, 270),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("ranking")


@pytest.fixture(scope="module")
def arrays(folder):
    for number, (name, (options, _, _)) in enumerate(FACES.items()):
        family, style = re.fullmatch("(.+?) (Regular|Bold|Black Italic)", name).groups()
        path = folder / "fonts" / family / f"{style}.ttf"
        if options is None:
            make_variable_font(path, family, [(style, 400)], narrow="1")
        else:
            make_font(path, family, style, stem=50 + 5 * number, narrow="1", **options)
    library = Library(folder / "home")
    library.scan(folder / "fonts")
    library.catalog().save(folder / "catalog")
    rows = [FACES[face.name] for face in library.faces()]
    angles = np.radians([angle for _, _, angle in rows])
    return read_columns(folder / "catalog")[1] | {
        "scores": np.float32([[row[1].get(tag.name, 0.01) for row in rows] for tag in TAGS]),
        "embeddings": np.float32([np.cos(angles), np.sin(angles)]).T,
    }


@pytest.fixture
def catalog(arrays):
    return Catalog(arrays, TAGS)


def names(catalog, words="", like=None, **options):
    row = like and find_rows(catalog, like)[0]
    results = search_catalog(catalog, Query(words, **options), like=row)
    assert [match.score for match in results] == sorted((m.score for m in results), reverse=True)
    return [match.name.removesuffix(" Regular") for match in results]


def labelled(arrays, **labels):
    find = partial(find_rows, Catalog(arrays, TAGS))
    return Catalog(arrays, TAGS, None, {find(f"{k} Regular")[0]: v for k, v in labels.items()})


def test_family_is_shown_by_its_regular_and_a_twin_comes_last(catalog):
    assert names(catalog, "serif") == ["Book", "News", "Copy"]
    assert names(catalog, "bold serif") == ["Book Bold"]
    assert names(catalog, "italic") == ["Book Black Italic"]


def test_a_third_of_one_clan_and_a_bare_alphabet_do_not_crowd_the_list(catalog):
    quills = ["Quill One", "Quill Two"]
    assert names(catalog, "script") == ["Pen", *quills, "Reed", "Quill Three", "Initials"]
    assert names(catalog, "script", all=True)[:5] == ["Initials", "Pen", *quills, "Quill Three"]


@pytest.mark.parametrize("name", ["Quill-Three", "Quill_3", "Quill10"])
def test_clan_is_the_name_before_a_space_a_dash_or_a_size(catalog, name):
    catalog.family_names[catalog.family_names.index("Quill Three")] = name
    assert names(catalog, "script")[3:5] == ["Reed", "Quill Three"]


def rescored(arrays, **faces):
    """A catalog with only these scores, by the first word of a regular face's name."""
    tags = [Tag(name) for name in ("wide", "text", "display", "outline", "serif")]
    scores = np.full((len(tags), len(FACES)), 0.01, np.float32)
    for family, own in faces.items():
        row = find_rows(Catalog(arrays, TAGS), f"{family} Regular")[0]
        scores[:, row] = [own.get(tag.name, 0.01) for tag in tags]
    return Catalog(arrays | {"scores": scores}, tags)


def test_effect_that_no_word_asked_for_costs_but_plain_tags_are_taken_at_their_word(arrays):
    catalog = rescored(arrays, Grot={"display": 0.95, "outline": 0.9}, Pen={"display": 0.8})
    assert names(catalog, "poster")[:2] == ["Pen", "Grot"]
    assert names(catalog, "outline poster")[0] == "Grot"
    assert names(catalog, "display") == ["Grot", "Pen"]


def test_negation_alone_means_an_ordinary_font(arrays):
    catalog = rescored(arrays, Grot={"display": 0.9, "serif": 0})
    assert names(catalog, "not serif", all=True, faces=True).index("Grot") > 10


def test_text_faces_lead_those_that_are_sure(arrays):
    catalog = rescored(
        arrays,
        Pen={"wide": 1},
        Grot={"wide": 0.996, "text": 0.8},
        News={"wide": 0.9, "text": 0.9},
    )
    assert names(catalog, "wide") == ["Grot", "Pen", "News"]
    assert names(catalog, "wide", faces=True) == ["Pen", "Grot", "News"]


@pytest.mark.parametrize(
    ("family", "is_maths"),
    [("Fira Math", True), ("STIXMathSans", True), ("TeX mathc10", True), ("Mathilde", False)],
)
def test_maths_font_follows_the_text_faces(arrays, family, is_maths):
    catalog = Catalog(arrays, TAGS)
    catalog.family_names = [family if name == "Grot" else name for name in catalog.family_names]
    assert names(catalog, "sans")[0] == ("Flex" if is_maths else "Grot")
    assert (names(catalog, like="Flex")[0] == "Grot") != is_maths


def test_faces_are_ranked_by_their_probability(catalog):
    results = search_catalog(catalog, Query("serif", faces=True))
    assert results[0].style == "Black Italic"
    assert [match.score for match in results] == pytest.approx([0.93, 0.9, 0.9, 0.89, 0.7])


def test_plain_tags_score_their_geometric_mean_and_say_why(catalog):
    best = search_catalog(catalog, Query("bold sans"))[0]
    assert (best.family, best.why) == ("Grot", "bold 60% · sans 90%")
    assert best.score == pytest.approx((0.6 * 0.9) ** 0.5)


def test_all_ranks_everything_with_other_scripts_then_pictures_last(catalog):
    assert names(catalog, "sans") == ["Grot", "Flex", "Hellas"]
    everything = names(catalog, "sans", all=True, faces=True)
    assert len(everything) == len(FACES)
    assert everything[:2] + everything[-2:] == ["Grot", "Flex", "Hellas", "Icons"]
    assert names(catalog, "sans", all=True, limit=1) == ["Grot"]


def test_pictures_answer_only_when_asked_for(catalog):
    assert names(catalog, "icons") == ["Icons"]
    assert "Icons" not in names(catalog, "not serif")


def test_negation_and_alternatives(catalog):
    assert set(names(catalog, "serif -bold", faces=True)[:3]) == {"Book", "Copy", "News"}
    assert "Book Black Italic" not in names(catalog, "serif not bold", faces=True)
    assert names(catalog, "bold or stencil") == ["Book Bold", "News", "Grot", "Flex"]


def test_common_tag_does_not_drown_a_rare_one(catalog):
    assert names(catalog, "serif stencil", all=True)[0] == "News"
    assert names(catalog, "serif military", all=True)[0] == "News"


def test_no_good_answer_is_said(catalog):
    assert not search_catalog(catalog, Query("serif")).notes
    results = search_catalog(catalog, Query("bold blackletter"))
    assert len(results) == 5
    assert results.notes[0].startswith("No good match for “blackletter”")


def test_unreliable_tag_is_searchable_and_marked(catalog):
    results = search_catalog(catalog, Query("holi"))
    assert (results[0].family, results[0].why) == ("News", "holi 60% (unreliable)")
    assert "“holi” is unreliable" in results.notes[0]


@pytest.mark.parametrize(
    ("words", "options", "expected"),
    [
        ("serif", {"lang": "hu"}, ["Book"]),
        ("serif in Hungarian", {}, ["Book"]),
        ("serif", {"text": "Gergo\u030b\u00a0\n"}, ["Book"]),
        ("sans", {"text": "αβγ"}, ["Hellas"]),
        ("sans", {"variable": True}, ["Flex"]),
        ("sans", {"variable": False}, ["Grot", "Hellas"]),
        ("serif", {"features": ["tnum"]}, ["News"]),
        ("serif", {"features": "Tabular figures"}, ["News"]),
        ("serif without tabular figures", {}, ["Book", "Copy"]),
        ("", {"name": "NEW"}, ["News"]),
    ],
)
def test_filters(catalog, words, options, expected):
    assert names(catalog, words, **options) == expected


def test_within(catalog, folder):
    within = [folder / "fonts" / "News", str(folder / "fonts" / "Copy")]
    assert names(catalog, "serif", within=within) == ["Copy", "News"]
    assert names(catalog, "serif", within=within[1]) == ["Copy"]
    with pytest.raises(UsageError, match="does not exist"):
        names(catalog, "serif", within=[folder / "nowhere"])


def test_filters_that_leave_nothing_are_named(catalog):
    results = search_catalog(catalog, Query("serif", lang="hu", variable=True))
    assert not results
    assert results.notes == ("No font has the letters of Hungarian and is variable.",)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (Query("a font for my client"), "says nothing of a font"),
        (Query("bold", lang="elvish"), "unknown language"),
        (Query("bold", features=["ligaturs"]), "nearest: ligatures"),
        (Query("bold", limit=0), "1 or more"),
        (Query("bold", text="x" * 20_000), "longer than"),
    ],
)
def test_wrong_query(catalog, query, cause):
    with pytest.raises(UsageError, match=cause):
        search_catalog(catalog, query)


def test_correction_outranks_the_model(arrays):
    catalog = labelled(arrays, Pen={"sans": True}, Grot={"sans": False})
    assert names(catalog, "sans") == ["Pen", "Flex", "Hellas"]
    odd_one = Catalog(
        arrays, TAGS, None, {find_rows(catalog, "Book Black Italic")[0]: {"serif": True}}
    )
    assert names(odd_one, "serif")[0] == "Book Black Italic"


def test_own_tag_is_learned_from_three_fonts(arrays):
    mine = {"acme": True}
    results = search_catalog(labelled(arrays, Grot=mine, Hellas=mine), Query("acme"))
    assert [match.family for match in results] == ["Grot", "Hellas"]
    assert "to 3 fonts" in results.notes[0]

    catalog = labelled(arrays, Book=mine, Copy=mine, News=mine)
    results = search_catalog(catalog, Query("acme", faces=True, limit=5))
    assert [match.reasons[0].guess for match in results] == [False] * 3 + [True] * 2
    assert {match.family for match in results[3:]} == {"Book"}
    assert 0.5 < results[3].tags["acme"] < 1


def test_own_tag_leaves_a_word_of_its_name_its_answers(arrays):
    words = Words(["cosy = serif"])
    catalog = labelled(arrays, Pen={"cosy": True, "serif!": True}, Book={"cosy": False})
    found = [match.name for match in search_catalog(catalog, Query("cosy", faces=True), words)]
    assert found[0] == "Pen Regular"
    assert "News Regular" in found
    assert "Book Regular" not in found
    assert names(catalog, "serif") == ["Book", "News", "Copy"]


def test_similar_leaves_out_another_release_but_not_a_namesake(library, tmp_path, monkeypatch):
    monkeypatch.setattr(likeness, "_SAME_DESIGN", 0.999)  # whatever the model makes of these
    for stem in (30, 100, 200):
        make_font(tmp_path / "fonts" / f"{stem}.ttf", "Untitled", stem=stem)
    library.scan(tmp_path / "fonts")
    library.catalog().save(tmp_path / "catalog")
    looks = {"embeddings": np.float32([[1, 0], [1, 0], [0, 1]])}
    catalog = Catalog(read_columns(tmp_path / "catalog")[1] | looks, library.card.tags)
    assert [match.row for match in search_catalog(catalog, Query(), like=0)] == [2]
    with pytest.raises(UsageError, match="different fonts are called"):
        library.similar("untitled")


def test_similar_ranks_other_families(catalog):
    assert names(catalog, like="Book Regular", limit=3) == ["Copy", "News", "Grot"]
    assert names(catalog, like="News", limit=1) == ["Book Black Italic"]
    assert names(catalog, "sans", like="Book Regular") == ["Grot", "Flex", "Hellas"]


def test_learned_ranking_serves_plain_queries_of_several_tags(arrays):
    random = np.random.default_rng(0)
    shapes = {"hidden": (4, len(TAGS)), "hidden_bias": 4, "output": (1, 4), "output_bias": 1}
    weights = {name: random.random(shape).tolist() for name, shape in shapes.items()}
    catalog = Catalog(arrays, TAGS, weights)
    best = search_catalog(catalog, Query("serif bold", faces=True))[0]
    assert best.score == pytest.approx(
        retrieval_scores(weights, arrays["scores"].T, [1, 3])[best.row]
    )
    assert search_catalog(catalog, Query("sans"))[0].score == pytest.approx(0.9)


def test_core_needs_only_numpy(catalog, tmp_path):
    catalog.save(tmp_path / "catalog")
    code = (
        "import sys, pathlib, numpy; before = set(sys.modules)\n"
        "from fonttag import Catalog, Query, search_catalog\n"
        "search_catalog(Catalog.load(pathlib.Path(sys.argv[1])), Query('seirf', lang='hu'),\n"
        "    like=0)\n"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    call = [sys.executable, "-c", code, tmp_path / "catalog"]
    loaded = subprocess.run(call, capture_output=True, text=True, check=True).stdout
    assert set(loaded.split()) <= {"fonttag", "numpy"}
