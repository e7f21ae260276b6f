"""Read who made an OpenType font, and on what terms."""

import re

import uharfbuzz as hb

from fonttag.faces.about import About, Axis
from fonttag.faces.licences import read_licence
from fonttag.fonts import naming

_VERSION = re.compile(r"\d+(\.\d+)+\w*")
_EMBEDDING_BITS = {0x8: "editable", 0x4: "print", 0x2: "restricted"}  # the laxest holds
_BITMAPS_ONLY = 0x200


def read_about(face: hb.Face, names: naming.Names) -> About:
    family, flags = names.first(*naming.FAMILY_NAME_IDS), face.reference_table("OS/2").data[8:10]
    revision = int.from_bytes(face.reference_table("head").data[4:8]) / 0x10000
    terms = naming.LICENCE_NAME_ID, naming.LICENCE_URL_NAME_ID, naming.COPYRIGHT_NAME_ID
    return About(
        other_names=tuple(n for n in names.every(*naming.FAMILY_NAME_IDS) if n != family),
        designer=" ".join(names.first(naming.DESIGNER_NAME_ID).split()),
        foundry=" ".join(names.first(naming.FOUNDRY_NAME_ID).split()),
        version=version_in(names.first(naming.VERSION_NAME_ID)) or f"{revision:.3f}",
        licence=read_licence(*map(names.whole, terms)),
        embedding=embedding_of(int.from_bytes(flags)) if flags else "",
        ranges={
            axis.tag: Axis(
                *(round(v, 3) for v in (axis.min_value, axis.default_value, axis.max_value))
            )
            for axis in face.axis_infos
        },
    )


def version_in(text: str) -> str:
    """The number of "Version 2.013; ttfautohint (v1.8.2)"."""
    found = _VERSION.search(text.partition(";")[0])
    return found[0] if found else ""


def embedding_of(flags: int) -> str:
    right = next((name for bit, name in _EMBEDDING_BITS.items() if flags & bit), "installable")
    return "bitmap" if flags & _BITMAPS_ONLY and right != "restricted" else right
