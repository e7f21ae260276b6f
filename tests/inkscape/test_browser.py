"""What the dialog offers, without its widgets."""

import shutil

import pytest

from fontmaker import make_font
from fonttag import Catalog, FonttagError, Library, UsageError
from fonttag.search.parsing.words import Words
from fonttag.search.query import Query
from fonttag_inkscape.extension.browser import Browser
from fonttag_inkscape.extension.css import CssFont
from fonttag_inkscape.extension.finder import Finder
from fonttag_inkscape.extension.fontconfig import Installed
from fonttag_inkscape.extension.snapshot import CATALOG
from fonttag_inkscape.extension.usable import UsableFonts
from fonttag_inkscape.installing import extension_folder, install


@pytest.fixture
def finder(studio, studio_fonts, tmp_path):
    return finder_of(studio.library.catalog(), tmp_path)


def finder_of(catalog, folder):
    return Finder(catalog, Words(), UsableFonts(Installed()), folder)


@pytest.fixture
def own(studio, studio_fonts, home):
    """A library that may be changed, with the extension installed."""
    shutil.copytree(studio.library.home, home / "fonttag", ignore=shutil.ignore_patterns("ink*"))
    install(library := Library(), home / "profile")
    return library


@pytest.fixture
def open_dialog(own, home):
    folder = extension_folder(home / "profile")
    return lambda: Browser(finder_of(Catalog.load(folder / CATALOG), folder), "", None)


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
    assert finder.choices.recognise(css) == choice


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
        return Browser(finder_of(library.catalog(), tmp_path), "", None).notice()

    library = Library(shutil.copytree(studio.library.home, tmp_path / "library"))
    assert notice() == "1 installed font is not in your library: run “fonttag scan”."
    # As in a sandbox, the library knows the file under another path.
    library.scan(shutil.copytree(studio.root / "unscanned", tmp_path / "copies"))
    assert notice() == ""


def test_a_half_typed_word_is_finished(finder):
    assert names(look(Browser(finder, "", None), "pick-na"))[0] == "Plain Condensed"
    assert look(Browser(finder, "", None), "not blackl").message.endswith("not blackletter")


def test_an_unknown_word_is_named_and_the_results_stay(finder):
    browser = Browser(finder, "", None)
    before = look(browser, "trio")
    after = look(browser, "qzxv")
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


def star(browser, *queries):
    for words in queries:
        browser.star(look(browser, words).choices[0])


def test_the_shortlist_outlives_the_dialog_and_becomes_a_collection(open_dialog, own, cli, home):
    def shortlists():
        shown = cli("collection", "show", "Inkscape shortlist", "--json").json
        return [face["style"] for face in shown], [c.face.style for c in open_dialog().shortlist]

    star(open_dialog(), "pick-flex", "pick-bold")
    assert [choice.face.style for choice in open_dialog().shortlist] == ["Demi", "Bold Italic"]
    assert shortlists() == (["Demi", "Bold Italic"],) * 2
    star(open_dialog(), "pick-flex", "pick-narrow", "pick-wide", "pick-wide")
    own.collections.remove("Inkscape shortlist", "Plain Bold Italic")
    assert shortlists() == (["Condensed"],) * 2
    assert not list(extension_folder(home / "profile").glob("star*"))


def test_uninstalling_keeps_the_stars_and_passes_over_a_damaged_one(open_dialog, own, cli, home):
    (extension_folder(home / "profile") / "star-1.json").write_text('{"key":')
    star(open_dialog(), "pick-flex")
    assert cli("inkscape", "uninstall").status == 0
    assert [face.name for face in own.collections.faces("Inkscape shortlist")] == ["Flex Demi"]


def test_an_old_shortlist_is_placed_only_while_it_is_shown(open_dialog):
    star(open_dialog(), "pick-flex")
    browser = open_dialog()
    assert browser.to_place() == []
    chip(browser, "★ 1").toggle()
    assert [choice.face.name for choice in browser.to_place()] == ["Flex Demi"]


def test_a_search_keeps_to_a_collection(open_dialog, own):
    own.collections.add("Job", "Private", "Plain", "Broad")
    browser = open_dialog()
    browser.keep_to(*browser.collections)
    assert names(browser.look()) == ["Plain Regular", "Broad Regular"]
    assert names(look(browser, "trio"))[0] == "Plain Regular"
    assert "Bob's Black 3 Regular" not in names(browser.look())


def test_a_half_typed_name_finds_its_family_with_its_styles(finder):
    choice = look(Browser(finder, "", None), "Few Lett").choices[0]
    assert (choice.face.family, choice.styles) == ("Few Letters", "Regular")


def test_a_missing_font_opens_on_its_stand_ins(own, tmp_path):
    carlito = make_font(tmp_path / "more/c.ttf", "Carlito", width=777)
    make_font(tmp_path / "more/b.ttf", "Carlito", "Bold", width=777, stem=170, weight_class=700)
    own.scan(carlito.parent)
    own.label("Carlito", remove=["symbols", "barcode", "redaction"])
    finder = Finder(own.catalog(), Words(), UsableFonts(Installed([carlito.parent])), tmp_path)
    first = Browser(finder, "", CssFont("Calibri", 700)).look().choices[0]
    assert first.face.name == "Carlito Bold"
    assert "same metrics as Calibri" in first.why


def test_partners_are_those_of_the_command_line(studio, finder):
    browser = Browser(finder, "", None)
    browser.follow(look(browser, "pick-wide").choices[0], partners=True)
    view = browser.look()
    partners = studio.library.pair("Broad", within=[studio.root / "installed"])
    assert view.message.startswith(partners.title)
    assert (view.choices[0].face.name, view.choices[0].why) == (partners[0].name, partners[0].why)


def test_the_form_needs_words_or_a_selection(finder):
    with pytest.raises(UsageError, match="Describe"):
        Browser(finder, "", None).match(" ", 1)


@pytest.mark.parametrize("tag", ["pick-absent", "pick-private", "pick-shadow"])
def test_the_form_applies_nothing_when_inkscape_cannot_use_the_match(finder, tag):
    with pytest.raises(FonttagError, match=tag):
        Browser(finder, "", None).match(tag, 1)
