import pytest

from fonttag import Library
from picturemaker import FONTS, URW


@pytest.fixture(scope="session", autouse=True)
def _urw():
    if not URW.is_dir():
        pytest.skip("needs fonts-urw-base35")


@pytest.fixture(scope="session")
def scanned(tmp_path_factory):
    library = Library(tmp_path_factory.mktemp("pictures"))
    library.scan(FONTS.values())
    return library


@pytest.fixture
def command(scanned, cli, monkeypatch):
    monkeypatch.setenv("FONTTAG_HOME", str(scanned.home))
    return cli
