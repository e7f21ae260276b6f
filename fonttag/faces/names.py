"""Names of fonts, reduced to what stays the same from one file format to another."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_PLAIN_STYLES = {"regular", "normal", "roman", "plain"}
_FORMAT_WORDS = {"vf", "var", "variable", "ot", "otf", "tt", "ttf", "web"}
_DEGREE = "(semi|demi|extra|ultra)?"
_WEIGHT_WORD = re.compile(
    f"{_DEGREE}(thin|hairline|light|medium|bold|black|heavy)?(italic|oblique)?"
)
_STYLE_WORD = re.compile(rf"{_WEIGHT_WORD.pattern}|{_DEGREE}(condensed|narrow|expanded|wide)|\d+pt")


def typed_name(text: str) -> str:
    """A name without the letter case, spaces and punctuation that people type freely."""
    return "".join(_words(text)) or text


def family_key(family: str) -> str:
    return _without(family, _FORMAT_WORDS) or family


def face_key(name: str) -> str:
    """One key for "Lato Light Regular" and "Lato VF Light": a family followed by its style."""
    return _without(name, _FORMAT_WORDS | _PLAIN_STYLES) or name


def kin_key(family: str) -> str:
    """One key for "Lato", "Lato Light" and "Lato Condensed"."""
    plain = " ".join(word for word in _words(family) if not _STYLE_WORD.fullmatch(word))
    return face_key(plain) or face_key(family)


@lru_cache(maxsize=1000)
def oddities(style: str) -> frozenset[str]:
    """A style's words beyond weight, width and slope: an optical size, "Caps", "Outline"."""
    plain = _PLAIN_STYLES | {"book"}
    words = set(_words(style)) - plain
    return frozenset(w for w in words if w.endswith("pt") or not _STYLE_WORD.fullmatch(w))


def is_weight_or_slope(word: str) -> bool:
    return word.casefold() in _PLAIN_STYLES or bool(_WEIGHT_WORD.fullmatch(word.casefold()))


def split_style(family: str) -> tuple[str, str]:
    """The family proper, and the words for weight and slope at its end: "Lato", "Light Italic"."""
    words = family.split()
    end = len(words)
    while end > 1 and _WEIGHT_WORD.fullmatch(words[end - 1].casefold()):
        end -= 1
    return " ".join(words[:end]), " ".join(words[end:])


def _without(text: str, dropped: set[str]) -> str:
    return "".join(word for word in _words(text) if word not in dropped)


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())
