"""The result of an evaluation: its figures, and Weka's text for them."""

from dataclasses import dataclass

from pyweka_oner.evaluation.figures import Figures
from pyweka_oner.evaluation.matrices import matrix_text
from pyweka_oner.evaluation.report import ReportStyle, class_table_text, report_text, summary_text
lazy from pyweka_oner.evaluation.notebook import evaluation_html

_BLANK_LINE = "\n\n"


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Figures):
    """Figures pooled over all test rows. Printing it gives Weka's report.

    Rows count by weight. An undefined figure is NaN, and so is one relative to the priors
    where the model's training data is unknown.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> result = pw.cross_validate(pw.OneR(), pw.load_dataset("iris"))
    >>> result.accuracy, result.percent_correct, round(result.kappa, 4)
    (0.92, 92.0, 0.88)
    >>> round(result.per_class["Iris-virginica"].f_measure, 3)
    0.88
    """

    title: str

    def summary(self, title: str = "", *, complexity: bool = False) -> str:
        """Return the text of Weka's ``toSummaryString``.

        Parameters
        ----------
        title
            The first line, which by default is empty.
        complexity
            Whether to add the information-theoretic figures.

        Returns
        -------
        str
        """
        return f"{title}\n{summary_text(self, ReportStyle(information=complexity))}"

    def class_details(self, title: str = "=== Detailed Accuracy By Class ===\n") -> str:
        """Return the text of Weka's ``toClassDetailsString``.

        Parameters
        ----------
        title
            The line above the table.

        Returns
        -------
        str
        """
        return f"{title}\n{class_table_text(self, ReportStyle()).partition(_BLANK_LINE)[2]}"

    def matrix(self, title: str = "=== Confusion Matrix ===\n") -> str:
        """Return the text of Weka's ``toMatrixString``.

        Parameters
        ----------
        title
            The line above the table.

        Returns
        -------
        str
        """
        table = matrix_text(self.confusion_matrix, self.target.labels)
        return f"{title}\n{table.partition(_BLANK_LINE)[2]}"

    def __str__(self) -> str:
        return report_text(self.title, self)

    def _repr_html_(self) -> str:
        return evaluation_html(self.title, self)

    def __repr__(self) -> str:
        if self.target.has_labels:
            return f"<Evaluation: {self.correct:.10g}/{self.total:.10g} correct>"
        return f"<Evaluation: root mean squared error {self.root_mean_squared_error:g}>"
