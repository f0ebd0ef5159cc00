"""Which schemes and what kinds of data to generate."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from pyweka_oner.harness.cases import full_command
from pyweka_oner.protocols.registry import all_schemes, find_scheme, matching_names
from pyweka_oner.protocols.scheme import Scheme

#: What can be left out of the data.
TRAITS = ("numbers", "dates", "strings", "missing", "weights", "class-only")
#: OneR has the more ways to go wrong.
DEFAULT_LEARNERS = ("OneR", "OneR", "OneR", "ZeroR")


class Scope(NamedTuple):
    """Each scheme is a Weka command, or a class whose options are drawn at random."""

    schemes: Sequence[str | type[Scheme]]
    without: Collection[str] = ()


def named_schemes(texts: Iterable[str], role: str) -> Iterator[str | type[Scheme]]:
    """Take a bare name for its class, and ``all`` for every class of this role."""
    for text in texts:
        if text == "all":
            yield from all_schemes(role)
        else:
            yield find_scheme(text, role) if matching_names(text) else full_command(text, role)
