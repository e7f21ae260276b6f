"""A family's page, comparing, collections and identifying, in Chromium."""

import zipfile
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from fonttag import draw_sample, snippet

DROP = """async bytes => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "sign.png"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def section(page, name):
    return page.get_by_role("region", name=name)


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def ink(specimen):
    """The dark pixels of a specimen, once it is drawn."""
    expect(specimen).to_have_attribute("data-state", "font")
    return sum(Image.open(BytesIO(specimen.screenshot())).convert("L").histogram()[:128])


def test_a_family_shows_its_styles_facts_and_neighbours(page, visit, stocked):
    visit("#family?name=Alder&face=gone&text=aaaa")
    expect(section(page, "Styles").get_by_role("link")).to_have_text(["Regular", "Bold"])
    expect(section(page, "Glyphs")).to_contain_text("94 characters")
    expect(section(page, "About")).to_contain_text("alder-bold.ttf, alder.ttf")
    expect(section(page, "About")).to_contain_text("English")
    expect(section(page, "Similar").locator(".card")).to_have_count(3)
    plain = ink(lead := page.locator(".lead"))
    page.get_by_label("Stylistic set 1").check()
    assert ink(lead) > 1.9 * plain

    press(page, "Copy CSS")
    expect(page.locator("#messages")).to_have_text("Copied the CSS.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == snippet(stocked.family("Alder").regular, "css", stocked.catalog())


def test_an_axis_is_live_and_in_the_address(page, visit):
    visit("#family?name=Damson")
    regular = ink(title := page.locator(".title"))
    page.get_by_role("slider", name="Weight").fill("900")
    assert (black := ink(title)) > 1.5 * regular
    page.reload()
    assert ink(title) == black


def test_a_click_corrects_a_tag(page, visit, stocked):
    visit("#family?name=Alder")
    page.get_by_label("Another tag").fill("Bold")
    page.keyboard.press("Enter")
    expect(page.locator(".corrected")).to_have_count(2)
    assert [face.labels for face in stocked.show("Alder")] == [
        {"leafy": True, "bold": True},
        {"leafy": True},
    ]
    wrong = page.locator(".tags [aria-checked=true]:not(.corrected)", has_text="-sans").first
    tag = wrong.inner_text()
    wrong.click()
    expect(page.get_by_role("switch", name=tag)).not_to_be_checked()
    assert [face.labels[tag] for face in stocked.show("Alder")] == [False, False]
    page.get_by_role("switch", name=tag).click()
    expect(page.get_by_role("switch", name=tag)).to_be_checked()
    assert not any(tag in face.labels for face in stocked.show("Alder"))


def test_a_family_is_activated_and_deactivated(page, visit, home):
    visit("#family?name=Birch")
    press(page, "Activate")
    expect(page.get_by_role("button", name="Deactivate")).to_be_visible()
    assert [path.name for path in home.glob(".local/**/*.otf")] == ["birch.otf"]
    press(page, "Deactivate")
    expect(page.get_by_role("button", name="Activate", exact=True)).to_be_visible()
    assert not list(home.glob(".local/**/*.otf"))


def test_fonts_are_compared_and_paired(page, visit):
    visit("#library?text=Hello")
    for family in ("Cedar", "Alder"):
        (card := page.locator(".card", has_text=family)).hover()
        press(card, "Compare")
    page.get_by_role("link", name="Compare").click()
    expect(page.locator(".columns header a")).to_have_text(["Cedar", "Alder"])
    expect(page.locator(".columns article > div font-specimen")).to_have_text(["Hello", "Hello"])
    page.get_by_label("Style 2").select_option(label="Bold")
    press(page, "Heading over body")
    expect(page.get_by_label("Body").locator(":checked")).to_have_text("Alder Bold")
    press(page, "Swap")
    page.reload()
    expect(page.get_by_label("Heading").locator(":checked")).to_have_text("Alder Bold")
    expect(page.locator(".heading")).to_have_text("Hello")


def test_a_collection_is_made_ordered_renamed_and_exported(page, visit, stocked):
    stocked.collections.add("Taken")
    visit()
    (card := page.locator(".card", has_text="Alder")).hover()
    press(card, "Collect")
    page.get_by_label("A new collection").fill("Shop")
    page.keyboard.press("Enter")
    expect(page.locator("#messages")).to_have_text("Added Alder to Shop")
    for family in ("Birch", "Cedar"):
        (card := page.locator(".card", has_text=family)).hover()
        press(card, "Collect")
        page.get_by_role("dialog").get_by_role("button", name="Shop").click()
        expect(page.locator("#messages")).to_have_text(f"Added {family} to Shop")
    page.get_by_role("link", name="Shop").click()

    members, names = page.locator(".members li"), page.locator(".members header a")
    press(members.nth(1), "Move up")
    expect(names).to_have_text(["Birch", "Alder", "Cedar"])
    members.nth(2).drag_to(members.nth(0))
    expect(names).to_have_text(["Cedar", "Birch", "Alder"])
    press(members.nth(0), "Remove")
    expect(names).to_have_text(["Birch", "Alder"])
    page.get_by_label("Name").fill("taken")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("there is already a collection called")
    page.get_by_label("Name").fill("Bakery")
    page.keyboard.press("Enter")
    expect(page.locator(".choices bdi")).to_have_text(["Bakery", "Taken"])
    assert [member.name for member in stocked.collections.get("Bakery").members] == [
        "Birch",
        "Alder",
    ]

    with page.expect_download() as download:
        press(page, "Fonts as zip")
    assert download.value.suggested_filename == "Bakery.zip"
    files = {name.rpartition("/")[2] for name in zipfile.ZipFile(download.value.path()).namelist()}
    assert files == {"specimen.html", "alder.ttf", "alder-bold.ttf", "birch.otf"}
    expect(page.locator(".notes")).to_contain_text(
        "not known to allow passing the files on: Birch, Alder"
    )


def test_a_dropped_picture_is_identified_and_a_drag_chooses_its_lettering(
    page, visit, stocked, tmp_path
):
    picture = Image.new("L", (900, 500), 255)
    for top, font in ((60, "Alder Bold"), (330, "Birch")):
        ink = draw_sample(stocked.show(font)[0], "Hamburg fonts", 90, 800)
        picture.paste(Image.fromarray(255 - ink), (50, top))
    picture.save(path := tmp_path / "sign.png")
    visit()
    page.locator(".card").first.wait_for()
    page.evaluate(DROP, list(b"no picture"))
    expect(page.locator(".answers")).to_contain_text("is not a picture")

    page.evaluate(DROP, list(path.read_bytes()))
    page.locator(".answers .card").first.wait_for()
    frame = page.locator(".frame").bounding_box()
    for (top, bottom), family in (((0.55, 0.95), "Birch"), ((0.02, 0.45), "Alder")):
        page.mouse.move(frame["x"] + 2, frame["y"] + top * frame["height"])
        page.mouse.down()
        page.mouse.move(frame["x"] + frame["width"] + 20, frame["y"] + bottom * frame["height"])
        page.mouse.up()
        expect(page.locator(".answers section")).to_have_count(1)
        expect(page.locator(".answers .card header a").first).to_have_text(family)
