"""What a table remembers of how it was read, so that new data can be read alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.columns import Column, dense
from pyweka_oner.core.spellings import gap_label
lazy from pyweka_oner.java.calendar import machine_zone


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
        known: Reading | None = None,
    ) -> Reading:
        """Add to what is ``known`` of columns that have just been read, all that they show.

        The zone is by default the machine's. A date's format tells whether it is a local time.
        """
        known, zone = known or cls(), None
        marked_gaps = (
            attribute.name
            for position, attribute in enumerate(attributes)
            if attribute.labels
            and attribute.name in known.deduced
            and gap_label(attribute) is not None
            and not attribute.is_missing(dense(columns[position])).any()
        )
        if dates := [attribute for attribute in attributes if attribute.kind == "date"]:
            zone = known.zone or machine_zone()
        local_times = known.local_times | {item.name for item in dates if _lacks_zone(item)}
        return replace(
            known, marked_gaps=frozenset(marked_gaps), local_times=local_times, zone=zone
        )


def _lacks_zone(attribute: Attribute) -> bool:
    letters = re.sub("'[^']*'", "", attribute.date_format or "")
    return bool(letters) and set(letters).isdisjoint("zZX")
