"""How the words of a query are read."""

import csv
import re
from importlib.resources import files
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fonttag import UsageError
from fonttag.card import read_card, shipped_model
from fonttag.search.parsing.fonts import Directory
from fonttag.search.parsing.languages import find_language
from fonttag.search.parsing.lexicon import NOT, OR, SMALL
from fonttag.search.parsing.parser import read
from fonttag.search.parsing.reading import OPPOSITES
from fonttag.search.parsing.spelling import DATA, split
from fonttag.search.parsing.words import Term, Words

VOCABULARY = (files("fonttag.training") / "data" / "vocabulary.csv").read_text("utf-8")
TAGS = [row["tag"] for row in csv.DictReader(VOCABULARY.splitlines())]
WORDS = Words()
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


class Named(Directory):
    names = ("Noto Sans", "Coming Soon")


def reading(text, tags=TAGS, words=WORDS):
    return read(text, tags, words, Named())


def summary(text, **options):
    """Each wish by its tag or else its phrase, then each fact."""
    found = reading(text, **options)
    wishes = [("-" if wish.negated else "") + (wish.tag or wish.label) for wish in found.wishes]
    return [*wishes, *map(str, found.facts)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("bold sans", ["bold", "sans"]),
        ("  BOLD,Sans! ", ["bold", "sans"]),
        ("I'm looking for a heavy sans-serif font, please", ["bold", "sans"]),
        ("humanist sans serif", ["humanist-sans"]),
        ("slab serifs", ["slab"]),
        ("hand-written", ["handwritten"]),
        ("artdeco", ["art-deco"]),
        ("bold heavy", ["bold"]),
        ("bolder", ["bold"]),
        ("Children’s books", ["childrens book"]),
        ("café", ["cafe"]),
        ("retro '70s", ["retro", "70s"]),
        ("from 1925", ["1925"]),
        ("serif not bold", ["serif", "-bold"]),
        ("serif -bold", ["serif", "-bold"]),
        ("serif - bold", ["serif", "bold"]),
        ("no script", ["-script"]),
        ("playful but not too childish", ["playful", "-childish"]),
        ("not bold or italic", ["-bold", "-italic"]),
        ("no preference, bold", ["bold"]),
        ("no-nonsense", ["no nonsense"]),
        ("serif or slab, bold", ["serif or slab", "bold"]),
        ("in formal script", ["formal-script"]),
        ("wedding in Hungarian", ["wedding", "lang:hungarian"]),
        ("menu in French", ["menu", "lang:french"]),
        ("French bakery", ["french", "bakery"]),
        ("Thai restaurant", ["restaurant"]),
        ("Thai newspaper", ["newspaper", "lang:thai"]),
        ("for my candle business", ["candle"]),
        ("for business", ["business"]),
        ("modern business", ["modern", "business"]),
        ("sans with tabular figures", ["sans", "feature:tnum"]),
        ("sans, not variable", ["sans", "not variable:yes"]),
        ("with bold and italic open licence", ["style:bold", "style:italic", "licence:open"]),
        ("sans with italics serious", ["sans", "serious", "style:italic"]),
        ("with a light and a black for posters", ["poster", "style:light", "style:black"]),
        ("sans with bold, playful letters", ["sans", "bold", "playful"]),
        ("with bold and wide strokes", ["bold", "wide"]),
        ("sans with bold headings", ["sans", "bold", "heading"]),
        ("bold and italic serif", ["bold", "italic", "serif"]),
        ("bold noto", ["bold", "name:noto"]),
        ('name:"Coming Soon" lang:pt_BR', ["name:coming-soon", "lang:pt-br"]),
    ],
)
def test_query_is_read_as(text, expected):
    assert summary(text) == expected


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("blod", "bold"),
        ("elegent", "elegant"),
        ("weding", "wedding"),
        ("playfull", "playful"),
        ("caligraphy", "calligraphy"),
        ("sofisticated", "sophisticated"),
        ("art decco", "art deco"),
        ("surfcamp", "surf camp"),
    ],
)
def test_slip_is_read_as_the_obvious_word_and_reported(typed, meant):
    assert summary(typed) == summary(meant)
    assert f"“{typed.split()[-1]}” taken for “" in str(reading(typed))


@pytest.mark.parametrize("word", ["serf", "sand1x", "qzxvw", "🎃"])
def test_unknown_word_is_named_and_alone_is_refused(word):
    assert reading(f"bold {word}").unknown == (word,)
    with pytest.raises(UsageError, match=rf"unknown word “{word}” \(nearest: \w"):
        reading(word)


@pytest.mark.parametrize("word", ["bald", "mary", "committee"])
def test_real_word_is_guessed_at_and_never_corrected(word):
    found = reading(f"bold {word}")
    assert (found.corrections, [guess.word for guess in found.guesses]) == ((), [word])


def test_nearest_words_include_the_likely_one():
    with pytest.raises(UsageError, match=r"nearest: .*serif"):
        reading("serf")


def test_reading_says_what_each_word_did():
    assert str(reading("heavy poster for my client")) == (
        "heavy (bold) + poster (display or bold, bold); no bearing on the font: client"
    )


@pytest.mark.parametrize("text", ["bold not bold", "heavy -bold", "thin bold", "wide narrow"])
def test_contradiction_names_both_sides(text):
    with pytest.raises(UsageError, match=rf"“{text.split()[0]}” contradicts “.+”: keep one"):
        reading(text)


def test_overlong_query_is_refused():
    with pytest.raises(UsageError, match="longer than"):
        reading("bold " * 300)


