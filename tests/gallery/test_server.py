"""Who the gallery answers, and with what."""

import json
import os
import socket
import stat
from http.client import HTTPConnection
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from fonttag_gallery.access import Keys
from systems import WINDOWS, not_on_windows


@pytest.fixture
def ask(stocked, gallery):
    address = urlsplit(gallery.start())

    def request(path, values=None, key=address.path, **headers):
        connection = HTTPConnection(address.netloc)
        if values is not None:
            headers = {"Origin": f"http://{address.netloc}"} | headers
        headers = {name.replace("_", "-"): value for name, value in headers.items() if value}
        body = None if values is None else json.dumps(values)
        connection.request("POST" if body else "GET", key + path, body, headers)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    return request


def test_it_answers_only_its_own_page_with_the_key_on_loopback(ask, gallery):
    page = ask("")
    assert page.status == 200
    assert page.headers["Referrer-Policy"] == "no-referrer"
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert ask("jobs/status", {}).status == 200
    refused = [
        ask("", key="/"),
        ask("main.js", key="/"),
        ask("jobs/status", {}, key=f"/{'x' * 32}/"),
        ask("", key="/%C3%A9/"),
        ask("", Host="fonts.example"),
        ask("", Origin="http://fonts.example"),
        ask("jobs/status", {}, Origin="http://127.0.0.1:1"),
        ask("jobs/status", {}, Origin=None),
    ]
    assert [response.status for response in refused] == [403] * len(refused)
    sockets = psutil.Process(gallery.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


def test_it_serves_only_the_librarys_fonts_by_key(ask, stocked, fonts):
    catalog, [row] = stocked.locate("Birch")
    asked = {"face": catalog.keys[row].decode(), "text": "a"}
    assert ask("jobs/font", asked).body == (fonts / "birch.otf").read_bytes()
    assert ask("jobs/font", asked | {"face": str(fonts / "birch.otf")}).status == 400
    assert ask("../access.py").status == ask("%2e%2e/access.py").status == 404
    assert ask("jobs/font", {}).status == ask("jobs/unknown", {}).status == 400
    assert ask("jobs/font", asked, Content_Length="200000000").status == 413
    huge = {"size": 1e6, "width": 10**6, "leading": 1, "wrapped": False}
    assert b"pixels" in ask("jobs/picture", asked | huge).body

    (fonts / "birch.otf").unlink()
    assert ask("jobs/font", asked).body.decode().endswith("birch.otf: No such file or directory")


def test_the_key_is_private_and_kept_and_a_ticket_is_good_once(tmp_path):
    keys = Keys(tmp_path)
    stored = tmp_path / "gallery-key"
    assert WINDOWS or stat.S_IMODE(stored.stat().st_mode) == 0o600
    assert Keys(tmp_path).key == keys.key
    assert not keys.redeems("")
    ticket = keys.new_ticket()
    assert [keys.opens(ticket), keys.redeems(ticket), keys.redeems(ticket)] == [False, True, False]
    stored.write_bytes(b"\xff")
    assert Keys(tmp_path).key == stored.read_text() != keys.key


@not_on_windows("named pipes in folders")
def test_the_browser_is_started_without_the_key(stocked, gallery, tmp_path, monkeypatch):
    os.mkfifo(given := tmp_path / "given")
    monkeypatch.setenv("BROWSER", f"sh -c 'echo %s > {given}'")
    address = gallery.start(opening=True)
    ticket = given.read_text().strip()
    assert ticket != address
    with build_opener(ProxyHandler({})).open(ticket) as page:
        assert page.url == address


def test_a_port_that_is_taken_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = cli("browse", "--no-open", "--port", port := taken.getsockname()[1])
    assert (outcome.status, outcome.out) == (1, "")
    assert f"cannot listen on port {port}: " in outcome.err
    assert WINDOWS or outcome.err.endswith(": address already in use\n")
