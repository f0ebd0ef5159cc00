"""The data sets and learners of an experiment, and their names in tables and result files."""

import itertools
import os
import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, ValuesView
from pathlib import Path
from typing import Any

from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.estimators import as_learner
from pyweka_oner.experiments.resultfiles import SchemeKey
from pyweka_oner.io.files import FilePath, extension, stem
from pyweka_oner.io.sources import Source
from pyweka_oner.java.options import join_options
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
from pyweka_oner.protocols.registry import SCHEMES, find_scheme, matching_names
from pyweka_oner.protocols.scheme import BASE_FLAG, parse_scheme
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION
lazy from pyweka_oner.bridge import JavaLearner

_DATA_EXTENSIONS = (".arff", ".csv", ".tsv", ".parquet")
_JAVA_CLASS = re.compile(r"\bweka(?:\.[a-z]\w*)+\.[A-Z]\w*")
_PACKAGE = re.compile(r"\bweka(?:\.[a-z]\w*)+\.(?=[A-Z])")
#: The ``serialVersionUID`` of each class in Weka 3.9.7.
SERIAL_VERSIONS = {
    "weka.classifiers.rules.OneR": -3459427003147861443,
    "weka.classifiers.rules.ZeroR": 48055541465867954,
    "weka.classifiers.meta.AdaBoostM1": -1178107808933117974,
    "weka.classifiers.meta.AttributeSelectedClassifier": -1151805453487947577,
    "weka.classifiers.meta.Bagging": -115879962237199703,
    "weka.classifiers.meta.CVParameterSelection": -6529603380876641265,
    "weka.classifiers.meta.CostSensitiveClassifier": -110658209263002404,
    "weka.classifiers.meta.FilteredClassifier": -4523450618538717400,
}


def named_datasets(datasets: Any, but_not: Iterable[FilePath | None] = ()) -> dict[str, Source]:
    """Name each data set. A folder stands for the data files in it, ``but_not`` these."""
    if isinstance(datasets, Mapping):
        return {str(name): source for name, source in datasets.items()}
    others = {os.path.realpath(path) for path in but_not if path}
    sources = [source for item in as_list(datasets) for source in _contents(item, others)]
    return _named(sources, _dataset_name)


def named_learners(learners: Any) -> dict[str, Learner[Model]]:
    """Name each learner, which may be given as Weka's command or a scikit-learn classifier."""
    if isinstance(learners, Mapping):
        named = {str(name): _parsed(learner) for name, learner in learners.items()}
    else:
        named = _named(list(map(_parsed, as_list(learners))), _learner_name)
    return {name: as_learner(learner) for name, learner in named.items()}


def learner_from(command: str) -> Learner[Model]:
    """Return our learner or, if the command names a Java class that we lack, real Weka's."""
    lacking = [name for name in _JAVA_CLASS.findall(command) if name not in SCHEMES]
    first, _, options = command.strip().partition(" ")
    if first in SCHEMES and BASE_FLAG not in options.split():  # Bagging alone wraps REPTree.
        lacking += {getattr(find_scheme(first), "default_base", first)} - SCHEMES.keys()
    if not lacking and not matching_names(first):
        raise DataError(
            f"there is no learner {first!r} here; name one such as OneR, or a class of real Weka "
            "in full, such as weka.classifiers.trees.J48"
        )
    try:
        return parse_scheme(command, "classifier")
    except DataError:
        if not lacking:
            raise
    return JavaLearner(f"{(matching_names(first) or [first])[0]} {options}")


def scheme_key(name: str, learner: Learner[Model]) -> SchemeKey:
    """Return what a result file calls a learner: one that Weka lacks goes by its own name."""
    if not hasattr(learner, "java_name"):
        return SchemeKey(name)
    version = getattr(learner, "serial_version", SERIAL_VERSIONS.get(learner.java_name, 0))
    return SchemeKey(learner.java_name, join_options(learner.options()), str(version))


def short_name(command: str) -> str:
    """Leave out the Java packages.

    >>> short_name("weka.classifiers.meta.Bagging -W weka.classifiers.rules.OneR")
    'Bagging -W OneR'
    """
    return _PACKAGE.sub("", command)


def unused(name: str, taken: Container[str]) -> str:
    """Return the name, with a number after it if it is taken."""
    numbered = (f"{name} ({copy})" for copy in itertools.count(2))
    return next(choice for choice in itertools.chain([name], numbered) if choice not in taken)


def as_list(items: Any) -> list[Any]:
    """Return several items, or one, as a list. A frame is iterable too, but is one item."""
    return list(items) if isinstance(items, list | tuple | set | Iterator | ValuesView) else [items]


def _named(items: list[Any], name_of: Callable[[Any], str]) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for item in items:
        named[unused(name_of(item), named)] = item
    return named


def _contents(source: Source, but_not: Container[str]) -> list[Source]:
    # A folder named like a Parquet file is one data set in parts.
    if not (_is_path(source) and Path(source).is_dir()) or extension(source) == ".parquet":
        return [source]
    try:
        paths = sorted(path for path in Path(source).iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise DataError(f"cannot read {source}: {error.strerror}") from error
    paths = [
        p for p in paths if extension(p) in _DATA_EXTENSIONS and os.path.realpath(p) not in but_not
    ]
    if not paths:
        raise DataError(f"the folder {source} holds no ARFF, CSV or Parquet file")
    return paths


def _is_path(source: Source) -> bool:
    return isinstance(source, str | os.PathLike)


def _dataset_name(source: Source) -> str:
    if _is_path(source):
        return stem(os.fspath(source))
    return source.relation if isinstance(source, Dataset) else "data"


def _parsed(learner: Any) -> Any:
    return learner_from(learner) if isinstance(learner, str) else learner


def _learner_name(learner: Any) -> str:
    if not isinstance(learner, Learner):
        return " ".join(repr(learner).split())
    version = getattr(learner, "weka_version", CURRENT_VERSION)
    release = "" if version == CURRENT_VERSION else f" ({version})"
    return short_name(f"{learner.name} {join_options(learner.options())}".rstrip()) + release
