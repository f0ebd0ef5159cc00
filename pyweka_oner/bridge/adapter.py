"""Any classifier or filter of real Weka, as a learner or filter here."""

import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.bridge.instances import from_instances, in_terms_of, to_instances
from pyweka_oner.bridge.jvm import start_weka
from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.core.distributions import Distributions
from pyweka_oner.errors import DataError
from pyweka_oner.java.options import join_options, split_options, without_flags
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.filter import Filter, FirstBatch, FittedFilter, LaterBatch
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
from pyweka_oner.protocols.scheme import Scheme


def _java(name: str) -> Any:
    return start_weka().java(name)


@contextmanager
def _refusals(subject: str) -> Iterator[None]:
    """Turn what Java throws into a DataError."""
    throwable = _java("java.lang.Throwable")
    try:
        yield
    except throwable as error:
        message = str(error.getMessage() or error).strip().removeprefix(f"{subject}: ")
        raise DataError(f"{subject}: {message}") from None


def _command_of(scheme: Any) -> str:
    words = scheme.getOptions() if isinstance(scheme, _java("weka.core.OptionHandler")) else ()
    return f"{scheme.getClass().getName()} {join_options(map(str, words))}".rstrip()


@dataclass(frozen=True, init=False, repr=False)
class _JavaScheme(Scheme):
    """A Java class and its options, which ``command`` holds as Weka lists them."""

    command: str
    _interface: ClassVar[str]

    def __init__(self, command: str) -> None:
        name, *words = split_options(command) or [""]
        interface = _java(self._interface)
        try:
            is_known = interface.class_.isAssignableFrom(_java(name).class_)
        except TypeError:
            is_known = False
        if not is_known:
            raise DataError(f"Weka has no {self.role} {name!r}; give the full name of its class")
        with _refusals(name):
            example = _java("weka.core.Utils").forName(interface, name, words)
        vars(self).update(java_name=name, command=_command_of(example), _example=example)

    def _as_shown_by(self, trained: Any) -> Self:
        """Return these settings as Weka lists them after training, which may change some."""
        other = copy.copy(self)
        vars(other).update(command=_command_of(trained))
        return other

    def _fresh(self) -> Any:
        """Return an untrained copy, as Weka makes for each fold."""
        return _java("weka.core.SerializedObject")(vars(self)["_example"]).getObject()

    def _implements(self, interface: str) -> bool:
        return bool(isinstance(vars(self)["_example"], _java(f"weka.core.{interface}")))

    def options(self) -> list[str]:
        return split_options(self.command)[1:]

    def with_options(self, words: Sequence[str]) -> Self:
        others = without_flags(words[::2], self.options())
        return type(self)(f"{self.java_name} {join_options([*words, *others])}")

    def for_release(self, weka_version: str) -> Self:
        return self

    @property
    def randomizable(self) -> bool:  # type: ignore[override]
        """Whether a wrapper replaces the seed."""
        return self._implements("Randomizable")

    def with_seed(self, seed: int) -> Self:
        """Return these settings with another seed, if wrappers may replace it."""
        if not self.randomizable:
            return self
        other, example = copy.copy(self), self._fresh()
        example.setSeed(seed)
        vars(other).update(command=_command_of(example), _example=example)
        return other

    @property
    def capabilities(self) -> Capabilities:
        """What a wrapper needs to know. Weka makes its own, finer checks."""
        handles = vars(self)["_example"].getCapabilities().handles
        capability = _java("weka.core.Capabilities").Capability
        return Capabilities(
            numeric_class=bool(handles(capability.NUMERIC_CLASS)),
            strings=bool(handles(capability.STRING_ATTRIBUTES)),
            row_weights=self._implements("WeightedInstancesHandler"),
            attribute_weights=True,
        )

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.command!r})"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class JavaModel(Model):
    """A classifier that real Weka has trained. It lives in Java, so cannot be saved."""

    header: Header
    classifier: Any

    def distributions(self, data: Dataset, rows: Integers | slice = slice(None)) -> Distributions:
        data = in_terms_of(self.header, data.take(np.arange(len(data))[rows]))
        # Like Weka's Evaluation, hide the class from the classifier.
        instances = to_instances(data.without_values(data.target.name))
        with _refusals(self.learner.java_name):
            table = [self.classifier.distributionForInstance(row) for row in instances]
        width = len(self.target.labels) or 1
        return Distributions.per_row(np.array(table, np.float64).reshape(len(data), width))

    def measures(self) -> dict[str, float]:
        if not isinstance(self.classifier, _java("weka.core.AdditionalMeasureProducer")):
            return {}
        with _refusals(self.learner.java_name):
            names = _java("java.util.Collections").list(self.classifier.enumerateMeasures())
            return {str(name): float(self.classifier.getMeasure(name)) for name in names}

    def __str__(self) -> str:
        return str(self.classifier.toString())


