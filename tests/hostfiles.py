"""For each sync host: a user's own data in its format, and a reader that owes fonttag nothing."""

import json
import os
import plistlib
import shutil
import sqlite3
import sys
from contextlib import closing
from plistlib import UID
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import pytest

from systems import INKSCAPE_PROFILE, LINUX

FONTCONFIG = LINUX and shutil.which("fc-list")


def collection(name, families=(), children=()):
    return {
        "name": name,
        "comment": "Created : yesterday",
        "index": 0,
        "active": False,
        "families": list(families),
        "children": {child["name"]: child for child in children},
    }


class HostFiles:
    def __init__(self, home):
        self.home = home
        self.fonts = home / ".fonts"
        self.place = home / self.path
        self.place.parent.mkdir(parents=True, exist_ok=True)

    def snapshot(self):
        return self.place.read_bytes() if self.place.exists() else None

    def font(self, file):
        """The host's name for the font in a file."""
        return {"alpha.ttf": "Alpha", "beta.ttf": "Bêta & <Co>"}[file]


class FontManager(HostFiles):
    name, path = "font-manager", ".config/font-manager/Collections.json"
    mine = collection("Mine", ["Gamma"], [collection("wedding", ["Gamma"])])

    def seed(self):
        self.place.write_text(json.dumps({"entries": {"Mine": self.mine}}))

    def snapshot(self):
        return json.loads(self.place.read_bytes())

    def tagged(self, tag):
        children = self.snapshot()["entries"]["fonttag"]["children"]
        return children[tag]["families"] if tag in children else []

    def add(self, tag, file):
        content = self.snapshot()
        content["entries"]["fonttag"]["children"][tag]["families"].append(self.font(file))
        self.place.write_text(json.dumps(content))

    def tick(self, active, *tags):
        """None stands for the parent."""
        content = self.snapshot()
        parent = content["entries"]["fonttag"]
        for tag in tags:
            (parent["children"][tag] if tag else parent)["active"] = active
        self.place.write_text(json.dumps(content))


class Inkscape(HostFiles):
    name, path = "inkscape", f"{INKSCAPE_PROFILE}/fontcollections"

    def seed(self):
        self.place.mkdir()
        (self.place / "wedding.txt").write_text("Gamma\n")
        (self.place / "fonttag favourites.txt").write_text("Gamma\r\nAlpha")

    def snapshot(self):
        return {file.name: file.read_bytes() for file in self.place.iterdir()}

    def tagged(self, tag):
        return self.snapshot().get(f"fonttag {tag}.txt", b"").decode().splitlines()

    def add(self, tag, file):
        with (self.place / f"fonttag {tag}.txt").open("a", encoding="utf-8") as lines:
            print(self.font(file), file=lines)


class Fontconfig(HostFiles):
    name, path = "fontconfig", ".config/fontconfig/conf.d/60-fonttag.conf"

    def seed(self):
        (self.place.parent / "10-mine.conf").write_text("<fontconfig/>")

    def tagged(self, tag):
        families = f"alias[family='fonttag_{tag}']/prefer/family"
        return [family.text for family in ElementTree.parse(self.place).iterfind(families)]

    def add(self, tag, file):
        tree = ElementTree.parse(self.place)
        prefer = tree.find(f"alias[family='fonttag_{tag}']/prefer")
        ElementTree.SubElement(prefer, "family").text = self.font(file)
        tree.write(self.place)


class Database(HostFiles):
    def run(self, statement, *values):
        with closing(sqlite3.connect(self.place)) as database, database:
            return database.execute(statement, values).fetchall()


