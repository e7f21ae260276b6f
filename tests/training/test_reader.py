import random
import unicodedata

import numpy as np
import pytest

from fonttag.card import read_card
from fonttag.fonts.opening import open_typeface
from fonttag.identify.reading import CHARACTERS
from fonttag.specimens.alphabet import choose_alphabet
from fonttag.torchscript import Network
from fonttag.training import load_corpus, train
from fonttag.training.reader.lessons import lesson
from picturemaker import FONTS


@pytest.mark.skipif(not FONTS["P052"].exists(), reason="needs fonts-urw-base35")
def test_a_lesson_shows_all_that_it_says():
    face, chance = open_typeface(FONTS["P052"].read_bytes(), 0, {}), random.Random(0)
    drawn = [lesson(face, choose_alphabet(face), ["harbour", "yes"], chance) for _ in range(300)]
    lines, texts = zip(*drawn, strict=True)
    assert all(line.any() and not line[:, [0, -1]].any() for line in lines)
    assert set("".join(texts)) <= set(CHARACTERS)
    assert any(unicodedata.combining(c) for c in "".join(texts))
    assert 10 < texts.count("") < 70  # those in Cyrillic or Greek


def test_the_preset_writes_a_reader(labelled, tmp_path):
    train(load_corpus(*labelled, 5), model := tmp_path / "read.pt", "read", steps=2)
    assert read_card(model).job == "read"
    [odds] = Network(model)(np.zeros((1, 64, 200), np.uint8))
    assert odds.shape == (1, 50, len(CHARACTERS))
    assert np.exp(odds).sum(2) == pytest.approx(1, abs=1e-4)
