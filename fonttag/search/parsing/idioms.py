"""Turns of phrase that no word list can hold, spelt out as the filters that they stand for."""

import re

_STYLES = {
    "bold[ -]italics?": "style:bold-italic",
    "bold": "style:bold",
    "italics?|obliques?": "style:italic",
    "condensed|narrow": "style:condensed",
    "wide|extended|expanded": "style:wide",
    "light|thin": "style:light",
    "black|heavy": "style:black",
    "small[ -]caps": "feature:smcp",
    "regular|roman": "",
}
_STYLE = rf"(?:(?:an?|both|true|real|proper|matching|good|its own) )*(?:{'|'.join(_STYLES)})"
_NEXT_WISH = "and|for|in|that|to|too|as|but|or|so|with|under|open|free|ofl|libre|please"
_CLAUSE_ENDS = rf"(?=\s*(?:$|[,;.:!?)]|\w+:|(?:{_NEXT_WISH})\b))"
_PARTS = r"(?:letter|letterform|shape|stroke|form|line|look)s?\b"
_NO_PARTS_FOLLOW = rf"(?!(?:(?:,| and)? \w+){{0,2}}? (?:{_PARTS}|serifs\b))"
_MORE_STYLES = rf"(?:(?:,| and|, and| ?[&/+]) ?{_STYLE})"
# "With bold and italic" asks for styles, but "with bold, playful letters" for a look.
_WITH_STYLES = (
    r"\b(?:with|has|have|having|includes?|including|offers|plus|needs?(?=.*italics)) "
    r"((?:\w+(?: figures)?, )*?)"
    rf"({_STYLE}({_MORE_STYLES}+)?)"
    r"(?: (?:style|weight|width|version|cut|variant|face|companion)s?)?"
    rf"\b(?:(?<=italics)|{_NO_PARTS_FOLLOW}(?:(?<=italic)|(?(3)|{_CLAUSE_ENDS})))"
)
_COUNTS = ["two", "three", "four", "five", "six", "seven", "eight", "nine"]
_WEIGHTS = rf"\b(?:at least )?([1-9]|{'|'.join(_COUNTS)})(?:\+| or more)? weights\b"
# A maker's name has capitals, unless the words before it leave no doubt.
_MAKER = (
    r"\b(?:(?:designed|fonts?|typefaces?) by (?!(?:hand|an?|my|our)\b)(?:the )?([^,;:\"]+?)"
    r"(?=$|[,;]| (?:for|with|in|that)\b)"
    r"|(?<!inspired )(?<!influenced )(?-i:by|^By) "
    r"((?-i:[A-ZÀ-Þ])[\w.+'-]*(?: (?-i:[A-ZÀ-Þ])[\w.+'-]*)*))"
)
_FOUNDRY = r"\b(?:from|by|of) (?:the )?([^,;:\"]+?) (?:type )?foundry\b"
_FAR_EAST = r"\b(japanese|korean|chinese|cjk|kanji|kana|hangul|lang:(ja|jpn|ko|kor|zh))\b"
_SETS_TEXT = r"\b(gothic|mincho|sans|serif|mono\w*|body|(japanese|chinese) (font|typeface)s?)\b"


def spell_out_filters(text: str) -> str:
    text, lower = " ".join(text.split()), text.lower()
    # Compiling a pattern takes longer than all the rest of a reading.
    if any(verb in lower for verb in ("with", "has", "hav", "includ", "offers", "plus", "need")):
        text = re.sub(_WITH_STYLES, _styles, text, flags=re.IGNORECASE)
    if "weights" in lower:
        text = re.sub(_WEIGHTS, _weights, text, flags=re.IGNORECASE)
    if "foundry" in lower:
        text = re.sub(_FOUNDRY, r' foundry:"\1"', text, flags=re.IGNORECASE)
    if "by " in lower:
        text = re.sub(_MAKER, lambda by: f' by:"{by[1] or by[2]}"', text, flags=re.IGNORECASE)
    return text


def in_the_far_east(text: str, query: str) -> str:
    """Beside Japanese or Korean a gothic is a sans, and "Japanese" is then no look of a brush."""
    if not re.search(_FAR_EAST, query := query.lower()):
        return text
    if re.search(_SETS_TEXT, query) and not re.search(r"restaurant|food|style|inspired", query):
        text = re.sub(r"(?i)(?<!traditional )(?<!simplified )\b(?=japanese|chinese)", "in ", text)
    return re.sub(r"(?i)\bgothic\b", "sans", text)


def _styles(found: re.Match[str]) -> str:
    named = re.findall(rf"\b(?:{'|'.join(_STYLES)})\b", found[2].lower())
    facts = (next(f for words, f in _STYLES.items() if re.fullmatch(words, n)) for n in named)
    return f" with {found[1]}{' '.join(facts)} "


def _weights(found: re.Match[str]) -> str:
    count = found[1].lower()
    return f"weights:{count if count.isdigit() else _COUNTS.index(count) + 2}"
