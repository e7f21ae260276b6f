"""Pictures of text, drawn by Pillow's FreeType and not by fonttag's renderer."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

URW = Path("/usr/share/fonts/opentype/urw-base35")
FONTS = {
    "C059": URW / "C059-Roman.otf",
    "Nimbus Mono PS": URW / "NimbusMonoPS-Regular.otf",
    "Nimbus Roman": URW / "NimbusRoman-Regular.otf",
    "Nimbus Sans": URW / "NimbusSans-Regular.otf",
    "P052": URW / "P052-Roman.otf",
    "URW Gothic": URW / "URWGothic-Book.otf",
}


def write(picture, text, font="P052", size=44, at=(60, 70), ink="black"):
    face = ImageFont.truetype(FONTS.get(font, font), size)
    ImageDraw.Draw(picture).multiline_text(at, text, ink, face, spacing=size // 3)
    return picture


def lettered(text="Harbour market", font="P052", paper="white", mode="RGB", **options):
    return write(Image.new(mode, (640, 300), paper), text, font, **options)


def saved(picture, path, **options):
    picture.save(path, **options)
    return path
