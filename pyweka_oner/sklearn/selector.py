"""Weka's OneRAttributeEval with Ranker, as a scikit-learn feature selector."""

from dataclasses import replace
from numbers import Integral, Real
from typing import Any, Self

import narwhals
import numpy as np
from numpy.typing import NDArray
from sklearn import get_config
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from pyweka_oner.errors import DataError
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION
from pyweka_oner.schemes.selection.oner_accuracy import oner_evaluator
from pyweka_oner.schemes.selection.ranker import Ranker
from pyweka_oner.sklearn.inputs import TableEstimator, training_rows


class OneRSelector(SelectorMixin, TableEstimator):  # type: ignore[misc]
    """Keep the features on which OneR alone is most accurate, with Weka's order of ties.

    ``X`` may hold categories, text, dates and missing values as they are. A frame stays a frame.

    Parameters
    ----------
    k
        Ranker's ``-N``: keep at most this many. None sets no limit.
    threshold
        Ranker's ``-T``: keep only features whose percent correct is above this.
    folds, seed, min_bucket_size, weka_version
        As for `rank_attributes`.

    Attributes
    ----------
    scores_ : ndarray
        The merit of each feature; NaN for one with too few values, which is never kept.
    order_ : ndarray
        The positions of the ranked features, best first.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> iris = pw.to_frame(pw.load_dataset("iris"))
    >>> selector = OneRSelector(k=2).fit(iris.drop(columns="class"), iris["class"])
    >>> selector.get_feature_names_out().tolist()
    ['petallength', 'petalwidth']
    """

    def __init__(
        self,
        k: int | None = None,
        *,
        threshold: float | None = None,
        folds: int | None = 10,
        seed: int = 1,
        min_bucket_size: int = 6,
        weka_version: str = CURRENT_VERSION,
    ) -> None:
        self.k = k
        self.threshold = threshold
        self.folds = folds
        self.seed = seed
        self.min_bucket_size = min_bucket_size
        self.weka_version = weka_version

    def fit(self, X: Any, y: Any) -> Self:
        """Rank the features."""
        if self.k is not None and not (isinstance(self.k, Integral) and self.k >= 0):
            raise DataError(f"k must be None or a whole number from 0, not {self.k!r}")
        if self.threshold is not None and not isinstance(self.threshold, Real):
            raise DataError(f"threshold must be None or a percentage, not {self.threshold!r}")
        evaluator = oner_evaluator(self.folds, self.seed, self.min_bucket_size, self.weka_version)
        data = training_rows(self._table(X, fitting=True), y)
        # Resampling may leave a single class.
        ranking = Ranker().select(replace(evaluator, check_capabilities=False), data)
        self.scores_ = ranking.scores[:-1].copy()
        self.order_ = np.array(ranking.positions, np.intp)
        return self

    def transform(self, X: Any) -> Any:
        """Return the chosen features, in their original order."""
        frame = narwhals.from_native(X, eager_only=True, pass_through=True)
        if not isinstance(frame, narwhals.DataFrame):
            # NumPy would make text of the numbers in a list of mixed rows.
            mixed = isinstance(X, list | tuple) and np.asarray(X).dtype.kind in "US"
            return super().transform(np.array(X, object) if mixed else X)
        # As an array, categories that are numbers would reach the next step as plain numbers.
        chosen = self.get_support(indices=True)
        validate_data(self, X, reset=False, skip_check_array=True)
        kept = frame[:, chosen.tolist()]
        # set_output would go by way of an array too, or fail on another library's frame.
        outputs = getattr(self, "_sklearn_output_config", {})
        output = outputs.get("transform", get_config()["transform_output"])
        if output == "pandas":
            return kept.to_pandas()
        return kept.to_polars() if output == "polars" else kept.to_native()

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self)
        chosen = self.order_[: self.k]
        if self.threshold is not None:
            chosen = chosen[self.scores_[chosen] > self.threshold]
        return np.isin(np.arange(len(self.scores_)), chosen)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags
