"""Who made a font, on what terms, and what else it is called."""

import sqlite3
from contextlib import closing

import pytest

from fontmaker import build_font, make_font, save
from fonttag import Library, Licence, UsageError
from fonttag.faces.licences import read_licence
from fonttag.storage.schema import MIGRATIONS

pytestmark = pytest.mark.usefixtures("quick")

OFL = "This Font Software is licensed under the SIL Open Font License, Version 1.1."
OFL_URL = "https://scripts.sil.org/OFL"
EULA = "You may use this font on five computers. Ask Acme for more."
FOUNDRY, DESIGNER, LICENCE, LICENCE_URL, CHINESE, JAPANESE = 8, 9, 13, 14, 0x804, 0x411


@pytest.mark.parametrize(
    ("text", "url", "notice", "name"),
    [
        (OFL, OFL_URL, "", "OFL"),
        ("", OFL_URL, "Copyright 2011 Ana", "OFL"),
        ("", "", f"Copyright 2012 Ana. {OFL}", "OFL"),
        ("OFL - Open Font License", "", "", "OFL"),
        ("Licensed under the Apache License, Version 2.0", "", "", "Apache"),
        ("Licensed under the GNU Lesser General Public License", "", "", "LGPL"),
        ("GPL - General Public License AND OFL - Open Font License", "", "", "OFL, GPL"),
        (
            "It is distributed under the terms of the GNU General Public License. If you embed"
            " unaltered portions of this font into a document, the document is not affected.",
            *("", "", "GPL"),
        ),
        ("", "", "(c) TUG. This work is released under the GUST Font License.", "GUST"),
        ("Public domain", "", "", "Public domain"),
        ("", "https://creativecommons.org/licenses/by-sa/4.0/", "", "CC-BY-SA"),
        # Each of these names an open licence, and is not under it.
        (EULA, OFL_URL, "", ""),
        ("", "https://creativecommons.org/licenses/by-nc/4.0/", "", ""),
        ("Creative Commons Attribution-NonCommercial 4.0", "", "", ""),
        ("This font is not licensed under the SIL Open Font License.", "", "", ""),
        ("Free for personal use under the Open Font License", "", "", ""),
        (f"{EULA} The Greek glyphs are licensed under the Apache License.", "", "", ""),
        (f"{EULA} These terms are based on the SIL Open Font License.", "", "", ""),
        (
            "Any other use is prohibited. For the layout logic: Permission is hereby granted, free"
            " of charge, to any person obtaining a copy of this software and associated files",
            *("", "", ""),
        ),
        ("", "", "(c) Acme. The ae is from cm-super, by Volovich, released under GPL.", ""),
        ("", "", "(c) Acme. The changes are in the public domain.", ""),
    ],
)
def test_a_licence_is_named_only_beyond_doubt(text, url, notice, name):
    licence = read_licence(text, url, notice)
    assert (licence.name, licence.open, licence.url) == (name, bool(name), url)
    assert licence.text == ("" if name else text or notice)


def test_a_long_licence_is_cut_and_a_bare_copyright_is_none():
    assert read_licence("word " * 10**5, "", "").text == "word " * 79 + "…"
    assert read_licence("", "", "Copyright Acme. All rights reserved.") == Licence()


@pytest.fixture
def shop(library, fonts):
    free = {DESIGNER: "Łucja Žák", FOUNDRY: "Open\r\nWorks", LICENCE: OFL, LICENCE_URL: OFL_URL}
    make_font(fonts / "free.ttf", "Free", names=free, version=2.5)
    paid = {DESIGNER: "Ann Open", FOUNDRY: "Acme Type", LICENCE: EULA}
    make_font(fonts / "paid.otf", "Paid", names=paid, embedding=0x4, narrow="1")
    make_font(fonts / "lesser.ttf", "Lesser", names={LICENCE: "LGPL"}, embedding=0xC, narrow="1")
    make_font(fonts / "locked.woff2", "Locked", embedding=0x2, characters="ABCDEFGHIJKLMNOP")
    make_font(fonts / "pixels.ttf", "Pixels", embedding=0x200, narrow="1")
    library.scan(fonts)


