"""What a scan makes of the shipped model, and of the models that users have trained."""

import json
import string
import warnings

import numpy as np
import pytest
import torch

from fontmaker import ASCII, make_font
from fonttag import Library, torchscript
from fonttag.card import Layout, read_card, shipped_model
from fonttag.specimens import alphabet
from fonttag.specimens.reading import read_file

ICONS = "".join(map(chr, range(0xE000, 0xE300)))
PRINTABLE = string.ascii_letters + string.digits + string.punctuation
HANGUL = "".join(map(chr, range(0xAC00, 0xAE00)))
ACCENTED = "".join(map(chr, range(0x100, 0x180)))


class Inkiness(torch.nn.Module):
    def forward(self, strips: torch.Tensor, measures: torch.Tensor):
        assert list(strips.shape[1:]) == [4, 64, 160]
        return measures[:, :1] * 0.75, torch.nn.functional.normalize(measures)


def test_a_model_with_a_card_of_format_1_still_tags(fonts, tmp_path):
    layout = {"texts": ["Hamburgers", "agefistsed", "RQSGMAKE", "yowkijn25z"], "height": 64}
    layout |= {"width": 160, "capital": 38, "baseline": 47}
    tag = {"name": "mine", "meaning": "", "kind": "", "threshold": 0.5}
    tag |= {"reliability": 0.9, "reliable": True}
    card = {"format": 1, "job": "tags", "version": "0.1.0", "layout": layout, "tags": [tag]}
    card |= {"credits": ["Tags: tags.csv"], "retrieval": None, "close": 0}
    with warnings.catch_warnings(action="ignore"):
        module = torch.jit.script(Inkiness())
        torch.jit.save(module, tmp_path / "old.pt", {"card.json": json.dumps(card)})
    library = Library(model=tmp_path / "old.pt")
    library.scan(make_font(fonts / "a.ttf"))
    [face] = library.faces()
    assert (face.tags, face.own_tags) == ({"mine": 0.75}, ("mine",))


@pytest.fixture
def inputs(fonts):
    """Of a light, a heavy and a Greek face."""
    layout = read_card(shipped_model("tags")).layout
    options = {"stem": 40}, {"stem": 170}, {"characters": "αβγδεζηθικλμνξοπρστυφχψω"}
    paths = [make_font(fonts / f"{n}.ttf", **each) for n, each in enumerate(options)]
    seen = [read_file(path, layout, 1)[0].specimen for path in paths]
    return np.stack([s.strips for s in seen]), np.stack([s.measures for s in seen])


def test_tags_do_not_depend_on_the_batch_or_much_on_the_precision(inputs, monkeypatch):
    network = torchscript.Network(shipped_model("tags"))
    together = network(*inputs)[0]
    assert np.allclose(network(*(each[1:2] for each in inputs))[0], together[1:2], atol=0.005)
    monkeypatch.setattr(torchscript, "has_bfloat16", lambda _device: False)
    assert np.allclose(torchscript.Network(shipped_model("tags"))(*inputs)[0], together, atol=0.1)


def test_only_latin_letters_get_tags_about_them(inputs):
    names = [tag.name for tag in read_card(shipped_model("tags")).tags]
    columns = [names.index(tag) for tag in ("one-story-a", "two-story-a", "small-x-height")]
    chances = torchscript.Network(shipped_model("tags"))(*inputs)[0][:, columns]
    assert (chances > 0).tolist() == [[True] * 3, [True] * 3, [False] * 3]


@pytest.mark.parametrize(
    ("characters", "blank", "script"),
    [(PRINTABLE + ICONS, "", "Latn"), (ACCENTED, "", "Latn"), (HANGUL[1:25], HANGUL[25:], "Hang")],
    ids=["patched", "subset", "blanks"],
)
def test_letters_that_a_second_look_finds_leave_the_fingerprint_alone(
    fonts, monkeypatch, characters, blank, script
):
    path = make_font(fonts / "a.ttf", characters=characters, blank=blank)
    [now] = read_file(path, Layout(), 1)
    monkeypatch.setattr(alphabet, "_overlooked_latin", lambda _face: None)
    monkeypatch.setattr(alphabet, "writable", lambda face: face.characters())
    [released] = read_file(path, Layout(), 1)
    assert (released.specimen.script, now.specimen.script) == ("Zsym", script)
    assert now.fingerprint == released.fingerprint


def test_cuneiform_answers_only_a_search_for_its_own_text(library, fonts, quick):
    wedges = "".join(map(chr, range(0x12000, 0x12030)))
    make_font(fonts / "a.ttf", "Clay", characters=wedges)
    make_font(fonts / "b.ttf", "Paper", characters=ASCII)
    library.scan(fonts)
    assert library.faces()[0].own_tags == ("symbols",)
    assert [match.family for match in library.suggest("blackletter")] == ["Paper"]
    assert [match.family for match in library.suggest("sans", text=wedges[:3])] == ["Clay"]
