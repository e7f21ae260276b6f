"""Recognise the common open licences in a font's own words. In any doubt, keep the words."""

import re
from functools import cache, lru_cache
from textwrap import shorten

from fonttag.faces.about import Licence

_LONGEST_TEXT = 400
_LONGEST_TITLE = 60
_LONGEST_READ = 20_000

# How each is named, and its address. All patterns are for lower case.
_COMMON = {
    "OFL": (
        r"(sil )?(open ?font licen[sc]e|ofl\b)|sil font licen[sc]e",
        r"scripts\.sil\.org/(\S*id=)?ofl|openfontlicense\.org",
    ),
    "Apache": (r"apache (software )?(licen[sc]e|2)", r"apache\.org/licenses/license-2"),
    "GPL": (r"(gnu )?(general public licen[sc]e|gpl)", r"gnu\.org/(licenses|copyleft)/gpl"),
    "LGPL": (r"(gnu )?(lesser general public licen[sc]e|lgpl)", r"gnu\.org/licenses/lgpl"),
    "AGPL": (r"(gnu )?(affero general public licen[sc]e|agpl)", r"gnu\.org/licenses/agpl"),
    "MIT": (r"mit licen[sc]e|mit$", r"opensource\.org/licenses?/mit"),
    "BSD": (r"([23]-clause )?bsd licen[sc]e", r"opensource\.org/licenses?/bsd"),
    "UFL": (r"ubuntu font licen[sc]e", r"font\.ubuntu\.com/(ufl|licence)"),
    "GUST": (r"gust font (nosource )?licen[sc]e", r"/gust-font-license"),
    "LPPL": (r"latex project public licen[sc]e|lppl", r"latex-project\.org/lppl"),
    "IPA": (r"ipa font licen[sc]e", r"ipafont\.ipa\.go\.jp/ipa_font_license"),
    "Bitstream Vera": (r"(bitstream )?vera licen[sc]e", r"dejavu-fonts\.org/wiki/license"),
    "CC0": (r"(creative commons )?(cc0|zero\b)", r"creativecommons\.org/publicdomain/zero"),
    "CC-BY": (r"(creative commons attribution|cc[- ]by) \d", r"commons\.org/licenses/by/"),
    "CC-BY-SA": (
        r"creative commons attribution[- ]share ?alike|cc[- ]by[- ]sa",
        r"commons\.org/licenses/by-sa/",
    ),
}
# Words that only a licence's own text has.
_QUOTED = {
    "OFL": r"sil open font license version 1\.\d - \d",
    "MIT": r"free of charge, to any person obtaining a copy of this software and associated",
    "BSD": r"redistribution and use in source and binary forms, with or without modification, are",
    "Bitstream Vera": r"bitstream vera fonts copyright.{0,400}permission is hereby granted",
    "Public domain": r"^public domain\.?$|this font is (\w+ )?in(to)? the public domain",
}
_GRANT = r"\b(under|subject to|governed by|licen[sc]e is|licen[sc]e:) (either )?(the |an? )?"
_TERMS_OF = r"((terms|conditions|and|of|the) )*"
# A copyright notice often tells of borrowed parts, so there the font itself must be the subject.
_OF_THE_FONT = (
    r"(^|[.;] |\bth(is|e) (font|work|program)( software)? (is|may be) )"
    r"(licen[sc]ed|released|distributed|available|you can redistribute it) "
    r"(and/or modif\w+ (it )?)?"
)
_TELLS_TERMS = r"licen[sc]|\b(l?gpl|ofl|free|public domain|use)\b"
_DOUBT = (
    r"(based on|derived from|similar to|unlike|modified version of) (the )?[\w ]{0,30}licen[sc]e"
    r"|\bnot (yet )?(licen[sc]ed|released|covered|available|under|open|free)\b|no longer"
    r"|personal use|commercial|eula|end[- ]user licen|proprietary|\b(demo|trial)\b|purchase"
    r"|prohibited|(not|no) (be )?redistribut|adjustment|no ?deriv|\bnot? (the )?(ofl|gpl)"
    r"|\b(portions?|parts?|glyphs?|characters|icons|changes|code|logic)\b[^.]{0,60}"
    r"\b(is|are) (licen[sc]ed|released|available|used|under)\b"
)


@lru_cache(maxsize=16)  # a family's files repeat these
def read_licence(text: str, url: str, notice: str) -> Licence:
    """From a font's licence text; without one, from its licence address or copyright notice."""
    words, url = (text or notice)[:_LONGEST_READ].lower(), url[:_LONGEST_TEXT]
    if text:
        names = _named(words, "" if len(text) <= _LONGEST_TITLE else _GRANT + _TERMS_OF)
    else:
        names = [name for name, (_, address) in _COMMON.items() if _has(address, url.lower())]
        names = names or _named(words, _OF_THE_FONT + _GRANT + _TERMS_OF)
    if names and not _has(_DOUBT, words):
        return Licence(", ".join(names), "", url)
    told = text or (notice if _has(_TELLS_TERMS, words) else "")
    return Licence("", shorten(told[:_LONGEST_READ], _LONGEST_TEXT, placeholder=" …"), url)


def common_licence(typed: str) -> str:
    """The name of the common licence that someone means by "ofl" or "Open Font License"."""
    words = re.sub(r"[\s_-]+", " ", typed.lower()).strip()
    plain = re.sub(r" v?\d[\d. ]*$", "", words)  # versions are not told apart
    same = [name for name in _COMMON | _QUOTED if name.lower().replace("-", " ") == plain]
    return next(iter(same or _named(words, "^")), "")


def _named(words: str, lead: str) -> list[str]:
    granted = {found.lastgroup for found in _grants(lead).finditer(words)}
    names = [name for number, name in enumerate(_COMMON) if f"n{number}" in granted]
    return names + [n for n, quote in _QUOTED.items() if n not in names and _has(quote, words)]


@cache
def _grants(lead: str) -> re.Pattern[str]:
    named = (f"(?P<n{number}>{name})" for number, (name, _) in enumerate(_COMMON.values()))
    return re.compile(rf"{lead}\b(?:{'|'.join(named)})")


def _has(pattern: str, words: str) -> bool:
    return bool(re.search(pattern, words))
