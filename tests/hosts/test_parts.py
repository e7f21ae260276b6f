"""Keeping a host current looks at a part of it, and must end where a whole sync would."""

import os
import shutil
from pathlib import Path

import pytest

import hostfiles
from fontmaker import make_font
from fonttag import Library
from fonttag_fontmanager import syncing
from fonttag_fontmanager.hosts import built_in
from fonttag_fontmanager.listing import Part
from fonttag_fontmanager.scope import Scope


@pytest.fixture
def hosts(home, every_system):
    hosts = [kind(home) for kind in hostfiles.ALL]
    for host in hosts:
        host.seed()
    return hosts


@pytest.fixture
def parts(monkeypatch):
    """The last part that each host was asked to read."""
    asked = {}
    for kind in map(type, built_in()):

        def read(host, place, request, read=kind.read):
            asked[host.name] = request.part
            return read(host, place, request)

        monkeypatch.setattr(kind, "read", read)
    return asked


def sync(hosts, **options):
    results = list(syncing.sync(Library(), [host.name for host in hosts], **options))
    assert [result.error for result in results] == [None] * len(hosts)


def changes(library, home):
    """Makes one change after another. Each of them keeps the hosts current."""
    beta, own = home / ".fonts/beta.ttf", library.show("Alpha Regular")[0].own_tags
    yield library.label(beta, add="wedding,save-the-date")
    yield library.label("Alpha Black", add="wedding")
    yield library.label("Alpha Regular", remove=own)  # the family keeps those of its other face
    yield library.label(beta, add="symbols")  # which takes its other tags away
    yield library.label(beta, reset="symbols,wedding")
    yield library.label("Gamma Bold", add=library.show("Gamma Bold")[0].own_tags)  # order alone
    yield library.label("Gamma", add=[f"client-{number}" for number in range(25)])
    yield library.label("Gamma", reset=[f"client-{number}" for number in range(25)])
    yield library.collections.add("Menu", "Gamma", "Alpha")
    yield library.collections.rename("Menu", "Card")
    make_font(home / ".fonts/delta.ttf", "Delta", stem=150)
    yield library.scan()
    (home / ".fonts/delta.ttf").unlink()
    yield library.scan()


def test_partial_and_whole_syncs_give_the_same_files(hosts, home, parts, monkeypatch, tmp_path):
    def history():
        sync(hosts)
        for host in hosts:
            host.add("wedding", "beta.ttf")  # the user's
        sync(hosts)
        parts.clear()
        states = [[host.snapshot() for host in hosts] for _ in changes(Library(), home)]
        narrow = {name for name in parts if parts[name] != Part()}
        sync(hosts, remove=True)
        return [*states, [host.snapshot() for host in hosts]], narrow

    original = shutil.copytree(home, tmp_path / "original")
    partial, narrow = history()
    assert narrow == {host.name for host in hosts}

    shutil.rmtree(home)
    shutil.copytree(original, home)
    survey = Scope.survey
    monkeypatch.setattr(Scope, "survey", lambda *given, narrowly: survey(*given, narrowly=False))
    whole, narrow = history()
    assert (narrow, len(whole)) == (set(), 13)
    assert partial == whole


def test_a_label_lists_no_fonts_and_reads_only_its_tag_and_font(hosts, parts, fonts, monkeypatch):
    sync(hosts)
    for kind in map(type, built_in()):
        monkeypatch.delattr(kind, "seen")
    Library().label(fonts / "beta.ttf", add="poster")
    for host in hosts:
        assert host.tagged("poster") == [host.font("beta.ttf")]
        by_font = host.name in ("fontmatrix", "gimp", "xattr")
        assert len(parts[host.name].fonts or ()) == by_font
        assert parts[host.name].tags == {"poster"} or host.name == "inkscape"  # it drops a tag


def test_a_host_that_has_changed_its_file_is_read_whole(home, parts):
    host = hostfiles.Fontmatrix(home)
    host.seed()
    sync([host])
    host.run("DELETE FROM fontmatrix_tags WHERE tag = 'wedding'")
    Library().label("Gamma", add="poster")
    assert host.tagged("wedding") == [host.font("alpha.ttf")]


def test_a_folder_that_fontconfig_is_told_of_counts_at_the_next_label(home):
    host, settings = hostfiles.Inkscape(home), home / ".config/fontconfig/fonts.conf"
    main = Path(os.environ["FONTCONFIG_FILE"])
    include = f'<include ignore_missing="yes">{settings}</include>'
    main.write_text(main.read_text().replace("<dir>", f"{include}<dir>"))
    sync([host])
    settings.parent.mkdir()
    settings.write_text(f"<fontconfig><dir>{home / 'Downloads'}</dir></fontconfig>")
    Library().label("Gamma", add="poster")
    assert host.tagged("wedding") == ["Alpha", "Loose"]


def test_a_font_file_that_is_replaced_gets_its_attributes_again(home, fonts):
    host = hostfiles.Xattr(home)
    host.seed()
    sync([host])
    shutil.copyfile(fonts / "alpha.ttf", home / "new").replace(fonts / "alpha.ttf")
    Library().scan()
    assert host.tagged("wedding") == ["alpha.ttf"]


def test_a_part_that_could_not_be_written_is_made_up_for(home, monkeypatch):
    host = hostfiles.Gimp(home)
    host.seed()
    before = host.snapshot()
    sync([host])
    with monkeypatch.context() as broken:
        broken.delattr("fonttag_fontmanager.hosts.gimp_file.replace")
        Library().label("Alpha Regular", add="poster", remove="wedding")
    assert host.tagged("poster") == []
    Library().label("Gamma", add="other")
    assert (host.tagged("poster"), host.tagged("wedding")) == ([host.font("alpha.ttf")], [])
    sync([host], remove=True)
    assert host.snapshot() == before
