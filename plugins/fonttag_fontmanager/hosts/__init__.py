"""The programs that fonttag can write tags into, one module each."""

from fonttag.hosts import Host
from fonttag_fontmanager.hosts.font_manager import FontManager
from fonttag_fontmanager.hosts.fontconfig import Fontconfig
from fonttag_fontmanager.hosts.fontmatrix import Fontmatrix
from fonttag_fontmanager.hosts.gimp import Gimp
from fonttag_fontmanager.hosts.inkscape import Inkscape
from fonttag_fontmanager.hosts.xattr import FileTags


def built_in() -> list[Host]:
    return [FontManager(), Inkscape(), Fontmatrix(), Fontconfig(), Gimp(), FileTags()]