class Fontmatrix(Database):
    folder = {"win32": "fontmatrix", "darwin": "Library/Fontmatrix"}.get(sys.platform)
    name, path = "fontmatrix", f"{folder or '.Fontmatrix'}/Data.sql"

    def seed(self):
        self.run("CREATE TABLE fontmatrix_id (fontident CHAR(255), digitident INTEGER)")
        self.run("CREATE TABLE fontmatrix_tags (digitident INTEGER, tag CHAR(255))")
        for number, file in enumerate(sorted(self.fonts.iterdir()), 1):
            self.run("INSERT INTO fontmatrix_id VALUES (?, ?)", str(file), number)
            self.add("System Fonts", file.name)

    def snapshot(self):
        return self.run("SELECT * FROM fontmatrix_id NATURAL JOIN fontmatrix_tags")

    def font(self, file):
        return str(self.fonts / file)

    def tagged(self, tag):
        return [file for file, _, given in self.snapshot() if given == tag]

    def add(self, tag, file):
        row = "SELECT digitident, ? FROM fontmatrix_id WHERE fontident = ?"
        self.run(f"INSERT INTO fontmatrix_tags {row}", tag, self.font(file))


class Gimp(HostFiles):
    folder = {"win32": "AppData/Roaming", "darwin": "Library/Application Support"}.get(sys.platform)
    name, path = "gimp", f"{folder or '.config'}/GIMP/3.0/tags.xml"

    def seed(self, *identifiers):
        identifiers = identifiers or map(self.font, ["alpha.ttf", "beta.ttf"])
        fonts = "".join(
            f'\n  <resource identifier="{escape(each)}" checksum="(null)">\n  </resource>\n'
            for each in identifiers
        )
        self.place.write_text(
            "<?xml version='1.0' encoding='UTF-8'?>\n<tags>\n\n"
            '  <resource identifier="Alpha" checksum="a7f02530d3bc7484c8f9240cbe9c65b1">\n'
            f"    <tag>round</tag>\n  </resource>\n{fonts}</tags>\n",
            "utf-8",
            newline="",
        )

    def font(self, file):
        return f"external:{self.fonts / file}{os.sep * 2}{super().font(file)} Regular"

    def tagged(self, tag):
        resources = ElementTree.parse(self.place).getroot()
        return [each.get("identifier") for each in resources for at in each if at.text == tag]

    def add(self, tag, file):
        tree = ElementTree.parse(self.place)
        [font] = [each for each in tree.getroot() if each.get("identifier") == self.font(file)]
        ElementTree.SubElement(font, "tag").text = tag
        tree.write(self.place)


class Xattr(HostFiles):
    name, path = "xattr", ".fonts"

    def seed(self):
        try:
            os.setxattr(self.fonts / "alpha.ttf", "user.xdg.tags", b"Client A,urgent")
        except (AttributeError, OSError):
            pytest.skip("needs Linux's extended attributes")

    def snapshot(self):
        return {
            file.name: {name: os.getxattr(file, name).decode() for name in os.listxattr(file)}
            for file in self.fonts.iterdir()
        }

    def font(self, file):
        return file

    def tags(self, file):
        return list(filter(None, self.snapshot()[file].get("user.xdg.tags", "").split(",")))

    def tagged(self, tag):
        return [file for file in self.snapshot() for given in self.tags(file) if given == tag]

    def add(self, tag, file):
        os.setxattr(self.fonts / file, "user.xdg.tags", ",".join([*self.tags(file), tag]).encode())


class CharacterMap(Database):
    name = "character-map"
    path = "AppData/Local/Packages/58027.265370AB8DB33_fjemmk5ta3a5g/LocalCache/Collections.db"

    def seed(self):
        self.run("PRAGMA journal_mode = WAL")
        columns = "Id integer primary key autoincrement not null, Name varchar, Fonts varchar"
        self.run(f"CREATE TABLE Collections ({columns})")
        for name in "wedding", "fonttag favourites":
            self.run("INSERT INTO Collections (Name, Fonts) VALUES (?, ?)", name, "Gamma\aAlpha")

    def snapshot(self):
        return self.run("SELECT * FROM Collections")

    def tagged(self, tag):
        rows = self.run("SELECT Fonts FROM Collections WHERE Name = ?", f"fonttag {tag}")
        return [family for [fonts] in rows for family in fonts.split("\a")]

    def add(self, tag, file):
        update = "UPDATE Collections SET Fonts = Fonts || char(7) || ? WHERE Name = ?"
        self.run(update, self.font(file), f"fonttag {tag}")


