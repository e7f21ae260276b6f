"""Make pictures for `fonttag evaluate --pictures` that fonttag's own renderer did not draw.

    python benchmarks/screenshots.py CORPUS FOLDER

Chromium writes a phrase in each test family. FOLDER gets `screens.csv` and `screens-with-text.csv`;
`photos.csv` for copies that look photographed, and `sides.csv` for those taken from the side; and
`badges.csv` for the phrases set around a circle.
"""

import argparse
import csv
import html
import io
import random
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

from fonttag.training.corpus.corpus import read_corpus
from fonttag.training.identify.recipe import tuning_families

WORDS = """autumn harbour market garden coffee station winter bakery festival museum journey silver
kitchen mountain library orange theatre village weekend bicycle quartz jazz velvet open fresh
grand daily north river studio house light paper golden public special morning 1984 2026 37
""".split()  # noqa: SIM905
COLOURS = [
    ("#111", "#fff"),
    ("#333", "#f4f1ea"),
    ("#fff", "#1b1b1f"),
    ("#0b4f8a", "#e8f1fa"),
    ("#ffd76a", "#5a1a2b"),
]
CELL, BADGE, COLUMNS, ROWS = (900, 170), (520, 520), 2, 16


def make_case(family, chance):
    words = chance.sample(WORDS, chance.choice([1, 2, 2, 3]))
    text = chance.choice([str.capitalize, str.title, str.lower, str.upper])(" ".join(words))
    return family, text, chance.randint(20, 56), *chance.choice(COLOURS)


def font_face(name, family):
    return (
        f"<style>@font-face{{font-family:{name};src:url('{family.regular.resolve().as_uri()}');"
        "font-weight:1 1000;font-stretch:25% 200%}</style>"
    )


def take_screenshot(content, size):
    with tempfile.TemporaryDirectory() as folder:
        page, shot = Path(folder, "page.html"), Path(folder, "shot.png")
        page.write_text(f"<!doctype html>{content}")
        command = ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--hide-scrollbars"]
        command += ["--disable-background-networking", "--virtual-time-budget=9000"]
        command += [f"--window-size={size[0]},{size[1] + CELL[1]}"]  # its bars take some height
        command += [f"--user-data-dir={folder}", f"--screenshot={shot}", page.as_uri()]
        subprocess.run(command, check=True, capture_output=True)
        return Image.open(shot).convert("RGB").crop((0, 0, *size))


def as_line(_number, text, _size):
    return f"<span style='margin-left:40px'>{html.escape(text)}</span>"


def as_badge(number, text, size):
    """Between two rings, over the top or along the bottom in turn."""
    middle, over = BADGE[0] // 2, number % 2
    radius = min(size * max(len(text) / 4, 3), middle - 1.3 * size)
    baseline = radius - 0.35 * size * (1 if over else -1)
    start, turn = middle + (baseline if over else -baseline), f"A{baseline} {baseline} 0 0 {over}"
    path = f"M{middle} {start} {turn} {middle} {2 * middle - start} {turn} {middle} {start}"
    rings = "".join(
        f"<circle cx={middle} cy={middle} r={radius + side * size} />" for side in (-1, 1)
    )
    return (
        f"<svg width={BADGE[0]} height={BADGE[1]} style='display:block'>"
        f"<g fill=none stroke=currentColor stroke-width=3>{rings}</g>"
        f"<defs><path id=p{number} d='{path}' /></defs><text fill=currentColor text-anchor=middle>"
        f"<textPath href=#p{number} startOffset=50%>{html.escape(text)}</textPath></text></svg>"
    )


