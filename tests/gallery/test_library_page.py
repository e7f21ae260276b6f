"""The opening view, in Chromium."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from fontmaker import build_font, make_font, save

ALL = ["Alder", "Birch", "Cedar", "Damson"]
TEXT_WIDTH = """specimen => {
  const range = new Range();
  range.selectNodeContents(specimen);
  return Math.round(range.getBoundingClientRect().width);
}"""


def names(page):
    return page.locator(".card header a")


def drawn(page, family, state="font"):
    return page.locator(".card", has_text=family).locator(f"font-specimen[data-state={state}]")


def bitmap_font(path):
    glyph = (
        "STARTCHAR c{0}\nENCODING {0}\nSWIDTH 500 0\nDWIDTH 8 0\nBBX 8 4 0 0\nBITMAP\n{1}ENDCHAR\n"
    )
    glyphs = [glyph.format(code, f"FF\n{code:02X}\n81\nFF\n") for code in range(33, 127)]
    path.write_text(
        "STARTFONT 2.1\nFONT dots\nSIZE 8 75 75\nFONTBOUNDINGBOX 8 8 0 0\nSTARTPROPERTIES 4\n"
        'FAMILY_NAME "Dots"\nPIXEL_SIZE 8\nCHARSET_REGISTRY "ISO10646"\nCHARSET_ENCODING "1"\n'
        f"ENDPROPERTIES\nCHARS {len(glyphs)}\n{''.join(glyphs)}ENDFONT\n"
    )


def test_each_family_is_shown_in_its_own_font_and_in_no_other(page, visit, stocked, fonts):
    save([build_font("Elm", width=300), build_font("Fir", width=900)], fonts / "both.ttc")
    refused = build_font("Gorse")
    del refused["OS/2"]  # Chromium insists on this table
    save(refused, fonts / "gorse.ttf")
    bitmap_font(fonts / "dots.bdf")
    stocked.scan(fonts)
    visit("#library?order=name&size=20")
    page.get_by_label("Your text").fill("abcdő")

    expect(names(page)).to_have_text([*ALL, "Dots", "Elm", "Fir", "Gorse"])
    box = 11  # stands for the ő, which every system font has
    for family, width in {
        "Alder": 48 + box,
        "Birch": 32 + box,
        "Cedar": 80,
        "Fir": 72 + box,
    }.items():
        expect(drawn(page, family)).to_have_text("abcdő")
        assert drawn(page, family).evaluate(TEXT_WIDTH) == width
    expect(page.locator(".card", has_text="Alder")).to_contain_text("Lacks “ő”")
    for family in ("Dots", "Gorse"):
        expect(drawn(page, family, "picture").get_by_role("img", name="abcdő")).to_be_visible()


def test_typing_and_filters_narrow_the_library(page, visit):
    visit("#library?order=name")
    expect(names(page)).to_have_text(ALL)
    page.keyboard.type("monosp")
    expect(page.locator(".reading")).to_have_text("read as monospace")
    page.keyboard.type("ace not monospace")
    expect(page.locator(".problem")).to_contain_text("contradicts")
    page.get_by_label("Search").fill("bir")
    expect(names(page)).to_have_text(["Birch"])
    page.get_by_label("Search").clear()

    leafy = page.locator(".facet", has_text="leafy")
    expect(leafy.locator(".count")).to_have_text("2")
    leafy.click()
    expect(names(page)).to_have_text(["Alder", "Cedar"])
    page.get_by_label("Width to").fill("7")
    expect(names(page)).to_have_text(["Alder"])
    page.go_back()
    expect(names(page)).to_have_text(["Alder", "Cedar"])
    page.get_by_label("Language").select_option("Hungarian")
    expect(names(page)).to_have_text(["Cedar"])


def test_a_bookmark_works_after_a_restart(page, visit, gallery):
    visit("#library?order=name")
    page.get_by_label("Search").fill("ced")
    page.get_by_label("Your text").fill("Hello")
    page.get_by_label("Size").fill("50")
    bookmark, key = page.url, urlsplit(gallery.address).path.strip("/")
    assert key not in gallery.stop()
    expect(page.locator("#activity")).to_contain_text("fonttag is not running")

    page.evaluate("localStorage.clear()")
    page.goto("about:blank")
    gallery.start(urlsplit(bookmark).port)
    page.goto(bookmark)
    expect(names(page)).to_have_text(["Cedar"])
    expect(drawn(page, "Cedar")).to_have_text("Hello")
    assert drawn(page, "Cedar").evaluate(TEXT_WIDTH) == 5 * 40


def test_the_keyboard_alone_reaches_a_family_at_half_a_screen(page, visit):
    page.set_viewport_size({"width": 680, "height": 800})
    visit("#library?order=name")
    expect(names(page)).to_have_text(ALL)
    for key in ("ArrowDown", "ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", level=1)).to_have_text("Damson")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.keyboard.press("/")
    expect(page.get_by_label("Search")).to_be_focused()


def test_only_the_cards_in_view_exist_and_back_finds_the_place(page, visit, stocked, fonts):
    save([build_font(f"Yew {number:02}") for number in range(60)], fonts / "yews.ttc")
    stocked.scan(fonts)
    visit("#library?order=name&rows=1")
    expect(page.locator(".total")).to_have_text("64 families")
    expect(drawn(page, "Alder")).to_be_visible()
    assert page.evaluate("document.fonts.size") < 15
    page.mouse.wheel(0, 100_000)
    expect(drawn(page, "Yew 59")).to_be_visible()
    assert names(page).count() < 12
    names(page).last.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Yew 59")
    page.go_back()
    expect(drawn(page, "Yew 59")).to_be_in_viewport()


def test_names_from_fonts_stay_text(page, visit, stocked, fonts):
    name = '<img src=x onerror="alert(1)">&amp; #?'
    stocked.scan(make_font(fonts / "odd.ttf", name, "</a><b>"))
    visit()
    page.get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(page.locator(".style-list a")).to_have_text("</a><b>")
    expect(page.locator("img, b")).to_have_count(0)


def test_an_empty_library_says_what_to_do_and_a_first_scan_shows_progress(page, gallery, fonts):
    page.goto(gallery.start())
    expect(page.get_by_role("heading")).to_have_text("No fonts yet")
    folder = page.get_by_role("textbox")
    folder.fill(str(fonts / "nowhere"))
    folder.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("nowhere does not exist")
    expect(folder).to_have_value(str(fonts / "nowhere"))

    make_font(fonts / "alder.ttf", "Alder")
    folder.fill(str(fonts))
    folder.press("Enter")
    expect(page.get_by_role("progressbar")).to_be_visible()
    drawn(page, "Alder").wait_for()
