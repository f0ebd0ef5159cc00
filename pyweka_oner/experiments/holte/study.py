"""Repeat Holte's 1993 study with Weka's OneR, and set the results beside his."""

import math
import warnings
from collections.abc import Iterable
from pathlib import Path

from pyweka_oner import progress
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.folds import percentage_splits
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.experiments.entrants import as_list, learner_from
from pyweka_oner.experiments.holte.download import UCI, Downloader
from pyweka_oner.experiments.holte.files import find_set
from pyweka_oner.experiments.holte.results import HolteStudy, Replication
from pyweka_oner.experiments.holte.sets import PUBLISHED, RECIPES, Published
from pyweka_oner.experiments.measures import PERCENT_CORRECT
from pyweka_oner.experiments.scores import Scores, scorer
from pyweka_oner.experiments.significance import Summary, summarise
from pyweka_oner.io.files import FilePath
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
from pyweka_oner.schemes.oner.learner import OneR
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION

SEEDS = range(1, 26)
TRAINING_PERCENTAGE = 200 / 3


def holte(
    data: FilePath | Iterable[FilePath] = (),
    *,
    download: bool = False,
    cache: FilePath | None = None,
    mirror: str | None = None,
    j48: bool = False,
    weka_version: str = CURRENT_VERSION,
) -> HolteStudy:
    """Repeat Holte's 1993 study of sixteen data sets, of which seven are bundled.

    Parameters
    ----------
    data
        A folder, or several, in which to look for the other nine.
    download
        Whether to fetch from UCI those that are still absent.
    cache, mirror
        The folder that keeps downloads, and an address to use in place of UCI's.
    j48
        Whether to run real Weka's J48 on the same splits, in place of Holte's figures for C4.
    weka_version
        The release whose OneR to reproduce.

    Returns
    -------
    HolteStudy

    Examples
    --------
    >>> holte()
    <HolteStudy: 7 of 16 data sets>
    """
    folders = list(map(Path, as_list(data)))
    for folder in folders:
        if not folder.is_dir():
            raise DataError(f"{folder} is not a folder")
    if (mirror or cache) and not download:
        raise DataError("mirror= and cache= (--mirror, --cache) need download= (--download)")
    downloader = Downloader(mirror or UCI, cache) if download else None
    one_r = OneR(weka_version=weka_version)
    tree = learner_from("weka.classifiers.trees.J48") if j48 else None
    sets = {}
    for published in progress.track(PUBLISHED, "Data set", len(PUBLISHED)):
        rows = find_set(published, folders)
        if rows is None and downloader:
            rows = _downloaded(published, downloader)
        if rows is not None:
            size, mean, std = accuracy(one_r, rows)
            of_tree = accuracy(tree, rows).mean if tree else math.nan
            error = std / math.sqrt(size)
            sets[published.code] = Replication(published, len(rows), mean, error, of_tree)
    return HolteStudy(sets, j48)


def accuracy(learner: Learner[Model], data: Dataset) -> Summary:
    """Summarise percent correct over 25 random splits, not stratified, training on two thirds."""
    score = scorer(learner, data, [PERCENT_CORRECT])
    folds: list[dict[str, float]] = []
    for seed in SEEDS:
        folds += score(
            percentage_splits(len(data), TRAINING_PERCENTAGE, seed, preserve_order=False)
        )
    return summarise(Scores.from_folds(folds)[PERCENT_CORRECT])


def _downloaded(published: Published, downloader: Downloader) -> Dataset | None:
    try:
        downloader.fetch(RECIPES[published.code])
    except DataError as error:
        warnings.warn(f"cannot download {published.code}: {error}", DataNotice, stacklevel=3)
        return None
    return find_set(published, [downloader.folder])
