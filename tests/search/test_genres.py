"""A face's likeliest class and genre, and the stand-ins of unreliable tags."""

import numpy as np
import pytest

from fontmaker import make_font
from fonttag import Query, Tag, search_catalog
from fonttag.catalog.catalog import Catalog
from fonttag.catalog.columns import read_columns

TAGS = [
    *(Tag(name, kind="class") for name in ("sans", "serif", "text", "symbols")),
    *(Tag(name, kind="genre", within="sans") for name in ("grotesque", "rounded")),
    *(Tag(name, kind="genre", within="serif") for name in ("didone", "transitional")),
    *map(Tag, ["playful", "happy"]),
    Tag("holi", reliable=False),
]
FACES = {
    "Book": {"text": 0.9, "serif": 0.45, "sans": 0.4, "grotesque": 0.3, "transitional": 0.2},
    "Circus": {"sans": 0.4, "rounded": 0.3, "playful": 0.9},
    "Fashion": {"serif": 0.9, "didone": 0.25, "transitional": 0.2, "holi": 0.1},
}


@pytest.fixture
def arrays(library, fonts, quick, tmp_path):
    for number, family in enumerate(FACES):
        make_font(fonts / f"{family}.ttf", family, stem=50 + 40 * number)
    library.scan(fonts)
    library.catalog().save(tmp_path / "catalog")
    scores = [[own.get(tag.name, 0.01) for own in FACES.values()] for tag in TAGS]
    made = {"scores": np.float32(scores), "embeddings": np.eye(3, dtype=np.float32)}
    return read_columns(tmp_path / "catalog")[1] | made


def test_a_text_face_has_its_likeliest_class_and_that_class_s_likeliest_genre(arrays):
    catalog = Catalog(arrays, TAGS)
    own = [("text", "serif", "transitional"), ("playful",), ("serif", "didone")]
    assert [face.own_tags for face in catalog.faces(range(3))] == own
    assert catalog.has("transitional").tolist() == [True, False, False]


def test_a_removed_class_or_genre_is_not_replaced_by_an_unlikely_one(arrays):
    labels = {0: {"transitional": False}, 2: {"serif": False, "text": True}}
    faces = Catalog(arrays, TAGS, None, labels).faces([0, 2])
    assert [face.own_tags for face in faces] == [("text", "serif"), ("text",)]


def test_a_search_trusts_the_likeliest_genre_and_gives_its_true_odds(arrays):
    results = search_catalog(Catalog(arrays, TAGS), Query("didone"))
    assert ([(m.family, m.why) for m in results], results.notes) == (
        [("Fashion", "didone 25%")],
        (),
    )


def test_an_unreliable_tag_is_answered_by_tags_that_suit_it(arrays):
    results = search_catalog(Catalog(arrays, TAGS), Query("holi"))
    assert results[0].family == "Circus"
    assert results.notes[-1].endswith("Looked for what suits it instead: playful or happy.")
    labelled = Catalog(arrays, TAGS, None, {0: {"holi": True}, 1: {"holi": False}})
    answers = search_catalog(labelled, Query("holi", all=True))
    assert [match.family for match in answers] == ["Book", "Fashion", "Circus"]
