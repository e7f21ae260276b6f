"""The card inside a model file: all that the model needs, readable without torch."""

import json
import zipfile
import zlib
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

from fonttag.errors import ModelError
from fonttag.faces.tag import Tag

CARD_NAME = "card.json"
CARD_FORMAT = 2
CONVNEXT = "convnext-tiny, kernel ridge"

Job = Literal["tags", "identify", "read"]


@dataclass(frozen=True)
class Layout:
    """The strips of text that a model was trained on. Lengths are pixels."""

    texts: tuple[str, ...] = ("Hamburg", "agefists", "RQSGMA", "yowkijn2")
    height: int = 64
    width: int = 160
    capital: int = 38
    baseline: int = 47
    letters: str = ""
    """Each is enlarged to fill a square. The squares make further strips, after the texts."""


@dataclass(frozen=True)
class Card:
    job: Job
    version: str
    layout: Layout
    tags: tuple[Tag, ...] = ()
    credits: tuple[str, ...] = ()
    retrieval: dict[str, list[list[float]]] | None = None
    """The weights of a learned ranking for queries of several tags, if the model has one."""
    close: float = 0
    """For `identify`: the similarity below which a match is only a guess."""
    architecture: str = ""
    """Which network the file holds. Cards of format 1 do not say."""
    learned: tuple[str, ...] = ()
    """The families that the model was fitted to, on which no figure for it would be fair."""
    fingerprint: str = field(default="", compare=False)
    """Tells model files apart by content. It is set on reading."""

    def to_json(self) -> str:
        content = asdict(self)
        del content["fingerprint"]
        return json.dumps({"format": CARD_FORMAT, **content})


def shipped_model(job: Job) -> Path:
    package = Path(__file__).parent
    installed = package / "models"  # in a checkout the folder lies beside the package
    return (installed if installed.is_dir() else package.parent / "models") / f"{job}.pt"


def read_card(path: Path, job: Job | None = None) -> Card:
    """Raises ModelError unless the file is a fonttag model, and for this job if one is named."""
    try:
        with zipfile.ZipFile(path) as archive:
            parts = archive.infolist()
            [stored] = [part for part in parts if part.filename.endswith(f"/extra/{CARD_NAME}")]
            content = json.loads(archive.read(stored))
        if content.pop("format") > CARD_FORMAT:
            raise ModelError(f"{path} needs a newer fonttag")
        checksums = str([part.CRC for part in parts]).encode()
        content |= {
            "layout": Layout(**content["layout"] | {"texts": tuple(content["layout"]["texts"])}),
            "tags": tuple(Tag(**tag) for tag in content["tags"]),
            "credits": tuple(content["credits"]),
            "learned": tuple(content.get("learned", ())),
            "fingerprint": f"{zlib.crc32(checksums):08x}{zlib.adler32(checksums):08x}",
        }
        card = Card(**content)
    except OSError as error:
        raise ModelError(f"cannot read the model {path}: {error.strerror}") from error
    except (zipfile.BadZipFile, zlib.error, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{path} is not a fonttag model") from error
    if job and card.job != job:
        raise ModelError(f"{path} is a model for {card.job}, and one for {job} is needed here")
    return card
