"""What the plugins supply to a Library, checked: models, taggers and words."""

from pathlib import Path

from fonttag.card import Job, read_card
from fonttag.errors import ModelError
from fonttag.labels.tables import read_text
from fonttag.library.plugins import Plugins
from fonttag.paths import AnyPath, full_path
from fonttag.scanning.tagging import TagSource, checked_tagger
from fonttag.search.parsing.words import Words


def model_for(plugins: Plugins, job: Job, named: AnyPath | None) -> Path:
    def checked(path: AnyPath) -> Path:
        read_card(full_path(path), job)
        return full_path(path)

    if not (model := named or plugins.first("fonttag_model", checked, job=job)):
        raise ModelError(f"no model for {job} is installed: install fonttag again")
    return full_path(model)


def tag_source(plugins: Plugins, named: AnyPath | None) -> TagSource:
    taggers = plugins.collect("fonttag_taggers", checked_tagger)
    return TagSource(model_for(plugins, "tags", named), taggers)


def word_texts(plugins: Plugins, own: Path) -> list[str]:
    def checked(path: AnyPath) -> str:
        Words([text := read_text(Path(path))])  # raises for a wrong line
        return text

    texts = plugins.collect("fonttag_word_files", checked)
    return [*texts, *([read_text(own)] if own.exists() else [])]
