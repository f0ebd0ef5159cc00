"""Read the filters that Weka has recorded in a relation name."""

import re
from typing import NamedTuple

from pyweka_oner.java.options import join_options
from pyweka_oner.protocols.filter import Filter
from pyweka_oner.protocols.registry import find_scheme
from pyweka_oner.protocols.scheme import parse_scheme

_ENTRY = re.compile(r"-(?=weka\.filters\.)")


class History(NamedTuple):
    """The name that the data had first, and the filters applied since, in order."""

    name: str
    filters: list[Filter]


def filter_history(relation: str, original: str = "") -> History:
    """Undo `Filter.sign`. The class, ``-decimal`` and the batch are not recorded.

    Filters that the ``original`` name already records are left in the name. One that is not
    built here is refused.

    >>> name, filters = filter_history("iris-weka.filters.unsupervised.attribute.Remove-V-R1-3")
    >>> name, filters[0].to_weka()
    ('iris', 'weka.filters.unsupervised.attribute.Remove -V -R 1-3')
    """
    known = original if f"{relation}-".startswith(f"{original}-") else ""
    name, *entries = _ENTRY.split(relation.removeprefix(known))
    filters: list[Filter] = []
    for latest in map(_parsed, entries):
        # The members of a filter make their own entries before it lists them again.
        count = len(latest.members)
        if count and tuple(filters[-count:]) == latest.members:
            del filters[-count:]
        filters.append(latest)
    return History(known + name, filters)


def _parsed(entry: str) -> Filter:
    """Put back the spaces in a class name and its options, which are written without them."""
    java_name, dash, options = entry.partition("-")
    cls = find_scheme(java_name, "filter")
    flags = [*(flag.name for flag in cls.flags().values()), *cls.unsupported]
    # A nested command keeps its spaces, so a flag that follows one belongs to that command.
    any_flag = "|".join(map(re.escape, sorted(flags, key=len, reverse=True)))
    words = re.split(f"(?<! )({any_flag})", dash + options)
    parsed: Filter = parse_scheme(join_options([java_name, *words]), "filter")
    return parsed
