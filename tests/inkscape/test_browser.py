"""What the dialog offers, without its widgets."""

import shutil

import pytest

from fonttag import FonttagError, Library, UsageError
from fonttag.search.parsing.words import Words
from fonttag.search.query import Query
from fonttag_inkscape.extension.browser import Browser
from fonttag_inkscape.extension.css import CssFont
from fonttag_inkscape.extension.finder import Finder
from fonttag_inkscape.extension.fontconfig import Installed
from fonttag_inkscape.extension.usable import UsableFonts


@pytest.fixture
def finder(studio, studio_fonts):
    return Finder(studio.library.catalog(), Words(), UsableFonts(Installed()))


def names(view):
    return [choice.face.name for choice in view.choices]


def look(browser, words):
    browser.edit(words, browser.sample)
    return browser.look()


def chip(browser, label):
    return next(chip for chip in browser.chips() if chip.label == label)


@pytest.mark.parametrize(
    ("tag", "css"),
    [
        ("pick-plain", CssFont("Plain")),
        ("pick-bold", CssFont("Plain", 700, "italic")),
        ("pick-narrow", CssFont("Plain", stretch="condensed")),
        ("pick-odd", CssFont("Bob's Black 3", 200)),
        ("pick-flex", CssFont("Flex", 600, axes={"wght": 650})),
    ],
)
def test_css_and_face_lead_to_each_other(finder, tag, css):
    choice = Browser(finder, "", None).match(tag, 1)
    assert choice.font == css
    assert finder.recognise(css) == choice


def test_it_ranks_as_the_command_line_does_among_the_installed_faces(studio, finder):
    query = Query("bold sans", all=True, faces=True)
    everything = studio.library.suggest(query)
    installed = [match.name for match in everything if match.path.parent.name == "installed"]
    assert len(installed) == len(everything) - 3
    installed.remove("Plain Shadow")
    assert names(finder.find(query)) == installed


def test_the_selection_is_the_starting_point_even_through_an_alias(finder):
    browser = Browser(finder, "", CssFont("sans-serif", 700, "italic"))
    view = browser.look()
    assert view.message.endswith("like Plain Bold Italic")
    assert {choice.face.family for choice in view.choices} == {
        "Bob's Black 3",
        "Broad",
        "Few Letters",
        "Flex",
    }
    assert "Plain Regular" in names(look(browser, "trio"))
    chip(browser, "like Plain Bold Italic").toggle()
    assert names(browser.look()) == ["Bob's Black 3 Regular"]


def test_it_counts_the_installed_faces_that_the_library_lacks(studio, studio_fonts, tmp_path):
    def notice():
        finder = Finder(library.catalog(), Words(), UsableFonts(Installed()))
        return Browser(finder, "", None).notice()

    library = Library(shutil.copytree(studio.library.home, tmp_path / "library"))
    assert notice() == "1 installed font is not in your library: run “fonttag scan”."
    # As in a sandbox, the library knows the file under another path.
    library.scan(shutil.copytree(studio.root / "unscanned", tmp_path / "copies"))
    assert notice() == ""


def test_a_half_typed_word_is_finished(finder):
    assert names(look(Browser(finder, "", None), "pick-na"))[0] == "Plain Condensed"
    assert finder.complete("not blackl") == "not blackletter"
    assert finder.complete("black") == "black"


def test_an_unknown_word_is_named_and_the_results_stay(finder):
    browser = Browser(finder, "", None)
    before = look(browser, "trio")
    after = look(browser, "trio qzxv")
    assert after.problem
    assert "qzxv" in after.message
    assert names(after) == names(before) != []


def test_a_chip_adds_and_removes_its_word(finder):
    browser = Browser(finder, "", None)
    browser.look()
    chip(browser, "serif").toggle()
    assert browser.words == "serif "
    look(browser, "Serif, not bold, -wide name:Plain")
    assert chip(browser, "serif").on
    assert not any(each.on for each in browser.chips() if each.label in ("bold", "wide"))
    chip(browser, "serif").toggle()
    assert browser.words == "not bold, -wide name:Plain "


def test_fonts_that_lack_a_letter_are_left_out_but_signs_do_not_count(finder):
    assert names(look(Browser(finder, "ABC → 🙂", None), "pick-few"))[0] == "Few Letters Regular"
    assert "Few Letters Regular" not in names(look(Browser(finder, "XYZ", None), "pick-few"))


def test_the_shortlist_outlives_the_query(finder):
    browser = Browser(finder, "", None)
    for words in ("pick-flex", "pick-bold", "pick-odd", "pick-bold"):
        browser.star(look(browser, words).choices[0])
    chip(browser, "★ 2").toggle()
    assert names(browser.look()) == ["Flex Demi", "Bob's Black 3 Regular"]
    assert names(look(browser, "pick-plain"))[0] == "Plain Regular"


def test_the_form_needs_words_or_a_selection(finder):
    with pytest.raises(UsageError, match="Describe"):
        Browser(finder, "", None).match(" ", 1)


@pytest.mark.parametrize("tag", ["pick-absent", "pick-private", "pick-shadow"])
def test_the_form_applies_nothing_when_inkscape_cannot_use_the_match(finder, tag):
    with pytest.raises(FonttagError, match=tag):
        Browser(finder, "", None).match(tag, 1)
