"""Train and evaluate fonttag's models. Nothing but `train` and `evaluate` imports this."""

from fonttag.training.evaluation.identify import evaluate_pictures
from fonttag.training.evaluation.tags import evaluate_tags
from fonttag.training.jobs import load_corpus, train
from fonttag.training.words.recipe import train_words

__all__ = ["evaluate_pictures", "evaluate_tags", "load_corpus", "train", "train_words"]
