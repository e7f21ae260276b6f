"""What the dialog shows and remembers, apart from its widgets."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from fonttag import FonttagError, Query, UsageError

from .css import CssFont
from .finder import Answer, Choice, Finder

PAGE = 24
MOST_TAG_CHIPS = 8
PROMPT = "Type what you want: “elegant serif”, “wedding”, “retro, not script”."


@dataclass(frozen=True)
class Chip:
    label: str
    hint: str
    on: bool
    toggle: Callable[[], None]


@dataclass(frozen=True)
class View:
    choices: Sequence[Choice]
    message: str
    problem: bool = False


class Browser:
    def __init__(self, finder: Finder, sample: str, selected_font: CssFont | None) -> None:
        self.words, self.sample, self.every_style = "", sample, False
        self.shortlist: list[Choice] = []
        self._finder = finder
        self._selected = finder.recognise(selected_font) if selected_font else None
        self._model: Choice | None = None
        """The font that the results must look like, whatever the words."""
        self._on_shortlist = False
        self._answer, self._limit = Answer((), ""), PAGE

    @property
    def preview(self) -> str:
        """Without a sample, a phrase in the language of the query."""
        return self.sample or self._answer.preview

    def notice(self) -> str:
        """The dialog cannot tag, so it says what it is missing. Empty if that is nothing."""
        count = self._finder.lacking()
        fonts = "1 installed font is" if count == 1 else f"{count:,} installed fonts are"
        return f"{fonts} not in your library: run “fonttag scan”." if count else ""

    def edit(self, words: str, sample: str) -> None:
        self._on_shortlist &= words == self.words
        self.words, self.sample = words, sample

    def look(self) -> View:
        self._limit = PAGE
        return self._view()

    def more(self) -> Sequence[Choice]:
        """The results of the last look, and the next page of them."""
        self._limit += PAGE
        return self._view().choices

    def match(self, words: str, rank: int) -> Choice:
        """The plain form's answer, counted from 1. Past the end it is the last one."""
        if not (words.strip() or self._selected):
            raise UsageError('Describe the font that you want, such as "bold sans".')
        self._limit = rank
        answer = self._answer = self._search(words)
        if not (answer.choices and answer.choices[0].score > 0):
            raise FonttagError(f"No installed font matches: {answer.reading}")
        return answer.choices[-1]

    def follow(self, choice: Choice) -> None:
        self._model, self.words, self._on_shortlist = choice, "", False

    def star(self, choice: Choice) -> None:
        (self.shortlist.remove if choice in self.shortlist else self.shortlist.append)(choice)

    def chips(self) -> list[Chip]:
        chips = []
        if font := self._model or self._selected:
            hint = "Keep to fonts that look like this one"
            toggle = partial(self._toggle_model, font)
            chips.append(Chip(f"like {font.face.name}", hint, bool(self._model), toggle))
        if self.shortlist or self._on_shortlist:
            label = f"★ {len(self.shortlist)}"
            chips.append(Chip(label, "Your shortlist", self._on_shortlist, self._toggle_shortlist))
        typed = [word for word in self._answer.tags if re.search(_alone(word), self.words)]
        for tag in [*dict.fromkeys([*typed, *self._answer.refinements])][:MOST_TAG_CHIPS]:
            toggle = partial(self._toggle_tag, tag)
            chips.append(Chip(tag, self._finder.meaning(tag), tag in typed, toggle))
        return chips

    def _view(self) -> View:
        """Words that make no sense yet leave the last results in place."""
        if self._on_shortlist:
            return View(tuple(self.shortlist), "Your shortlist")
        try:
            self._answer = self._search(self._finder.complete(self.words))
        except FonttagError as error:
            return View(self._answer.choices, str(error), problem=True)
        choices, reading = self._answer.choices, self._answer.reading
        if self.words.strip() or self._model:
            return View(choices, reading, problem=not choices)
        return View(choices, f"{PROMPT} Below: {reading}")

    def _search(self, words: str) -> Answer:
        # Signs and emoji are left to Inkscape's fallback fonts, or few fonts would qualify.
        letters = "".join(filter(str.isalnum, dict.fromkeys(self.sample)))
        query = Query(words, text=letters or None, limit=self._limit, faces=self.every_style)
        like = self._model if words.strip() else self._model or self._selected
        return self._finder.find(query, like) if like or words.strip() else self._finder.tour(query)

    def _toggle_model(self, font: Choice) -> None:
        self._model, self._on_shortlist = None if self._model else font, False

    def _toggle_shortlist(self) -> None:
        self._on_shortlist = not self._on_shortlist

    def _toggle_tag(self, tag: str) -> None:
        words, removed = re.subn(_alone(tag), "", self.words)
        words = words.strip() if removed else f"{words.strip()} {tag}".strip()
        self.edit(f"{words} " if words else "", self.sample)


def _alone(word: str) -> str:
    """A pattern for the word, with the separators after it."""
    return rf"(?i)(?<![\w-]){re.escape(word)}(?![\w-])[\s,]*"