@dataclass(frozen=True, init=False, repr=False)
class JavaLearner(_JavaScheme, Learner[JavaModel]):
    """Any classifier of real Weka, run in Java.

    Parameters
    ----------
    command
        The full name of the class, and its options.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> j48 = JavaLearner("weka.classifiers.trees.J48 -C 0.25")  # doctest: +SKIP
    >>> pw.cross_validate(j48, pw.load_dataset("iris"))  # doctest: +SKIP
    <Evaluation: 144/150 correct>
    """

    _interface = "weka.classifiers.Classifier"

    @property
    def serial_version(self) -> int:
        """The ``serialVersionUID`` of the class."""
        described = _java("java.io.ObjectStreamClass").lookup(_java(self.java_name))
        return int(described.getSerialVersionUID())

    def build(self, data: Dataset) -> JavaModel:
        return self._trained(to_instances(data), data.header)

    def sample_fits(self, data: Dataset) -> Callable[[Iterable[Integers]], Iterator[JavaModel]]:
        everything = to_instances(data)
        each_row = list(everything)

        def trained(rows: Integers) -> JavaModel:
            sample = _java("weka.core.Instances")(everything, len(rows))
            sample.addAll([each_row[row] for row in rows.tolist()])
            return self._trained(sample, data.header)

        return lambda samples: map(trained, samples)

    def _trained(self, instances: Any, header: Header) -> JavaModel:
        classifier = self._fresh()
        with _refusals(self.java_name):
            classifier.buildClassifier(instances)
        learner = self._as_shown_by(classifier)
        return JavaModel(
            learner=learner, target=header.target, header=header, classifier=classifier
        )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FittedJavaFilter(FittedFilter):
    """A filter of real Weka that has seen its first batch."""

    java_filter: Any

    @property
    def keeps_class(self) -> bool:
        return bool(self.java_filter.getOutputFormat().classIndex() >= 0)

    def convert(self, data: Dataset) -> LaterBatch:
        instances = to_instances(in_terms_of(self.header, data), has_class=self.has_class)
        filtered = self.filtered(instances)
        if len(filtered) == len(data):
            return LaterBatch(filtered)
        # Weka does not say which rows it dropped, so ask about each.
        alone = (_java("weka.core.Instances")(instances, row, 1) for row in range(len(data)))
        return LaterBatch(filtered, np.flatnonzero([len(self._used(row)) for row in alone]))

    def filtered(self, instances: Any) -> Dataset:
        """Pass a batch through the filter."""
        return from_instances(self._used(instances), self.header)

    def _used(self, instances: Any) -> Any:
        with _refusals(self.filter.java_name):
            return _java("weka.filters.Filter").useFilter(instances, self.java_filter)


@dataclass(frozen=True, init=False, repr=False)
class JavaFilter(_JavaScheme, Filter):
    """Any filter of real Weka, run in Java.

    Parameters
    ----------
    command
        The full name of the class, and its options.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> name = "weka.filters.unsupervised.attribute.PrincipalComponents"
    >>> len(JavaFilter(name).apply(pw.load_dataset("iris")).attributes)  # doctest: +SKIP
    3
    """

    _interface = "weka.filters.Filter"

    @property
    def keeps_rows(self) -> bool:
        return ".attribute." in self.java_name

    def build(self, data: Dataset, has_class: bool) -> FirstBatch:
        instances, java_filter = to_instances(data, has_class=has_class), self._fresh()
        with _refusals(self.java_name):
            java_filter.setInputFormat(instances)
        fitted = FittedJavaFilter(
            filter=self, header=data.header, has_class=has_class, java_filter=java_filter
        )
        filtered = fitted.filtered(instances)
        return FirstBatch(filtered, replace(fitted, filter=self._as_shown_by(java_filter)))

    def sign(self, data: Dataset) -> Dataset:
        return data  # Weka has done so.