def take_screenshots(cases, lay_out, cell):
    width, height = cell
    cells = "".join(
        f"{font_face(f'f{n}', family)}"
        f"<div style='font:400 {size}px/{height}px f{n};color:{ink};background:{paper};"
        f"left:{n % COLUMNS * width}px;top:{n // COLUMNS * height}px'>"
        f"{lay_out(n, text, size)}</div>"
        for n, (family, text, size, ink, paper) in enumerate(cases)
    )
    style = (
        f"div{{position:absolute;width:{width}px;height:{height}px;"
        "white-space:nowrap;overflow:hidden}"
    )
    whole = take_screenshot(f"<style>{style}</style>{cells}", (width * COLUMNS, height * ROWS))
    corners = ((n % COLUMNS * width, n // COLUMNS * height) for n in range(len(cases)))
    return [whole.crop((x, y, x + width, y + height)) for x, y in corners]


def from_the_side(screen, chance):
    """A sign above or below the eye: its line slopes and tapers, and its stems stay upright."""
    slope, taper = chance.choice([-1, 1]) * chance.uniform(0.08, 0.3), chance.uniform(-3e-4, 3e-4)
    rise = abs(slope) * screen.width
    return screen.transform(
        (screen.width, screen.height + round(rise)),
        Image.Transform.PERSPECTIVE,
        (1.1, 0, 0, -slope, 1, -rise * (slope < 0), taper, 0),
        Image.Resampling.BICUBIC,
        fillcolor=screen.getpixel((0, 0)),
    )


def photograph(screen, chance):
    """Tilted, in perspective, unevenly lit, on a grainy ground, blurred, noisy and compressed."""
    numbers, paper = np.random.default_rng(chance.getrandbits(32)), screen.getpixel((0, 0))
    width, height = screen.size
    corners = np.array([0, 0, 0, height, width, height, width, 0]) + numbers.uniform(-12, 12, 8)
    bicubic = Image.Resampling.BICUBIC
    picture = screen.transform(
        screen.size, Image.Transform.QUAD, list(corners), bicubic, fillcolor=paper
    )
    picture = picture.rotate(chance.uniform(-6, 6), bicubic, expand=True, fillcolor=paper)
    picture = picture.filter(ImageFilter.GaussianBlur(chance.uniform(0.4, 1.1)))

    def field(columns, rows, spread):
        coarse = Image.fromarray(numbers.normal(0, spread, (rows, columns)).astype(np.float32))
        return np.asarray(coarse.resize(picture.size, bicubic))[..., None]

    pixels = (np.asarray(picture) * 0.75 + 30) * (1 + field(3, 2, 0.12)) + field(120, 30, 4)
    pixels += numbers.normal(0, chance.uniform(2, 8), pixels.shape)
    packed = io.BytesIO()
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(
        packed, "JPEG", quality=chance.randint(40, 80)
    )
    return packed.getvalue()


def write_pictures(families, folder, each, seed=0):
    chance, rows = random.Random(seed), []
    cases = [make_case(family, chance) for family in families for _ in range(each)]
    folder.mkdir(parents=True, exist_ok=True)
    for start in range(0, len(cases), COLUMNS * ROWS):
        page = cases[start : start + COLUMNS * ROWS]
        screens = take_screenshots(page, as_line, CELL)
        badges = take_screenshots(page, as_badge, BADGE)
        for (family, text, *_), screen, badge in zip(page, screens, badges, strict=True):
            screen.save(folder / f"{len(rows)}.png")
            badge.save(folder / f"{len(rows)}.badge.png")
            (folder / f"{len(rows)}.jpg").write_bytes(photograph(screen, chance))
            own = random.Random(len(rows))
            side = photograph(from_the_side(screen, own), own)
            (folder / f"{len(rows)}.side.jpg").write_bytes(side)
            rows.append((len(rows), family.name, text))
    for name, suffix, columns in (
        ("screens", "png", 2),
        ("screens-with-text", "png", 3),
        ("photos", "jpg", 2),
        ("sides", "side.jpg", 2),
        ("badges", "badge.png", 2),
    ):
        table = [("file", "family", "text"), *((f"{n}.{suffix}", *rest) for n, *rest in rows)]
        with (folder / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(row[:columns] for row in table)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--each", type=int, default=2, help="pictures of each family")
    parser.add_argument("--tuning", action="store_true", help="tuning families, not test ones")
    arguments = parser.parse_args()
    corpus = read_corpus(arguments.corpus)
    chosen = tuning_families(corpus) if arguments.tuning else corpus.testing
    write_pictures(chosen, arguments.folder, arguments.each)