@pytest.mark.usefixtures("shop")
def test_the_facts_are_shown(cli):
    [free], [paid] = (cli("show", name, "--json").json for name in ("free", "paid"))
    facts = ("designer", "foundry", "version", "embedding", "tabular")
    assert [free[f] for f in facts] == ["Łucja Žák", "Open Works", "2.500", "installable", True]
    assert free["licence"] == {"name": "OFL", "text": "", "url": OFL_URL, "open": True}
    assert paid["licence"] == {"name": "", "text": EULA, "url": "", "open": None}
    for name, line in {
        "free": "licence OFL (open) embedding not restricted",
        "paid": f"licence the font says: {EULA} embedding to view and print",
        "locked": "licence not stated in the font embedding not allowed",
    }.items():
        assert line in " ".join(cli("show", name).out.split())


@pytest.mark.usefixtures("shop")
def test_facts_filter(passing):
    expected = {
        "licence:open": ["Free", "Lesser"],
        "-licence:open": ["Locked", "Paid", "Pixels"],
        "licence:ofl-1.1": ["Free"],
        "licence:Open Font License": ["Free"],
        "licence:gpl": [],
        "licence:five computers": ["Paid"],
        "designer:ZAK": ["Free"],
        "foundry:acme-type": ["Paid"],
        "by:open": ["Free", "Paid"],
        "embedding:yes": ["Free", "Lesser", "Paid"],
        "embedding:editable": ["Free", "Lesser"],
        "embedding:installable": ["Free"],
        "embedding:no": ["Locked", "Pixels"],
        "feature:tnum": ["Free"],
    }
    assert {fact: passing(fact) for fact in expected} == expected
    assert passing(licence="open", designer="žák") == ["Free"]


@pytest.mark.parametrize("fact", ["embedding:maybe", "style:fat", "weights:ten", "weights:0"])
def test_a_wrong_filter_lists_the_choices(passing, fact):
    with pytest.raises(UsageError, match=f"there is no {fact}; choose from"):
        passing(fact)


def test_a_family_is_found_by_each_of_its_names(library, fonts, passing):
    names = {(1, CHINESE): "梅花黑体", 16: "Plum Sans", (16, JAPANESE): "梅ゴシック"}
    make_font(fonts / "bold.ttf", "Plum Sans", "Bold", names=names, stem=140, weight_class=700)
    regular = build_font("Plum Sans", names=names)
    regular["name"].setName("우메", 1, 1, 3, 23)  # in the Mac's Korean encoding
    save(regular, fonts / "regular.ttf")
    make_font(fonts / "other.ttf", "Other", names={(1, CHINESE): "Plum Sans"})
    library.scan(fonts)
    both = ["Plum Sans Regular", "Plum Sans Bold"]
    expected = {
        "plum sans": both,
        "梅花黑体": both,
        "梅ｺﾞｼｯｸ": both,
        "梅花黑体 bold": both[1:],
        "우메": both[:1],
    }
    assert {name: [face.name for face in library.show(name)] for name in expected} == expected
    assert passing(name="梅花") == ["Plum Sans"]
    with pytest.raises(UsageError):
        library.show("梅花黑体 italic")


def test_a_library_of_the_first_format_reads_its_files_once_more(library, fonts, quick):
    make_font(fonts / "a.ttf", "Mine", names={DESIGNER: "Ann"})
    make_font(fonts / "b.ttf", "", stem=150)
    library.scan(fonts)
    library.label(fonts, add="kept")
    with closing(sqlite3.connect(":memory:")) as first:
        first.executescript(";".join(MIGRATIONS[0]))
        first.execute("ATTACH ? AS now", [str(path := library.home / "library.sqlite")])
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        for (table,) in first.execute(tables).fetchall():
            columns = ",".join(row[1] for row in first.execute(f"PRAGMA main.table_info({table})"))
            first.execute(f"INSERT INTO main.{table} SELECT {columns} FROM now.{table}")
        [application] = first.execute("PRAGMA now.application_id").fetchone()
        first.executescript(
            f"DETACH now; PRAGMA application_id={application}; PRAGMA user_version=1"
        )
        with closing(sqlite3.connect(path)) as file:
            first.backup(file)
    quick.clear()
    found = [(face.family, face.designer, face.labels) for face in Library().faces()]
    assert found == [("b", "", {"kept": True}), ("Mine", "Ann", {"kept": True})]
    assert (quick, Library().scan(fonts).added, [*library.home.glob("*damaged*")]) == ([], 0, [])
