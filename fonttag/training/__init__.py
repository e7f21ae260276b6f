"""Train and evaluate fonttag's models. Nothing but `train` and `evaluate` imports this."""

from fonttag.training.evaluation import evaluate_tags
from fonttag.training.jobs import load_corpus, train
from fonttag.training.recognition.evaluation import evaluate_pictures

__all__ = ["evaluate_pictures", "evaluate_tags", "load_corpus", "train"]