class ByPostScriptName(HostFiles):
    def font(self, file):
        return {"alpha.ttf": "Alpha-Regular", "beta.ttf": "BtaCo-Regular"}[file]


class Typeface(ByPostScriptName):
    name, path = "typeface", "fonttag.typeface-backup"

    def seed(self):
        tags = [{"tag": {"name": "wedding", "color": 2}, "fonts": ["Gamma"]}]
        self.place.write_text(json.dumps({"version": 3, "date": 1.5, "tags": tags}))

    def snapshot(self):
        return json.loads(self.place.read_bytes()) | {"date": None}

    def tagged(self, tag):
        tags = {each["tag"]["name"]: each["fonts"] for each in self.snapshot()["tags"]}
        return tags.get(f"fonttag/{tag}", [])

    def add(self, tag, file):
        content = self.snapshot()
        [entry] = [each for each in content["tags"] if each["tag"]["name"] == f"fonttag/{tag}"]
        entry["fonts"].append(self.font(file))
        self.place.write_text(json.dumps(content))


class FontBook(ByPostScriptName):
    name, path = "font-book", "Library/FontCollections"

    def seed(self):
        self.place.mkdir()
        (self.place / "wedding.collection").write_bytes(b"the user's")

    def snapshot(self):
        return {file.name: file.read_bytes() for file in self.place.iterdir()}

    def unarchived(self, tag):
        """The collection as plain values. A descriptor is the dictionary of its attributes."""
        archive = plistlib.loads(self.snapshot()[f"fonttag {tag}.collection"])
        objects = archive["$objects"]
        assert (archive["$archiver"], objects[0]) == ("NSKeyedArchiver", "$null")

        def plain(uid):
            if not isinstance(value := objects[uid.data], dict):
                return value
            classes = objects[value["$class"].data]["$classes"]
            if "NSFontDescriptor" in classes:
                return plain(value["NSFontDescriptorAttributes"])
            members = list(map(plain, value["NS.objects"]))
            if "NSArray" in classes:
                return members
            return dict(zip(map(plain, value["NS.keys"]), members, strict=True))

        return plain(archive["$top"]["NSFontCollectionDictionary"])

    def tagged(self, tag):
        if f"fonttag {tag}.collection" not in self.snapshot():
            return []
        descriptors = self.unarchived(tag)["NSFontCollectionFontDescriptors"]
        return [each.get("NSFontNameAttribute", each) for each in descriptors]

    def add(self, tag, file):
        self.add_descriptor(tag, "NSFontNameAttribute", self.font(file))

    def add_descriptor(self, tag, attribute, value):
        path = self.place / f"fonttag {tag}.collection"
        archive = plistlib.loads(path.read_bytes())
        objects, at = archive["$objects"], len(archive["$objects"])
        parts = [each for each in objects if isinstance(each, dict)]
        [array] = [each for each in parts if each.keys() == {"$class", "NS.objects"}]
        array["NS.objects"].append(UID(at))
        objects += [
            {"$class": UID(at + 1), "NSFontDescriptorAttributes": UID(at + 2), "Options": 1 << 31},
            {"$classname": "NSFontDescriptor", "$classes": ["NSFontDescriptor", "NSObject"]},
            {"$class": UID(at + 3), "NS.keys": [UID(at + 4)], "NS.objects": [UID(at + 5)]},
            {"$classname": "NSDictionary", "$classes": ["NSDictionary", "NSObject"]},
            *(attribute, value),
        ]
        path.write_bytes(plistlib.dumps(archive, fmt=plistlib.FMT_BINARY))


ALL = [FontManager, Inkscape, Fontconfig, Fontmatrix, Gimp, Xattr, FontBook, Typeface, CharacterMap]
