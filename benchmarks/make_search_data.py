"""Rebuild the generated tables: the languages, and the English words.

Needs gflanguages from PyPI and Debian's wamerican and scowl.
Run: python benchmarks/make_search_data.py
"""

import shutil
import textwrap
import unicodedata
from pathlib import Path

import gflanguages

from fonttag.faces.languages import LANGUAGES
from fonttag.search.parsing.spelling import DATA, roots, split

SPEAKERS = 250_000
SMALL_LANGUAGES = {"la", "eo", "fo", "se", "gd", "rm", "mi", "haw", "kl", "chr", "iu", "nv", "kw"}
OTHER_NAMES = {
    "zh_Hans": ["chinese", "mandarin", "zh cn"],
    "zh_Hant": ["zh tw", "zh hk", "taiwanese"],
    "nb_Latn": ["no", "norwegian"],
    "fa_Arab": ["farsi"],
    "bn_Beng": ["bengali", "bangla"],
    "fil_Latn": ["tl", "tagalog"],
    "sl_Latn": ["slovene"],
}
SAMPLE_LENGTH = 30
# Fonts for these scripts hold a national standard's characters, not all of Unicode's.
NATIONAL_SETS = {"Hans": "gb2312", "Hant": "big5", "Jpan": "shift_jis", "Kore": "euc_kr"}
# Everyday text does without these letters, and most fonts for the language lack them.
STRESS_MARKED = {"nl"}
OPTIONAL = set("ĲĳŉẞĿŀǄǅǆǇǈǉǊǋǌ")


def letters_of(language) -> str:
    text = unicodedata.normalize("NFC", language.exemplar_chars.base)
    if language.script == "Kore":  # its letters are given as a range
        text = "".join(map(chr, range(ord("가"), ord("힣") + 1)))
    letters = {c for c in text if unicodedata.category(c)[0] in "LM"} - OPTIONAL
    if language.script in ("Latn", "Cyrl", "Grek"):
        # The marks that are left have no precomposed letter. Those of stress are optional.
        stress = language.script != "Latn" or language.language in STRESS_MARKED
        kinds = ("Lu", "Ll") if stress else ("Lu", "Ll", "Mn")
        letters = {c for c in letters if unicodedata.category(c) in kinds}
    elif language.script not in (*NATIONAL_SETS, "Arab", "Hebr"):  # the usual vowel signs
        written = set(unicodedata.normalize("NFC", language.sample_text.specimen_21))
        marks = set(language.exemplar_chars.marks) & written
        letters |= {c for c in marks if unicodedata.category(c)[0] == "M"}
    if encoding := NATIONAL_SETS.get(language.script):
        letters = {c for c in letters if len(c.encode(encoding, "ignore")) == 2}
    # Marks go first, where they combine with no letter.
    return "".join(sorted(letters, key=lambda c: (unicodedata.category(c)[0] != "M", c)))


def sample_of(language, letters: str) -> str:
    """A run of words from the language's sample text; in Latin, one rich in its own letters."""
    text = language.sample_text
    text = unicodedata.normalize("NFC", f"{text.styles} {text.specimen_36} {text.specimen_21}")
    words = "".join(c for c in text if unicodedata.category(c)[0] != "P").split()
    length = SAMPLE_LENGTH // 2 if language.script in NATIONAL_SETS else SAMPLE_LENGTH
    runs = [textwrap.wrap(" ".join(words[i:]), length)[0] for i in range(len(words))]
    if language.script == "Latn":
        runs.sort(key=lambda run: -sum(ord(c) for c in set(run) if not c.isascii()))
    return runs[0] if runs else letters[-length:]


def write_languages() -> None:
    lines = [
        "# Made by make_search_data.py from Google Fonts' gflanguages (Apache-2.0), whose",
        "# letters come from the Unicode CLDR and whose samples from the Universal Declaration of",
        "# Human Rights. Columns: codes and names, name, sample, letters.",
    ]
    languages = gflanguages.LoadLanguages()
    del languages["pa_Arab"]  # "pa" means Gurmukhi, though the other has more speakers
    for language in sorted(languages.values(), key=lambda one: -one.population):
        letters = letters_of(language)
        if letters and (language.population >= SPEAKERS or language.language in SMALL_LANGUAGES):
            names = [language.language, language.id, language.name, language.name.split(" (")[0]]
            keys = [" ".join(split(name)) for name in names] + OTHER_NAMES.get(language.id, [])
            fields = [",".join(dict.fromkeys(keys)), language.name, sample_of(language, letters)]
            lines.append("\t".join([*fields, letters]))
    LANGUAGES.write_text("\n".join(lines) + "\n", "utf-8")


def write_english(name: str, *sources: str) -> None:
    listed = b" ".join(Path("/usr/share/dict", source).read_bytes() for source in sources).split()
    words = {word.decode().lower() for word in listed if word.isalpha()}
    kept = [word for word in sorted(words) if words.isdisjoint(roots(word))]
    heading = "# Made by make_search_data.py from SCOWL; see english-licence.txt."
    (DATA / name).write_text(f"{heading}\n{textwrap.fill(' '.join(kept), 2000)}\n")


if __name__ == "__main__":
    write_languages()
    write_english("english.txt", "american-english", "scowl/british-words.35")
    write_english("english-common.txt", "scowl/english-words.10", "scowl/english-words.20")
    shutil.copy("/usr/share/doc/wamerican/copyright", DATA / "english-licence.txt")
