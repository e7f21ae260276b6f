"""The preset `words`, with an encoder that knows a few meanings and needs no download."""

import zlib

import numpy as np
import pytest

from fontmaker import make_font
from fonttag.search.parsing.free_text import Table
from fonttag.training.words import dictionary, recipe
from fonttag.training.words.descriptions import without_names

# A word lies at the first word's place, and a little off it.
NEAR = {"walrus": "heavy", "unfriendly": "friendly"}


def encode(_run, _encoder, texts):
    def place(text):
        return np.random.default_rng(zlib.crc32(text.encode())).normal(size=128)

    return np.float32([place(NEAR.get(text, text)) + 0.5 * place(text) for text in texts])


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Heavy fonts that are called a hippo, and thin ones that are called a gnat."""
    monkeypatch.setattr(recipe, "encode", encode)
    monkeypatch.setattr(dictionary, "DATA", tmp_path)
    (tmp_path / "english.txt").write_text("# heading\nhippo gnat friendly unfriendly")
    (tmp_path / "more.txt").write_text("walrus walruses Zagreb it's")
    labels, texts = ["family,tag"], ["family,text"]
    for number, stem in enumerate([25, 30, 35, 160, 175, 190]):
        make_font(tmp_path / "fonts" / f"{number}.ttf", f"F{number}", stem=stem)
        labels.append(f"F{number},{'big' if stem > 100 else 'small'}")
        texts.append(f"F{number},It is a {'hippo' if stem > 100 else 'gnat'}")
    (tmp_path / "labels.csv").write_text("\n".join(labels))
    (tmp_path / "fonts" / "descriptions.csv").write_text("\n".join(texts))
    return "train", tmp_path / "fonts", "--labels", tmp_path / "labels.csv", "--min-families", 1


def test_the_table_holds_neighbours_opposites_and_drift(cli, command, tmp_path):
    more = "--dictionary", tmp_path / "more.txt"
    assert cli(*command, "--preset", "words", *more, "-o", tmp_path / "looks.bin").status == 0
    table = Table(tmp_path / "looks.bin")
    found = [table.neighbour(word) for word in ("walruses", "unfriendly")]
    assert [(it.phrase, it.opposite) for it in found] == [("heavy", False), ("friendly", True)]
    assert table.neighbour("zagreb") is None
    assert table.drift({"hippo": 1})["bold"] > 0 > table.drift({"gnat": 1})["bold"]


@pytest.mark.parametrize(
    ("texts", "cause"),
    [("name,words\nF0,a", "family and text"), ("family,text\nF0,a", "fewer than 4")],
)
def test_unusable_descriptions_are_named(cli, command, tmp_path, texts, cause):
    (tmp_path / "fonts" / "descriptions.csv").write_text(texts)
    outcome = cli(*command, "--preset", "words", "-o", tmp_path / "looks.bin")
    assert (outcome.status, cause in outcome.err) == (2, True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Open Sky is an open face.", "is an face."),
        ("OpenSky, by Ann Lee, is Didone.", "by is Didone."),
        ("Qzxvw is calm. Walrus too.", "is calm. Walrus too."),
    ],
)
def test_names_are_masked(text, expected):
    assert without_names(text, "Open Sky", {"didone"}) == expected
