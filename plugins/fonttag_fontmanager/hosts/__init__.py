"""The programs that fonttag can write tags into, one module each."""

from fonttag.hosts import BaseHost
from fonttag_fontmanager.hosts.character_map import CharacterMap
from fonttag_fontmanager.hosts.font_book import FontBook
from fonttag_fontmanager.hosts.font_manager import FontManager
from fonttag_fontmanager.hosts.fontconfig import Fontconfig
from fonttag_fontmanager.hosts.fontmatrix import Fontmatrix
from fonttag_fontmanager.hosts.gimp import Gimp
from fonttag_fontmanager.hosts.inkscape import Inkscape
from fonttag_fontmanager.hosts.typeface import Typeface
from fonttag_fontmanager.hosts.xattr import FileTags


def built_in() -> list[BaseHost]:
    kinds = FontManager, Inkscape, Fontmatrix, Fontconfig, Gimp, FileTags
    return [kind() for kind in (*kinds, FontBook, Typeface, CharacterMap)]
