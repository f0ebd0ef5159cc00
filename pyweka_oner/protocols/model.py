"""What a trained model supplies, and the predictions that follow from it."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.core.distributions import Distributions
from pyweka_oner.core.matching import match_column, needed_position
from pyweka_oner.core.priors import Priors
from pyweka_oner.core.rule import Lookup
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.io.sources import Source, lazy_engine, new_data
from pyweka_oner.protocols.scheme import Scheme
lazy from pyweka_oner.engines.predicting import with_predictions
lazy from pyweka_oner.engines.sql import to_sql

_FEWEST_ROWS_FOR_NOTICE = 10


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Model(ABC):
    """A trained model. A subclass supplies `distributions`, its text, and its fields.

    Attributes
    ----------
    learner
        The settings that made it.
    target
        The class attribute.
    header, priors
        Of the training data. A model file from Weka may lack the first and lacks the second.
    """

    #: Whether an evaluation may spare itself the time of hiding the class of the test rows.
    reads_only_inputs: ClassVar[bool] = False

    learner: Scheme
    target: Attribute
    header: Header | None = None
    priors: Priors | None = None

    @abstractmethod
    def distributions(self, data: Dataset, rows: Integers | slice = slice(None)) -> Distributions:
        """Return the answer for each of these rows. ``match_column`` finds the `inputs` in them."""

    @abstractmethod
    def __str__(self) -> str:
        """Return the model as Weka prints it."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: predicts {self.target.name}>"

    @property
    def inputs(self) -> Sequence[Attribute]:
        """The attributes that prediction needs: by default, all but the class."""
        attributes = self.header.attributes if self.header else ()
        return [attribute for attribute in attributes if attribute.name != self.target.name]

    @property
    def known_columns(self) -> Header:
        """The training data's columns or, if those are unknown, the inputs and the class."""
        return self.header or Header((*self.inputs, self.target), len(self.inputs), "")

    def lookup(self) -> Lookup:
        """Return the prediction as a function of one column, for SQL and lazy frames."""
        raise DataError(
            f"a {self.learner.name} model cannot be written as SQL or applied to a lazy frame; "
            "load the rows into memory and use predict"
        )

    def notices(self) -> list[str]:
        """Return what the command line should tell someone who has just trained this model."""
        return []

    def measures(self) -> dict[str, float]:
        """Return the columns that Weka's Experimenter adds for this model, by name."""
        return {}

    def describe(self) -> dict[str, Any]:
        """Return what ``--json`` shows of the model."""
        return {"class": self.target.name, "labels": self.target.labels, "text": str(self)}

    def explain(self, data: Source) -> Any:
        """Return a table of how the model fares on labelled rows, if it has one to give."""
        raise DataError(f"only OneR has rules to explain, and this is a {self.learner.name} model")

    def rows_to_predict(self, data: Source, *also: Attribute) -> Dataset:
        """Return new data with the `inputs` and any further columns, noticing unseen labels."""
        inputs = self.inputs
        rows = new_data(data, [*inputs, *also], self.header)
        _notice_unseen_labels(rows, inputs)
        return rows

    def classify(self, data: Dataset, rows: Integers | slice = slice(None)) -> NDArray[Any]:
        """Return the class code, -1 if there is none, or the number predicted for these rows."""
        return self.distributions(data, rows).predictions(self.target)

    def predict(self, data: Source) -> NDArray[Any] | Any:
        """Predict the label, or number, of each row.

        Parameters
        ----------
        data
            A data set, file or frame. Columns and labels are matched by name.

        Returns
        -------
        ndarray or lazy frame
            None stands for a row left unclassified. A lazy frame is returned as one, with a
            further column named ``prediction``.

        Examples
        --------
        >>> import pyweka_oner as pw
        >>> iris = pw.load_dataset("iris")
        >>> pw.OneR().fit(iris).predict(iris.take([0, 149]))
        array(['Iris-setosa', 'Iris-virginica'], dtype=object)
        """
        if lazy_engine(data):
            return with_predictions(self.lookup(), self.known_columns.reading, data)
        return self.target.decode(self.classify(self.rows_to_predict(data)))

    def predict_proba(self, data: Source) -> Floats:
        """Predict the class probabilities of each row.

        Parameters
        ----------
        data
            A data set, file or frame.

        Returns
        -------
        ndarray
            A column for each of ``target.labels``.

        Examples
        --------
        >>> import pyweka_oner as pw
        >>> weather = pw.load_dataset("weather.nominal")
        >>> pw.ZeroR().fit(weather).predict_proba(weather.take([0]))
        array([[0.625, 0.375]])
        """
        if not self.target.has_labels:
            raise DataError(f"the class {self.target.name!r} has no labels, so no probabilities")
        answers = self.distributions(self.rows_to_predict(data))
        return answers.probabilities(len(self.target.labels))

    def to_sql(self, dialect: str = "duckdb") -> str:
        """Write the prediction as an SQL expression.

        Parameters
        ----------
        dialect
            "duckdb", "postgresql", "spark" or "sqlite".

        Returns
        -------
        str

        Examples
        --------
        >>> import pyweka_oner as pw
        >>> print(pw.ZeroR().fit(pw.load_dataset("weather.nominal")).to_sql())
        'yes'
        """
        return to_sql(self.lookup(), self.known_columns.reading, dialect)


def _notice_unseen_labels(data: Dataset, inputs: Sequence[Attribute]) -> None:
    """Warn if, in most rows, one of a model's inputs has a label that is new to it."""
    if len(data) < _FEWEST_ROWS_FOR_NOTICE:
        return
    for wanted in inputs:
        found = data.attributes[needed_position(data.positions, wanted.name)]
        if wanted.kind != "nominal" or found is wanted or found.labels == wanted.labels:
            continue
        unseen = np.count_nonzero(match_column(data, wanted)[1] >= len(wanted.labels))
        if 2 * unseen > len(data):
            warnings.warn(
                f"in {unseen:,} of {len(data):,} rows, {wanted.name!r} has a label that training "
                "never saw, so it tells the model nothing; if it is an identifier, train again "
                "with ignore= (--ignore)",
                DataNotice,
                stacklevel=4,
            )
            return
