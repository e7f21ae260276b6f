"""PDFs and SVGs."""

import base64
import gzip
import io

import pytest
import typst
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont
from pypdf import PdfWriter

from fonttag import PictureError
from fonttag.identify import documents
from picturemaker import FONTS, URW, lettered, saved


def typeset(source):
    return typst.compile(source.encode(), font_paths=[str(URW)], ignore_system_fonts=True)


def pdf(commands, *fonts, pages=1):
    """PDFium finds the objects without a table of their places."""
    names = "".join(f"/F{number} {font}" for number, font in enumerate(fonts))
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[{"3 0 R " * pages}]/Count {pages}>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 400 200]/Contents 4 0 R
/Resources<</Font<<{names}>>>>>> endobj
4 0 obj <</Length {len(commands)}>> stream
{commands}
endstream endobj
5 0 obj <</Length 24>> stream
600 0 d0 0 0 500 700 re f
endstream endobj
trailer <</Root 1 0 R/Size 6>>
startxref
0
%%EOF""".encode()


def unembedded(name):
    return f"<</Type/Font/Subtype/Type1/BaseFont/{name}>>"


def summary(found):
    return [
        (r.name, r.pages, r.in_library, r.matches[0].family if r.matches else None)
        for r in found.regions
    ]


REPORT = """#text(font: "URW Gothic", 30pt)[Harbour market]

#text(font: "P052")[Bread and coffee on the quay]
#pagebreak()
#text(font: "P052")[Boats come in at eight]

#block(fill: navy, inset: 9pt, text(font: "Nimbus Roman", weight: 700, fill: white)[Grand journey])
"""


def test_a_pdf_names_its_fonts_page_by_page(scanned):
    found = scanned.identify(typeset(REPORT))
    assert summary(found) == [
        ("URWGothic-Book", (1,), True, "URW Gothic"),
        ("P052-Roman", (1, 2), True, "P052"),
        ("NimbusRoman-Bold", (2,), False, "Nimbus Roman"),
    ]
    assert [region.lettering is not None for region in found.regions] == [False, False, True]
    assert found.regions[0].box == pytest.approx((73, 71, 225, 23), abs=4)


def test_the_text_chooses_a_pdfs_font(scanned):
    assert scanned.identify(typeset(REPORT), text="boats come").regions[0].name == "P052-Roman"


def test_the_command_says_which_fonts_the_library_has(command, tmp_path):
    (path := tmp_path / "report").write_bytes(typeset(REPORT))
    shown = command("identify", path, "--sheet", tmp_path / "s.png").out
    assert "report: P052-Roman, pages 1-2\nIt is in the library." in shown
    assert "report: NimbusRoman-Bold, page 2\nIt is not in the library." in shown
    assert "no pixels to crop" in command("identify", path, "--crop", "0,0,9,9").err


def test_fonts_that_are_not_embedded_get_stand_ins(scanned):
    commands = "BT /F0 20 Tf 9 99 Td (One) Tj /F1 12 Tf (two) Tj 3 Tr /F2 30 Tf (unseen) Tj ET"
    found = scanned.identify(pdf(commands, *map(unembedded, ["ArialMT", "Zork", "GlyphLessFont"])))
    assert summary(found) == [("ArialMT", (1,), False, "Nimbus Sans"), ("Zork", (1,), False, None)]
    assert found.matches[0].why == "same metrics as Arial"


def test_a_browsers_type_3_font_is_named(scanned):
    font = """<</Type/Font/Subtype/Type3/FontBBox[0 0 600 700]/FontMatrix[.001 0 0 .001 0 0]
    /CharProcs<</a 5 0 R>>/Encoding<</Differences[97/a]>>/FirstChar 97/LastChar 97/Widths[600]
    /FontDescriptor<</Type/FontDescriptor/FontName/BAAAAA+C059-Roman>>>>"""
    found = scanned.identify(pdf("BT /F0 20 Tf 9 99 Td (aaa) Tj ET", font))
    assert summary(found) == [("C059-Roman", (1,), True, "C059")]


def test_a_scan_is_matched_by_its_looks(scanned, tmp_path):
    others = [lettered("Open daily from eight"), lettered(font="URW Gothic")]
    path = saved(lettered(), tmp_path / "a.pdf", append_images=others, save_all=True)
    found = scanned.identify(path)
    assert summary(found) == [(None, (1, 2), None, "P052"), (None, (3,), None, "URW Gothic")]
    assert found.regions[0].box == pytest.approx((60, 70, 310, 33), abs=6)


def svg(content, prologue=""):
    space = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{prologue}<svg {space} viewBox="0 0 640 300">{content}</svg>'.encode()


NAMED = svg("""<style>.a { font: italic bold 12px/2 "Zork Sans", serif } #b { font-family: Arial }
</style><g font-family="'URW Gothic', sans-serif"><text font-size="40">Harbour
<tspan id="b" font-size="30">market</tspan></text><text class="a">Open daily</text>
<text style="font-family: C059-Roman; font-weight: 500" class="a">Eight</text>
<text font-family="Unused"> </text></g>""")


@pytest.mark.parametrize(
    "content",
    [NAMED, gzip.compress(NAMED), NAMED.decode().encode("utf-16"), b"\xef\xbb\xbf" + NAMED],
    ids=["plain", "svgz", "utf-16", "marked"],
)
def test_an_svg_names_its_families(scanned, content):
    assert summary(scanned.identify(content)) == [
        ("URW Gothic", (), True, "URW Gothic"),
        ("Arial", (), False, "Nimbus Sans"),
        ("Zork Sans Bold Italic", (), False, None),
        ("C059-Roman", (), True, "C059"),
    ]


def test_outlined_text_is_matched_by_its_looks(scanned):
    glyphs, paths, left = TTFont(FONTS["C059"]).getGlyphSet(), "", 0
    for letter in "Harbour":
        glyphs[letter].draw(pen := SVGPathPen(glyphs))
        paths += f'<path transform="translate({left})" d="{pen.getCommands()}"/>'
        left += glyphs[letter].width
    found = scanned.identify(svg(f'<g transform="matrix(.1 0 0 -.1 50 200)">{paths}</g>'))
    assert summary(found) == [(None, (), None, "C059")]
    assert found.regions[0].box == pytest.approx((52, 126, 392, 76), abs=4)


def test_an_svg_shows_the_pictures_that_it_holds_and_no_others(scanned, tmp_path):
    def showing(link):
        return svg(f'<image width="640" height="300" xlink:href="{link}"/>')

    def held(kind, content):
        return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"

    path = saved(lettered(), tmp_path / "a.png")
    assert scanned.identify(showing(held("png", path.read_bytes()))).matches[0].family == "P052"
    for link in (path, path.as_uri(), held("svg+xml", showing(path))):
        with pytest.raises(PictureError, match="found no text"):
            scanned.identify(showing(link))


def test_an_svg_cannot_read_a_file(scanned, tmp_path):
    (secret := tmp_path / "secret").write_text("text { font-family: Secret }")
    entity = f'<!DOCTYPE svg [<!ENTITY a SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(PictureError, match="no well-formed SVG"):
        scanned.identify(svg("<style>&a;</style><text>One</text>", entity))


def locked():
    writer, file = PdfWriter(), io.BytesIO()
    writer.add_blank_page(9, 9)
    writer.encrypt("secret")
    writer.write(file)
    return file.getvalue()


def multiplying():
    entities = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(10))
    return svg("<text>&a10;</text>", f'<!DOCTYPE svg [<!ENTITY a0 "ha">{entities}]>')


BAD = {
    "it is a damaged PDF": lambda: b"%PDF-1.4 and no more",
    "it needs a password": locked,
    "more than 2,000 pages": lambda: pdf("", pages=2001),
    "found no text": lambda: pdf("9 9 99 99 re f"),
    "it is XML, but no SVG": lambda: b"<html/>",
    "no well-formed SVG": multiplying,
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_document_is_refused_with_the_cause(scanned, cause):
    with pytest.raises(PictureError, match=cause):
        scanned.identify(BAD[cause]())


def test_a_document_that_takes_too_long_is_stopped(scanned, monkeypatch):
    monkeypatch.setattr(documents, "CPU_SECONDS", 0.5)
    blurs = '<feTurbulence baseFrequency=".1" numOctaves="9"/>' * 200
    with pytest.raises(PictureError, match=r"more than 0\.5 seconds"):
        scanned.identify(
            svg(f'<filter id="f">{blurs}</filter><path d="M0 0H640V300" filter="url(#f)"/>')
        )
