"""What a search asks for in place of a tag that the model cannot find reliably in the shapes."""

from fonttag.faces.tag import Tag
from fonttag.search.parsing.words import Entry, Term

# As the right side of a line in a word file.
_SUITED = {
    "christmas": "curly|swash|ornate|fancy:.8 script|blackletter|serif:.4 display:.5",
    "diwali": "ornate|calligraphic|swash|curly:.8 artistic|elegant:.4 display:.4",
    "hanukkah": "calligraphic|elegant:.8 serif|script:.4",
    "holi": "playful|happy:.8 active|excited:.4 display:.5",
    "kwanzaa": "angular|marker|loud:.8 bold:.5 display:.5",
    "lunar-new-year": "marker|calligraphic|handwritten:.8 artistic:.5 -connected:.5",
    "innovative": "futuristic|wacky|patterned|stencil:.8 display:.6",
    "sporty": "bold:.8 italic|slab|square:.7 loud:.4 -script:.8",
    "graffiti": "marker|distressed:.8 display:.5 active:.4 -connected:.4",
    "groovy": "retro|soft|curly:.8 bold:.7 display:.6",
    "learn-to-write": "one-story-a:.8 low-contrast:.6 handwritten|rounded:.6 -bold:.5",
}


def stand_ins(tag: Tag) -> list[Term]:
    """None for a reliable tag."""
    parts = Entry(tag.name, "" if tag.reliable else _SUITED.get(tag.name, "")).parts()
    return [part for part in parts if isinstance(part, Term)]
