"""What a table remembers of how it was read, so that new data can be read alike."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.columns import Column, dense
from pyweka_oner.core.spellings import gap_label


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How a table was read. A model keeps that of its training data, in its header.

    Attributes
    ----------
    deduced
        The columns whose kind, and order of labels, were found from their values.
    decimal_mark
        That of a CSV file, where it might have been another.
    missing
        The caller's own markers of a missing value.
    marked_gaps
        The columns that have no missing value, but a label such as ``NA`` in its place.
    local_times
        The date columns that gave no time zone.
    zone
        The zone in which such times are read, if the table has dates and the zone has a name.
    """

    deduced: frozenset[str] = frozenset()
    decimal_mark: str | None = None
    missing: tuple[str, ...] = ()
    marked_gaps: frozenset[str] = frozenset()
    local_times: frozenset[str] = frozenset()
    zone: str | None = None

    @classmethod
    def of(
        cls,
        attributes: Sequence[Attribute],
        columns: Sequence[Column],
        *,
        deduced: Iterable[str] = (),
        decimal_mark: str | None = None,
        missing: Iterable[str] = (),
        local_times: Iterable[str] = (),
        zone: str | None = None,
    ) -> Reading:
        """Describe columns that have just been read, by default on this machine's clock.

        A date with a format need not be among ``local_times``, as its format tells.
        """
        deduced = frozenset(deduced)
        marked_gaps = (
            attribute.name
            for position, attribute in enumerate(attributes)
            if attribute.labels
            and attribute.name in deduced
            and gap_label(attribute) is not None
            and not attribute.is_missing(dense(columns[position])).any()
        )
        if dates := [attribute for attribute in attributes if attribute.kind == "date"]:
            from pyweka_oner.java.calendar import machine_zone

            zone = zone or machine_zone()
        return cls(
            deduced=deduced,
            decimal_mark=decimal_mark,
            missing=tuple(missing),
            marked_gaps=frozenset(marked_gaps),
            local_times=frozenset([*local_times, *(a.name for a in dates if _lacks_zone(a))]),
            zone=zone if dates else None,
        )


def _lacks_zone(attribute: Attribute) -> bool:
    letters = re.sub("'[^']*'", "", attribute.date_format or "")
    return bool(letters) and set(letters).isdisjoint("zZX")
