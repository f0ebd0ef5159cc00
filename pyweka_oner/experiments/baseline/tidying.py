"""Tidy a table as its owner would before learning, and record the options that do the same."""

import re
import warnings
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset, listed
from pyweka_oner.core.distinct import distinct_whole_numbers, occurring
from pyweka_oner.core.spellings import gap_label
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.experiments.baseline.dates import as_dates, with_dates
from pyweka_oner.io.options import as_tuple, with_options
from pyweka_oner.protocols.capabilities import with_whole_numbers_as_labels
from pyweka_oner.schemes.oner.model import mostly_differ

_MOST_NUMBERS_AS_LABELS = 20
# id, customer_id, ID number and PassengerId, but not paid or LIPID.
_ID_NAME = re.compile(r"(?<![A-Za-z])(?i:id)(?![A-Za-z])|(?<=[a-z])I[Dd](?![a-z])")


@dataclass
class Tidying:
    """The ``data`` so far, the ``options`` of `read` that give it, and ``notes`` on each step.

    The columns named in ``kept`` stay as they are.
    """

    data: Dataset
    options: dict[str, Any]
    kept: Collection[str]
    notes: list[str] = field(default_factory=list)

    def settle_class(self) -> None:
        """Take a few whole numbers for labels, and refuse a class that names its rows."""
        target, values = self.data.target, self.data.target_values
        if target.name in self.kept:
            return
        if target.has_labels and _is_identifier(target, values):
            raise DataError(
                f"the class {target.name!r} has {len(target.labels):,} labels for "
                f"{len(values):,} rows; choose the column to predict with target= (-c)"
            )
        if target.name in self.data.reading.marked_gaps:
            self.notes.append(
                f"Kept {gap_label(target)!r} as a class; if it means unknown, name it in --missing."
            )
        if target.kind == "string":
            self._read_as_labels([target.name])
        elif target.kind == "numeric" and _are_labels(values):
            if target.name in self.data.reading.deduced:  # OneR does this unasked.
                with warnings.catch_warnings(action="ignore", category=DataNotice):
                    self.data = with_whole_numbers_as_labels(self.data)
            else:
                self._read_as_labels([target.name])
            labels = listed(self.data.target.labels)
            self.notes.append(f"Took the numbers in {target.name!r} as the labels {labels}.")

    def read_dates(self) -> None:
        """Read dates in the first pattern that is certain, and leave out those in any other."""
        fits = {each.name: fit for each in self._examined() if (fit := as_dates(each))}
        certain = [next(iter(fit)) for fit in fits.values() if len(fit) == 1]
        given = self.options.get("dates") or not certain
        pattern = self.options.get("date_format") if given else certain[0]
        if names := [name for name, fit in fits.items() if pattern in fit]:
            self.data = with_dates(self.data, [fits[name][pattern] for name in names])
            self._add("dates", names)
            self.options["date_format"] = pattern
            self.notes.append(
                f"Read as dates{f' ({pattern})' if pattern else ''}: {listed(names)}."
            )
        self._leave_out(
            [name for name in fits if name not in names],
            "dates that need --date and --date-format",
        )

    def leave_out_identifiers(self) -> None:
        """Leave out the columns that name their rows, and read other strings as labels."""
        data = self.data
        names = [a.name for a in self._examined() if _is_identifier(a, data.values(a.name))]
        self._leave_out(names, "identifiers")
        if strings := [each.name for each in self.data.attributes if each.kind == "string"]:
            self._read_as_labels(strings)
            self.notes.append(f"Read as labels: {listed(strings)}.")

    def _examined(self) -> list[Attribute]:
        spared = {self.data.target.name, *self.kept}
        return [each for each in self.data.attributes if each.name not in spared]

    def _read_as_labels(self, names: list[str]) -> None:
        self.data = with_options(
            self.data, dict.fromkeys(names, "nominal"), self.data.reading.missing
        )
        self._add("nominal", names)

    def _leave_out(self, names: list[str], reason: str) -> None:
        if names:
            self.data = self.data.drop(*names)
            self._add("ignore", names)
            self.notes.append(f"Left out as {reason}: {listed(names)}.")

    def _add(self, option: str, names: list[str]) -> None:
        self.options[option] = [*as_tuple(self.options.get(option)), *names]


def _are_labels(values: Floats) -> bool:
    if not (distinct := distinct_whole_numbers(values)):
        return False
    count = len(distinct[0])
    return 0 < count <= _MOST_NUMBERS_AS_LABELS and not mostly_differ(count, len(values))


def _is_identifier(attribute: Attribute, values: Any) -> bool:
    known = values[~attribute.is_missing(values)]
    if attribute.has_labels:
        return mostly_differ(int(occurring(known, len(attribute.labels)).sum()), len(known))
    if attribute.kind == "date" or not len(known) or not np.isfinite(known).all():
        return False
    # Prices mostly differ too, so numbers must also be named as an identifier, or count the rows.
    if _ID_NAME.search(attribute.name) or (known[1:] > known[:-1]).all():
        return not (known % 1).any() and mostly_differ(len(np.unique(known)), len(known))
    low = known.min()
    is_gapless = known.max() == low + len(known) - 1 and not (known % 1).any()
    return is_gapless and len(np.unique(known)) == len(known) and mostly_differ(len(known), 0)
