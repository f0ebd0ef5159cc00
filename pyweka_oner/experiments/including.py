"""Learners whose results come from Weka's files, and the proof that their folds are ours."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pyweka_oner.core.data import Dataset, listed
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError
from pyweka_oner.experiments.measures import TEST_ROWS, TRAINING_ROWS
from pyweka_oner.experiments.resultfiles import Entry, SchemeKey, read_results
from pyweka_oner.experiments.runs import Design
from pyweka_oner.experiments.scores import Scores
from pyweka_oner.io.files import FilePath


class Included(NamedTuple):
    """One learner in a result file, and its scores by Weka's name for each data set."""

    path: FilePath
    scheme: SchemeKey
    scores: Mapping[str, Scores]

    def find(self, *names: str) -> Scores | str:
        """Return the scores under the first of these names that has any, or why there are none."""
        for name in names:
            if name in self.scores:
                return self.scores[name]
        return f"{self.path} has no relation {names[0]!r}, only {listed(self.scores)}"


def read_included(paths: Iterable[FilePath], design: Design) -> list[Included]:
    """Read every learner in the files, and refuse other runs or folds than the design's."""
    included = []
    for path in paths:
        learners: dict[SchemeKey, dict[str, Scores]] = {}
        for entry in read_results(path):
            _check_design(path, entry, design)
            learners.setdefault(entry.scheme, {})[entry.dataset] = entry.scores
        if not learners:
            raise DataError(f"{path} holds no results")
        included += [Included(path, *learner) for learner in learners.items()]
    return included


def check_pairing(
    path: FilePath, scores: Scores, data: Dataset, runs: Iterable[Splits], positive: str
) -> None:
    """Refuse folds whose sizes, or whose rows of the positive class, differ from ours."""
    ours = np.array(
        [_sizes(data, splits, at, positive) for splits in runs for at in range(len(splits))]
    )
    # Unclassified rows are neither true positives nor false negatives.
    positives = scores["Num_true_positives"] + scores["Num_false_negatives"]
    positives = np.where(scores["Number_unclassified"] == 0, positives, np.nan)
    theirs = np.column_stack((scores[TRAINING_ROWS], scores[TEST_ROWS], positives))
    differs = ~np.isclose(ours, theirs, rtol=1e-9, atol=1e-5)
    differs[:, 2] &= ~np.isnan(positives)
    for fold, size in np.argwhere(differs)[:1]:
        rows = ("training rows", "test rows", f"test rows of the class {positive!r}")[size]
        raise DataError(
            f"{path} does not pair with {data.relation!r}: its result {fold + 1} has "
            f"{theirs[fold, size]:g} {rows}, and ours has {ours[fold, size]:g}; "
            "it needs the same rows, class, split and positive label"
        )


def _sizes(data: Dataset, splits: Splits, split: int, positive: str) -> Sequence[float]:
    rows = splits.test_rows(split)
    classes = data.target_values[rows]
    weights = data.row_weights[rows]
    labelled = weights[data.is_labelled[rows]].sum()
    positives = weights[classes == data.target.codes.get(positive, np.nan)].sum()
    return len(data) - len(rows), labelled, positives


def _check_design(path: FilePath, entry: Entry, design: Design) -> None:
    if list(entry.numbers) == design.numbers():
        return
    runs, folds = zip(*entry.numbers, strict=True)
    each = f"folds {min(folds)} to {max(folds)}" if max(folds) > 1 else "one split"
    raise DataError(
        f"{path} does not pair with {design}: it has {len(runs)} results for {entry.dataset!r}, "
        f"in runs {min(runs)} to {max(runs)} of {each}; see runs=, folds= and split= "
        "(--runs, --folds, --split)"
    )
