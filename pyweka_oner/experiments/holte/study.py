"""Repeat Holte's 1993 study with Weka's OneR, and set the results beside his."""

import math
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pyweka_oner import progress
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.folds import percentage_splits
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.experiments.holte.download import Downloader
from pyweka_oner.experiments.holte.files import find_set
from pyweka_oner.experiments.holte.sets import PUBLISHED, RECIPES, Published
from pyweka_oner.experiments.runs import FoldScores, score_folds, weka_predictor
from pyweka_oner.experiments.significance import summarise
from pyweka_oner.schemes.oner.learner import OneR

SEEDS = range(1, 26)
TRAINING_PERCENTAGE = 200 / 3


class Replication(NamedTuple):
    """Our figures for one set, in percent."""

    published: Published
    rows: int
    accuracy: float
    standard_error: float

    @property
    def difference(self) -> float:
        """Our accuracy less that of Holte's 1R."""
        return self.accuracy - self.published.one_r


def run_study(
    learner: OneR, folders: Sequence[Path] = (), downloader: Downloader | None = None
) -> dict[Published, Replication | None]:
    """Replicate each of the sixteen sets, or give None for one that is absent."""
    for folder in folders:
        if not folder.is_dir():
            raise DataError(f"{folder} is not a folder")
    results = {}
    for published in progress.track(PUBLISHED, "Data set", len(PUBLISHED)):
        data = find_set(published, folders)
        if data is None and downloader:
            data = _downloaded(published, downloader)
        results[published] = None if data is None else replicate(published, data, learner)
    return results


def replicate(published: Published, data: Dataset, learner: OneR) -> Replication:
    """Average the test accuracy over 25 random splits, not stratified, training on two thirds."""
    predictor = weka_predictor(learner, data)
    splits = (
        percentage_splits(len(data), TRAINING_PERCENTAGE, seed, preserve_order=False)
        for seed in SEEDS
    )
    scores = FoldScores.join(score_folds(predictor, data, split) for split in splits)
    size, mean, std = summarise(scores.percent_correct)
    return Replication(published, len(data), mean, std / math.sqrt(size))


def _downloaded(published: Published, downloader: Downloader) -> Dataset | None:
    try:
        downloader.fetch(RECIPES[published.code])
    except DataError as error:
        warnings.warn(f"cannot download {published.code}: {error}", DataNotice, stacklevel=3)
        return None
    return find_set(published, [downloader.folder])