def test_any_two_tags_are_read_as_those_tags():
    phrases = {"comic sans", "retro futuristic", "pixel art-deco", "pixel art-nouveau"}
    misread = {
        f"{first} {second}"
        for first, second in permutations(TAGS, 2)
        if {first, second} not in OPPOSITES
        and not (first.endswith(("sans", "slab")) and second == "serif")
        and summary(f"{first} {second}") != [first, second]
    }
    assert misread <= phrases


def test_users_tags_come_before_everyday_words():
    tags = [*TAGS, "wedding", "Esküvő 2027"]
    assert summary("wedding esküvő-2027", tags=tags) == ["wedding", "Esküvő 2027"]
    assert reading("wedding", tags=tags).wanted == ["wedding"]


def test_word_file_adds_and_overrides():
    words = Words(["# mine\r\nAcme Look,\n  wedding = slab|serif : 0.7, -bold\r\n"])
    terms = [Term(("slab", "serif"), 0.7), Term(("bold",), negated=True)]
    for text in ("acme-look", "weddings"):
        assert reading(text, words=words).wishes[0].terms == terms


@pytest.mark.parametrize("line", ["acme", "= bold", "acme = bold:7"])
def test_wrong_line_of_a_word_file_is_named(line):
    with pytest.raises(UsageError, match=re.escape(line)):
        Words([f"good = bold\n{line}"])


def test_word_whose_tags_the_model_lacks():
    assert reading("wedding", tags=["elegant"]).wanted == ["elegant"]
    with pytest.raises(UsageError, match="“heavy” stands for bold, which is no tag"):
        reading("heavy", tags=["elegant"])


def test_shipped_lists_are_in_normal_form_without_repeats():
    text = "".join(path.read_text("utf-8") for path in (DATA / "words").iterdir())
    lines = re.sub("#.*", "", text).replace(",\n  ", ", ").splitlines()
    phrases = [phrase for line in lines if line for phrase in line.split(" =")[0].split(", ")]
    keys = [phrase.replace(" ", "") for phrase in phrases]
    assert len(set(keys)) == len(keys)
    assert not set(keys) & {tag.replace("-", "") for tag in TAGS}
    assert all(phrase == " ".join(split(phrase)) for phrase in phrases)
    assert len(WORDS.names()) > 1500


def test_every_shipped_phrase_is_found_and_names_real_tags():
    for phrase in WORDS.names():
        entry = WORDS.find(phrase.split())
        found = reading(phrase)
        if found.fonts and not found.fonts[0].classic.is_a_need:  # the table gives its genre
            assert found.wishes, phrase
            continue
        assert [*(term for wish in found.wishes for term in wish.terms)] == [
            part for part in entry.parts() if isinstance(part, Term)
        ], phrase
        assert all(find_language(fact.value) for fact in found.facts if fact.kind == "lang")


def test_no_phrase_rests_on_an_unreliable_tag_alone():
    unreliable = {
        tag.name for tag in read_card(shipped_model("tags"), "tags").tags if not tag.reliable
    }
    for phrase in WORDS.names():
        terms = [part for part in WORDS.find(phrase.split()).parts() if isinstance(part, Term)]
        needs = [term for term in terms if term.weight >= 0.8 and set(term.tags) <= unreliable]
        assert len(terms) == 1 or not needs, phrase  # one term is another name for the tag


PLAIN = st.lists(
    st.sampled_from(["bold", "italic", "art deco", "wedding", "horror", "tech startup", "cute"]),
    min_size=1,
    max_size=4,
    unique=True,
)


@seeded
@given(PLAIN, st.data())
def test_case_plurals_punctuation_and_fillers_make_no_difference(phrases, data):
    typed = ""
    for phrase in phrases:
        case = data.draw(st.sampled_from([str.lower, str.upper, str.title]))
        typed += case(phrase.replace(" ", data.draw(st.sampled_from([" ", "-", "_", ""]))))
        typed += data.draw(st.sampled_from(["", "s"]))
        typed += data.draw(st.sampled_from([" ", ", ", ",", " and ", " for a ", " font ", "\t"]))
    assert reading(typed).wishes == reading(" ".join(phrases)).wishes


@seeded
@given(PLAIN, st.sampled_from(["not ", "no ", "-", "without ", "non-", "not too "]))
def test_negation_turns_the_next_wish_only(phrases, negation):
    found = reading(negation + " ".join(phrases))
    assert [wish.negated for wish in found.wishes] == [True] + [False] * (len(phrases) - 1)
    assert found.tags == reading(" ".join(phrases)).tags


@settings(seeded, max_examples=60)
@given(st.lists(st.text(max_size=8) | st.sampled_from([*TAGS, "not", "or", "-", "name:", '"'])))
def test_any_text_gives_a_reading_or_one_line(pieces):
    try:
        found = reading(" ".join(pieces))
    except UsageError as error:
        assert len(str(error).splitlines()) == 1  # noqa: PT017 - either outcome is right
    else:
        assert set(found.tags) <= set(TAGS) - {NOT, OR, SMALL}


@pytest.mark.parametrize("asked", ["hu", "HU", "hu_HU.UTF-8", "Hungarian", "hu-Latn"])
def test_language_by_code_locale_or_name(asked):
    assert {"ő", "Ű"} <= set(find_language(asked).letters)


def test_unknown_language_gets_the_nearest():
    with pytest.raises(UsageError, match=r"unknown language 'hungrian'.*nearest: Hungarian"):
        find_language("hungrian")
