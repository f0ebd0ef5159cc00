import math
from dataclasses import replace

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.evaluation import predictions
from pyweka_oner.io.arff.reader import parse_arff


def arff(rows, classes="a,b"):
    header = f"@relation r\n@attribute x {{u,v}}\n@attribute class {{{classes}}}\n@data\n"
    return parse_arff((header + rows.replace(" ", "\n")).encode(), source="test")


def test_figures_as_weka_prints_them():
    weather = pw.load_dataset("weather.numeric")
    result = pw.cross_validate(pw.OneR(min_bucket_size=2), weather)
    assert result.confusion_matrix.tolist() == [[4, 5], [5, 0]]
    figures = (result.kappa, result.root_relative_squared_error, *result.information)
    assert [round(figure, 4) for figure in figures] == [-0.5556, 171.3045, -7.3865, 13.7612, 10740]
    assert [round(figure, 3) for figure in result.weighted_average] == [
        *(0.286, 0.841, 0.286, 0.286, 0.286, -0.556, 0.222, 0.484)
    ]


def test_folds_with_different_priors_take_zeror_below_chance():
    result = pw.cross_validate(pw.ZeroR(), pw.load_dataset("weather.nominal"))
    assert round(result.per_class["yes"].roc_area, 3) == 0.178


def test_predictions_come_in_row_order():
    iris = pw.load_dataset("iris")
    result = pw.cross_validate(pw.OneR(), iris)
    assert (result.predicted == iris.target.label_values[iris.target_values]).sum() == 138


def test_class_labels_are_matched_by_name_and_new_ones_are_errors():
    result = pw.evaluate(pw.OneR().fit(arff("u,a v,b")), arff("u,a v,b v,c", "unused,c,b,a"))
    assert result.target.labels == ("a", "b", "c")
    assert result.confusion_matrix.tolist() == [[1, 0, 0], [0, 1, 0], [0, 1, 0]]


def test_without_priors_there_are_no_relative_errors():
    data = arff("u,a v,b")
    result = pw.evaluate(replace(pw.OneR().fit(data), priors=None), data)
    assert math.isnan(result.relative_absolute_error)
    assert "elative" not in str(result)


@pytest.mark.parametrize(
    ("name", "figure"),
    [("cpu", "accuracy"), ("cpu", "confusion_matrix"), ("iris", "correlation_coefficient")],
)
def test_a_figure_of_the_other_kind_of_class(name, figure):
    with pytest.raises(pw.DataError, match="class"):
        getattr(pw.cross_validate(pw.ZeroR(), pw.load_dataset(name)), figure)


def test_too_many_classes():
    labels = tuple(map(str, range(predictions.MAX_CLASSES + 1)))
    data = pw.Dataset([pw.Attribute("id", "nominal", labels)], [np.arange(20)])
    with pytest.raises(pw.DataError, match=r"at most 2,000.*-c"):
        pw.cross_validate(pw.ZeroR(), data)
