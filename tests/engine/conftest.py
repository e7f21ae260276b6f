import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from fonttag.card import read_card, shipped_model
from fonttag.scanning import pipeline


@pytest.fixture
def fonts(tmp_path):
    folder = tmp_path.resolve() / "fonts"
    folder.mkdir()
    return folder


@pytest.fixture
def quick(monkeypatch):
    """Scans run in this process, with arithmetic in the network's place, which spares seconds.

    Gives a list that grows by one for each face that the stand-in sees.
    """
    seen = []

    def predict(model, _threads, strips, _measures):
        seen.extend([model] * len(strips))
        card = read_card(model, "tags")
        ink = strips.mean(axis=(1, 2, 3))[:, None] + int(card.fingerprint, 16) % 7
        waves = np.abs(np.sin(ink * np.arange(1, len(card.tags) + 1))).astype(np.float32)
        of_letters = [tag.name not in ("symbols", "barcode", "redaction") for tag in card.tags]
        return waves * of_letters, waves / np.linalg.norm(waves, axis=1, keepdims=True)

    monkeypatch.setattr(pipeline, "predict", predict)
    monkeypatch.setattr(pipeline, "Workers", lambda *_: ThreadPoolExecutor(1))
    return seen


@pytest.fixture
def other_model(tmp_path):
    """A card with three tags and no network, for use with `quick`."""
    card = json.loads(read_card(shipped_model("tags"), "tags").to_json())
    card |= {"tags": [{"name": name} for name in ("sans", "bold", "spiky")], "retrieval": None}
    path = tmp_path / "other.pt"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("other/extra/card.json", json.dumps(card))
    return path
