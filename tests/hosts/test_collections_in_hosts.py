"""A collection reaches the hosts apart from the tag of its name, and is kept current there."""


def test_a_collection_is_synced_and_followed(cli, home):
    folder = home / ".config/inkscape/fontcollections"
    cli("collection", "add", "Wedding", "Gamma", "Loose")
    assert cli("sync", "inkscape", "fontconfig").status == 0
    assert (folder / "fonttag collection wedding.txt").read_text() == "Gamma\n"
    assert (folder / "fonttag wedding.txt").read_text() == "Alpha\n"
    aliases = home / ".config/fontconfig/conf.d/60-fonttag.conf"
    assert "fonttag_collection_wedding" in aliases.read_text()
    cli("collection", "rename", "wedding", "A/B")
    assert [file.name for file in folder.glob("* collection *")] == ["fonttag collection a-b.txt"]
    cli("collection", "remove", "a/b")
    assert list(folder.glob("* collection *")) == []
