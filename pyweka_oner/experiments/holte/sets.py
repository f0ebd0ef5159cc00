"""The sixteen data sets of Holte's 1993 study: his figures, and where each set is found.

R. C. Holte, "Very Simple Classification Rules Perform Well on Most Commonly Used Datasets",
Machine Learning 11, 63-91. The figures, recipes and checksums are second-hand, from the records
of github.com/Evolutionairy-AI/Bayesian_FFTs.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pyweka_oner.core.data import Dataset
from pyweka_oner.io.bundled import load_dataset


class Published(NamedTuple):
    """A line of Holte's tables 2 and 3: a size, and three accuracies in percent."""

    code: str
    subject: str
    rows: int
    attributes: int
    baseline: float
    one_r: float
    c4: float


PUBLISHED = (
    Published("BC", "breast cancer", 286, 9, 70.3, 68.7, 72.0),
    Published("CH", "chess endgame", 3196, 36, 52.2, 67.6, 99.2),
    Published("GL", "glass", 214, 9, 35.5, 53.8, 63.2),
    Published("G2", "glass, 2 classes", 163, 9, 53.4, 72.9, 74.3),
    Published("HD", "heart disease", 303, 13, 54.5, 73.4, 73.6),
    Published("HE", "hepatitis", 155, 19, 79.4, 76.3, 81.2),
    Published("HO", "horse colic", 368, 22, 63.0, 81.0, 83.6),
    Published("HY", "hypothyroid", 3163, 25, 95.2, 97.2, 99.1),
    Published("IR", "iris", 150, 4, 33.3, 93.5, 93.8),
    Published("LA", "labor", 57, 16, 64.9, 71.5, 77.2),
    Published("LY", "lymphography", 141, 18, 56.7, 70.7, 77.5),
    Published("MU", "mushroom", 8124, 22, 51.8, 98.4, 100.0),
    Published("SE", "sick euthyroid", 3163, 25, 90.7, 95.0, 97.7),
    Published("SO", "soybean, small", 47, 35, 36.2, 81.0, 97.5),
    Published("VO", "vote", 435, 16, 61.4, 95.2, 95.6),
    Published("V1", "vote, less one", 435, 15, 61.4, 86.8, 89.4),
)

#: Holte's 141-row lymphography set is lost, and the one that UCI has is longer.
SURVIVING_ROWS = {"LY": 148}


def _float_or_not() -> Dataset:
    """Join glass's two kinds of float-processed window, against non-float building windows."""
    glass = load_dataset("glass")
    names = glass.target.label_values[glass.target_values]
    is_float = np.isin(names, ["build wind float", "vehic wind float"])
    target = replace(glass.target, labels=("float", "non-float"))
    joined = glass.with_column(glass.target_index, target, np.where(is_float, 0, 1))
    return joined.take(is_float | (names == "build wind non-float"))


BUNDLED: dict[str, Callable[[], Dataset]] = {
    "BC": lambda: load_dataset("breast-cancer"),
    "GL": lambda: load_dataset("glass"),
    "G2": _float_or_not,
    "IR": lambda: load_dataset("iris"),
    "LA": lambda: load_dataset("labor"),
    "VO": lambda: load_dataset("vote"),
    "V1": lambda: load_dataset("vote").drop("physician-fee-freeze"),
}


@dataclass(frozen=True)
class Recipe:
    """The files of a set that is not bundled.

    Parameters
    ----------
    arff
        The names under which it circulates as ARFF.
    archive, members
        Its archive at UCI, and the SHA-256 of each raw file in it, in the order of their rows.
    fields
        A letter for each field of a raw row: ``n`` number, ``l`` label, ``c`` class, ``-`` unused.
    classes
        As the raw files spell them, in the order of the ARFF, because the order decides ties.
    """

    arff: tuple[str, ...]
    archive: str
    members: dict[str, str]
    fields: str
    classes: tuple[str, ...]


_THYROID_FIELDS = "cn" + "l" * 12 + "ln" * 6

RECIPES = {
    "CH": Recipe(
        ("kr.vs.kp.arff", "kr-vs-kp.arff"),
        "22/chess+king+rook+vs+king+pawn.zip",
        {"kr-vs-kp.data": "70a5540902b4063d3977d3e820ac5b9fe5624eb5d93709eee5d50d7a94fca205"},
        "l" * 36 + "c",
        ("won", "nowin"),
    ),
    "HD": Recipe(
        ("heart.c.arff", "heart-c.arff"),
        "45/heart+disease.zip",
        {"cleve.mod": "a1d2a0369d138b45a761522e897f34dc49d779a1b8f7c323dd9732d632ecc83d"},
        "nllnnllnlnlnlc-",
        ("buff", "sick"),
    ),
    "HE": Recipe(
        ("hepatitis.arff",),
        "46/hepatitis.zip",
        {"hepatitis.data": "9971f9d18abb4fc9dd6749eefb0f864b36fa7bdd59f54188c0b148a5c28214bc"},
        "cn" + "l" * 12 + "nnnnnl",
        ("1", "2"),
    ),
    "HO": Recipe(
        ("colic.arff",),
        "47/horse+colic.zip",
        {
            "horse-colic.data": "270db486c78796143ffa84b4808118b3d4b96d1bd0f70bf22b3bb0bfca21e547",
            "horse-colic.test": "2c14b28c71da2a4778a6f161819804e032545a1c13f73fddf5d5b220c7ae3853",
        },
        "ll-nnn" + "l" * 9 + "nllnnlnlc----",
        ("1", "2"),
    ),
    "HY": Recipe(
        ("hypothyroid-3163.arff",),
        "102/thyroid+disease.zip",
        {"hypothyroid.data": "ffba466e9844cf7d6d8fde1f89209c6ab1d583c865abb449bb6ab8c70875f4c4"},
        _THYROID_FIELDS,
        ("hypothyroid", "negative"),
    ),
    "LY": Recipe(
        ("lymph.arff",),
        "63/lymphography.zip",
        {"lymphography.data": "e17d22d071341af08a505a10eb558afc835e302b02c8b381c1fa3dd305731935"},
        "c" + "l" * 8 + "nn" + "l" * 7 + "n",
        ("1", "2", "3", "4"),
    ),
    "MU": Recipe(
        ("mushroom.arff",),
        "73/mushroom.zip",
        {
            "agaricus-lepiota.data": (
                "e65d082030501a3ebcbcd7c9f7c71aa9d28fdfff463bf4cf4716a3fe13ac360e"
            )
        },
        "c" + "l" * 22,
        ("e", "p"),
    ),
    "SE": Recipe(
        ("sick-euthyroid.arff",),
        "102/thyroid+disease.zip",
        {"sick-euthyroid.data": "6b93c0a10c6a1760d47864eb9f4592750cbfac389d9a64b9feec17f2690374c4"},
        _THYROID_FIELDS,
        ("sick-euthyroid", "negative"),
    ),
    "SO": Recipe(
        ("soybean-small.arff",),
        "91/soybean+small.zip",
        {"soybean-small.data": "f096d1675db0270071311c9f46813b204372370bd68252a5a417bdcff5879717"},
        "l" * 35 + "c",
        ("D1", "D2", "D3", "D4"),
    ),
}
