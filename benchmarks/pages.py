"""How well `identify` names every font of a whole page. Chromium makes the pages.

    python benchmarks/pages.py CORPUS FOLDER

A page has three to five families, from 14 px body text to headlines, among icons, charts, rules,
buttons and textures. Pages that FOLDER has are kept. The library holds the whole corpus.
"""

import argparse
import json
import random
from collections import defaultdict
from pathlib import Path

import numpy as np
from screenshots import COLOURS, WORDS, font_face, take_screenshot

from fonttag import Library, PictureError
from fonttag.training.corpus.corpus import POSITIVE, read_corpus
from fonttag.training.identify.recipe import tuning_families

SCREENS = [(1280, 800), (1920, 1080), (1440, 4000), (3840, 2160), (1920, 1080), (3840, 10_000)]
ROLES = {  # sizes in px, words, lines
    "headline": ((48, 120), 2, 1),
    "body": ((14, 18), 160, 5),
    "heading": ((24, 40), 3, 1),
    "quote": ((18, 26), 60, 2),
    "button": ((16, 22), 2, 1),
}
FOR_READING = ("body", "quote")
SMALL_WORDS = "the of and to in is for with on that by at from it as we our you".split()  # noqa: SIM905
COLUMN, PADDING = 1280, 40


def phrase(role, chance):
    count = ROLES[role][1]
    if role not in FOR_READING:
        case = chance.choice([str.capitalize, str.title, str.upper])
        return case(" ".join(chance.sample(WORDS, count)))
    sentences = (chance.choices(WORDS + 2 * SMALL_WORDS, k=10) for _ in range(count // 10))
    return " ".join(" ".join(words).capitalize() + "." for words in sentences)


def ornament(chance):
    """A row of icons, a chart or a texture, 1200 × 90 px."""

    def points(left):
        return " ".join(f"{left + chance.randint(0, 40)},{chance.randint(20, 60)}" for _ in "12345")

    icons = "".join(
        chance.choice(
            [
                f"<polygon points='{points(x)}'/>",
                f"<circle cx='{x + 20}' cy='40' r='18' fill='none' stroke-width='4'/>",
                f"<rect x='{x}' y='22' width='36' height='36' rx='8'/>",
                f"<path d='M{x} 26h36m-36 14h36m-36 14h36' stroke-width='4'/>",
            ]
        )
        for x in range(0, 400, chance.choice([56, 72]))
    )
    bars = "".join(
        f"<rect x='{x}' y='{chance.randint(0, 60)}' width='14' height='90'/>"
        for x in range(0, 400, 22)
    )
    texture = (
        f"<filter id='t{(seed := chance.randrange(9999))}'><feTurbulence seed='{seed}' "
        f"baseFrequency='{chance.uniform(0.01, 0.1)}' numOctaves='4'/></filter>"
        f"<rect width='700' height='90' filter='url(#t{seed})'/>"
    )
    drawing = chance.choice([icons, bars, texture])
    return f"<svg width=1200 height=90 fill=currentColor stroke=currentColor>{drawing}</svg>"


def make_page(families, size, chance):
    """The page's HTML, and each family with its role and its boxes."""
    readable = [family for family in families if family.scores.get("text", 0) >= POSITIVE]
    cast = {}
    for role in list(ROLES)[: chance.randint(3, 5)]:
        pool = [
            f for f in (readable if role in FOR_READING else families) if f not in cast.values()
        ]
        cast[role] = chance.choice(pool)
    pixels = {role: chance.randint(*ROLES[role][0]) for role in cast}
    parts, boxes = [font_face(role, family) for role, family in cast.items()], defaultdict(list)

    def place(x, y, width, height, style, content=""):
        parts.append(
            f"<div style='position:absolute;overflow:hidden;left:{x}px;top:{y}px;width:{width}px;"
            f"height:{height}px;{style}'>{content}</div>"
        )

    for left in range(0, size[0] - COLUMN + 1, COLUMN):
        for top in range(0, size[1] - 799, 800):
            ink, paper = chance.choice(COLOURS)
            place(left, top, size[0], size[1], f"background:{paper};border-top:1px solid {ink}")
            x, y = left + PADDING, top + PADDING
            for role in (role for role in cast if role != "headline" or not (left or top)):
                leading = round(pixels[role] * chance.uniform(1.3, 1.6))
                style = f"color:{ink};font:400 {pixels[role]}px/{leading}px {role};"
                width, height = chance.choice([600, 900, 1200]), leading * ROLES[role][2]
                if role not in FOR_READING:
                    width, style = 1200, style + "white-space:nowrap;"
                if role == "button":
                    width = 360
                    style += f"color:{paper};background:{ink};border-radius:8px;text-align:center"
                place(x, y, width, height, style, phrase(role, chance))
                boxes[role].append((x, y, width, height))
                y += height + 24
            place(x, y, 1200, 90, f"color:{ink}", ornament(chance))
    return "".join(parts), [(cast[role].name, role, boxes[role]) for role in cast]


def write_pages(families, folder, count):
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        if not (truth := folder / f"{number}.json").exists():
            size = SCREENS[number % len(SCREENS)]
            page, fonts = make_page(families, size, random.Random(number))
            take_screenshot(page, size).save(truth.with_suffix(".png"), compress_level=1)
            truth.write_text(json.dumps(fonts))


def lies_in(region, boxes):
    x, y = region.box[0] + region.box[2] / 2, region.box[1] + region.box[3] / 2
    return any(left <= x < left + w and top <= y < top + h for left, top, w, h in boxes)


def score_pages(library, corpus, folder, count):
    """A font's region is the first whose middle lies in its text. With none, it is missed."""
    name_of = {path.resolve(): family.name for family in corpus.families for path in family.files}
    hits = defaultdict(list)
    for number in range(count):
        fonts = json.loads((folder / f"{number}.json").read_text())
        try:
            regions = library.identify(folder / f"{number}.png").regions
        except PictureError:
            regions = ()
        for family, role, boxes in fonts:
            own = [region for region in regions if lies_in(region, boxes)]
            names = [name_of[match.path] for region in own[:1] for match in region.matches]
            hits["font has a region"].append(bool(own))
            hits["font has several regions"].append(len(own) > 1)
            hits["font is first"].append(family in names[:1])
            hits["font is in five"].append(family in names)
            hits[f"font is in five: {role}"].append(family in names)
        text = [box for *_, boxes in fonts for box in boxes]
        hits["region is not text"] += [not lies_in(region, text) for region in regions]
    for name, each in sorted(hits.items()):
        print(f"{name}: {np.mean(each):.1%} of {len(each)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int, default=30)
    parser.add_argument("--tuning", action="store_true", help="tuning families, not test ones")
    parser.add_argument("--home", type=Path, help="the library's folder; FOLDER/library by default")
    parser.add_argument("--model", type=Path, help="a tag model that has not seen the families")
    arguments = parser.parse_args()
    corpus = read_corpus(arguments.corpus)
    chosen = tuning_families(corpus) if arguments.tuning else corpus.testing
    write_pages(chosen, arguments.folder, arguments.pages)
    library = Library(arguments.home or arguments.folder / "library", arguments.model)
    library.scan(path for family in corpus.families for path in family.files)
    score_pages(library, corpus, arguments.folder, arguments.pages)
