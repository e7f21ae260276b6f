"""Make pictures for `fonttag evaluate --pictures` that fonttag's own renderer did not draw.

    python benchmarks/screenshots.py CORPUS FOLDER

Chromium writes a phrase in each test family. FOLDER gets `screens.csv`, `screens-with-text.csv`
and `photos.csv`, the last for copies that look photographed.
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
CELL, COLUMNS, ROWS = (900, 170), 2, 16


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


def take_screenshots(cases):
    cells = "".join(
        f"{font_face(f'f{n}', family)}"
        f"<div style='font:400 {size}px/{CELL[1]}px f{n};color:{ink};background:{paper};"
        f"left:{n % COLUMNS * CELL[0]}px;top:{n // COLUMNS * CELL[1]}px'>{html.escape(text)}</div>"
        for n, (family, text, size, ink, paper) in enumerate(cases)
    )
    style = (
        f"div{{position:absolute;width:{CELL[0]}px;height:{CELL[1]}px;text-indent:40px;"
        "white-space:nowrap;overflow:hidden}"
    )
    whole = take_screenshot(f"<style>{style}</style>{cells}", (CELL[0] * COLUMNS, CELL[1] * ROWS))
    corners = ((n % COLUMNS * CELL[0], n // COLUMNS * CELL[1]) for n in range(len(cases)))
    return [whole.crop((x, y, x + CELL[0], y + CELL[1])) for x, y in corners]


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
        for (family, text, *_), screen in zip(page, take_screenshots(page), strict=True):
            screen.save(folder / f"{len(rows)}.png")
            (folder / f"{len(rows)}.jpg").write_bytes(photograph(screen, chance))
            rows.append((len(rows), family.name, text))
    for name, suffix, columns in (
        ("screens", "png", 2),
        ("screens-with-text", "png", 3),
        ("photos", "jpg", 2),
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
