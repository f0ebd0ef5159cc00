import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.collections import LineCollection
from matplotlib.patches import StepPatch

import pyweka_oner as pw
from pyweka_oner.cli import main
from pyweka_oner.io.bundled import dataset_path

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture(autouse=True)
def _without_a_screen():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def drawn(data, **settings):
    ax = pw.plot(pw.OneR(**settings).fit(data), data)
    ax.figure.draw_without_rendering()
    return ax


def texts(items):
    return [item.get_text() for item in items]


def rows_in_histogram(ax):
    steps = [patch.get_data() for patch in ax.patches if isinstance(patch, StepPatch)]
    return [(step.values - step.baseline).sum() for step in steps]


def cut_lines(ax):
    [lines] = [item for item in ax.collections if isinstance(item, LineCollection)]
    return [segment[0, 0] for segment in lines.get_segments()]


def test_numbers():
    ax = drawn(pw.to_frame(pw.load_dataset("iris")))
    assert (rows_in_histogram(ax), cut_lines(ax)) == ([50, 50, 50], [0.8, 1.75])
    assert texts(ax.get_legend().get_texts())[0] == "Iris-setosa"


def test_labels():
    ax = drawn(pw.load_dataset("weather.nominal"))
    assert texts(ax.get_yticklabels()) == ["sunny → no", "overcast → yes", "rainy → yes"]
    assert [bar.get_width() for bar in ax.patches] == [2, 4, 3, 3, 2]


@pytest.mark.parametrize(
    "x",
    [
        [1.0, 1.0, 1.0, 1.0],
        [1.0, 2.0, None, None],
        [-np.inf, 0.0, 1.0, np.inf],
        [-1.7e308, 0.0, 1.6e308, 1.7e308],
        [0.0, 5e-324, 1.0, 1e200],
        np.array(["1960-01-01", "2020-01-01", "2021-01-01", "NaT"], "M8[D]"),
    ],
)
def test_every_row_is_drawn(x):
    assert rows_in_histogram(drawn({"x": x, "y": list("aabb")}, min_bucket_size=1)) == [2, 2]


def test_hundreds_of_cuts_and_many_classes():
    ax = drawn({"x": range(500), "y": np.arange(500) % 50}, min_bucket_size=1)
    assert (len(cut_lines(ax)), sum(rows_in_histogram(ax))) == (499, 500)
    assert texts(ax.get_legend().get_texts())[-1] == "31 others"


def test_many_labels():
    ax = drawn({"x": [f"v{n}" for n in range(200)], "y": ["a", "b"] * 100})
    assert ax.get_ylabel() == "x (the 30 commonest of 200)"


def test_users_text_stays_text():
    frame = {r"$\bad$": ["$a^^$", "long " * 99], "$_$": ["_under", r"$\worse$"]}
    assert [name.strip("\u200b") for name in texts(drawn(frame).get_legend().get_texts())] == [
        "_under",
        r"\$\worse\$",
    ]
    pw.plot(pw.evaluate(pw.OneR().fit(frame), frame)).figure.draw_without_rendering()


def test_confusion_matrix_on_given_axes():
    ax = plt.subplots()[1]
    assert pw.plot(pw.cross_validate(pw.OneR(), pw.load_dataset("vote")), ax=ax) is ax
    assert texts(ax.texts) == ["253", "14", "5", "163"]  # As in Weka's report.


def test_a_large_confusion_matrix_has_a_colour_bar():
    frame = {"x": range(300), "y": range(300)}
    ax = pw.plot(pw.evaluate(pw.OneR().fit(frame), frame))
    assert (len(ax.texts), len(ax.figure.axes), len(ax.get_xticks())) == (0, 2, 50)


def test_refusals():
    iris, cpu = pw.load_dataset("iris"), pw.load_dataset("cpu")
    for arguments in [
        (pw.OneR().fit(iris),),
        (pw.ZeroR().fit(iris), iris),
        (pw.OneR().fit(iris), {"petalwidth": [1.0], "class": [None]}),
        (pw.cross_validate(pw.ZeroR(), cpu),),
    ]:
        with pytest.raises(pw.DataError):
            pw.plot(*arguments)
    assert not plt.get_fignums()


def test_experiment():
    data = {"$iris$": pw.load_dataset("iris"), "labor": pw.load_dataset("labor")}
    learners = {"_ZeroR": "ZeroR", "OneR": "OneR"}
    result = pw.experiment(data, learners, measures=["Percent_correct", "Mean_absolute_error"])
    ax = pw.plot(result)
    ax.figure.draw_without_rendering()
    points = [bars.lines[0] for bars in ax.containers]
    assert [round(point.get_xdata()[0], 2) for point in points] == [33.33, 64.67, 92.53, 72.07]
    assert [point.get_markerfacecolor() != "white" for point in points] == [0, 0, 1, 0]
    assert len(ax.figure.legends[0].get_texts()) == 3
    assert "lower is better" in ax.figure.axes[1].get_xlabel()

    own = plt.subplots()[1]
    assert pw.plot(result.only("Mean_absolute_error"), ax=own) is own
    assert own.get_xlabel().startswith("Mean absolute error")


def test_holtes_study():
    ax = pw.plot(pw.holte())
    assert texts(ax.get_legend().get_texts()) == [
        "Baseline",
        "Holte's C4",
        "Holte's 1R",
        "Our OneR",
    ]
    assert list(ax.lines[2].get_xdata()) == [53.8, 68.7, 71.5, 72.9, 86.8, 93.5, 95.2]


@pytest.mark.parametrize(("name", "start"), [("a.pdf", b"%PDF"), ("a.SVG", b"<?xml")])
def test_the_experiment_command_draws(tmp_path, name, start):
    flags = ["--runs", "1", "--split", "66", "--plot", str(tmp_path / name)]
    assert main(["experiment", str(dataset_path("iris")), *flags]) == 0
    assert (tmp_path / name).read_bytes().startswith(start)
