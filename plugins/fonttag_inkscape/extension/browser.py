"""What the dialog shows and remembers, apart from its widgets."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial

from fonttag import FonttagError, Query, UsageError

from .choices import Choice
from .css import CssFont
from .finder import Answer, Finder, Model

PAGE = 24
MOST_TAG_CHIPS = 8
PROMPT = "Type what you want: “elegant serif”, “retro, not script”, “like Calibri”."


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
        self.shortlist, self.collections = finder.shortlist(), finder.collections
        self.collection: str | None = None
        """The one that searches keep to."""
        self._finder, self._newly_starred, self._trouble = finder, list[Choice](), ""
        self._selected = finder.selected(selected_font) if selected_font else None
        self._model: Model | None = None
        """The font that the results must look like or go with, whatever the words."""
        self._on_shortlist = False
        self._answer, self._limit = Answer((), ""), PAGE

    @property
    def preview(self) -> str:
        """Without a sample, a phrase in the language of the query."""
        return self.sample or self._answer.preview

    def notice(self) -> str:
        """The dialog cannot tag, so it says what it is missing. Empty if that is nothing."""
        if self._trouble:
            return self._trouble
        count = self._lacking
        fonts = "1 installed font is" if count == 1 else f"{count:,} installed fonts are"
        return f"{fonts} not in your library: run “fonttag scan”." if count else ""

    @cached_property
    def _lacking(self) -> int:
        return self._finder.lacking()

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

    def follow(self, choice: Choice, partners: bool = False) -> None:
        self._model, self.words, self._on_shortlist = Model(choice, partners), "", False

    def keep_to(self, collection: str | None) -> None:
        self.collection, self._on_shortlist = collection, False

    def star(self, choice: Choice) -> None:
        given = choice not in self.shortlist
        (self.shortlist.append if given else self.shortlist.remove)(choice)
        self._newly_starred.append(choice)
        try:
            self._finder.star(choice, given)
        except OSError as error:
            self._trouble = f"The shortlist cannot be kept: {error}"

    def to_place(self) -> list[Choice]:
        """The shortlist while it is shown, and else what was starred since the dialog opened."""
        return [c for c in self.shortlist if self._on_shortlist or c in self._newly_starred]

    def chips(self) -> list[Chip]:
        chips = []
        if model := self._model or self._selected:
            hint = f"Keep to fonts that {'go with' if model.partners else 'look like'} this one"
            toggle = partial(self._toggle_model, model)
            chips.append(Chip(str(model), hint, bool(self._model), toggle))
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
            self._answer = self._first_answer()
        except FonttagError as error:
            return View(self._answer.choices, str(error), problem=True)
        choices, reading = self._answer.choices, self._answer.reading
        missing = self._selected and isinstance(self._selected.font, str)
        if self.words.strip() or self._model or self.collection or missing:
            return View(choices, reading, problem=not choices)
        return View(choices, f"{PROMPT} Below: {reading}")

    def _first_answer(self) -> Answer:
        """The last word may be half typed."""
        *guesses, last = self._finder.guesses(self.words)
        for words in guesses:
            with suppress(UsageError):
                if (answer := self._search(words)).choices or words == self.words:
                    return answer
        return self._search(last)

    def _search(self, words: str) -> Answer:
        # Signs and emoji are left to Inkscape's fallback fonts, or few fonts would qualify.
        letters = "".join(filter(str.isalnum, dict.fromkeys(self.sample)))
        query = Query(words, text=letters or None, limit=self._limit, faces=self.every_style)
        if name := self.collection:
            if words.strip() or self._model:
                return self._finder.find(query, self._model, self._finder.collection(name))
            return Answer(self._finder.members(name, self._limit, self.every_style), name)
        like = self._model if words.strip() else self._model or self._selected
        return self._finder.find(query, like) if like or words.strip() else self._finder.tour(query)

    def _toggle_model(self, model: Model) -> None:
        self._model, self._on_shortlist = None if self._model else model, False

    def _toggle_shortlist(self) -> None:
        self._on_shortlist = not self._on_shortlist

    def _toggle_tag(self, tag: str) -> None:
        words, removed = re.subn(_alone(tag), "", self.words)
        words = words.strip() if removed else f"{words.strip()} {tag}".strip()
        self.edit(f"{words} " if words else "", self.sample)


def _alone(word: str) -> str:
    """A pattern for the word, with the separators after it."""
    return rf"(?i)(?<![\w-]){re.escape(word)}(?![\w-])[\s,]*"
