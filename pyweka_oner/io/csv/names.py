"""Name the columns of a CSV file, in a test file as they were named in training."""

import re
from itertools import pairwise

from pyweka_oner.core.attribute import Attribute, first_repeated, without_blanks
from pyweka_oner.core.data import Header, listed
from pyweka_oner.core.numerals import number
from pyweka_oner.errors import DataError
from pyweka_oner.io.csv.layout import NO_HEADER, Table, is_word
from pyweka_oner.io.options import Options

_YEARS = frozenset(range(1800, 2101))
_MOST_ASCENDING_BY_CHANCE = 7


def column_names(table: Table, options: Options) -> list[str]:
    """Return a different name for each column."""
    names = without_blanks(table.names)
    if options.like:
        names = (_matched_names if options.header else positional_names)(names, options.like)
    if (name := first_repeated(names)) is not None:
        raise DataError(f"two columns are named {name!r}; rename one or, {NO_HEADER}")
    return names


def positional_names(names: list[str], training: Header) -> list[str]:
    """Name the columns of a file without a header, which may lack the class."""
    wanted = [attribute.name for attribute in training.attributes]
    target = wanted[training.target_index]
    predictors = [name for name in wanted if name != target]
    # Gaps in att1, att2, ... show that training left columns out. They must be in this file too.
    numbered = all(re.fullmatch(r"att\d+", name) for name in wanted)
    if numbered and wanted[-1] != f"att{len(wanted)}":
        if set(names) >= set(predictors) and (target in names or target == wanted[-1]):
            return names
    elif len(names) in (len(wanted), len(predictors)):
        return wanted if len(names) == len(wanted) else predictors
    elif numbered and len(names) > len(wanted):
        return names
    raise DataError(
        f"without a header, its {len(names)} columns cannot be matched with {listed(wanted)}; "
        "give it the columns of the training file, or a header"
    )


def check_header(table: Table, attributes: list[Attribute], rows: int) -> None:
    """Refuse a header that looks like a row, which would be lost."""
    numeric = [attribute.name for attribute in attributes if attribute.kind == "numeric"]
    nominal = [attribute for attribute in attributes if attribute.has_labels]
    if any(map(is_word, numeric)):
        return
    # A name among its own labels is a label. Labels that seldom repeat show nothing.
    recurring = sum(item.name in item.codes for item in nominal)
    distinct = sum(
        item.name not in item.codes and 0 < 2 * len(item.labels) <= rows for item in nominal
    )
    named = _can_be_names(
        numeric, has_index=_has_index(table), has_labels=bool(nominal), is_likely=distinct > 0
    )
    # Nothing outweighs such a label beside numbers, or under a title that may be the header.
    if recurring > (0 if table.titled or numeric else distinct) or not named:
        above = "if the line above it is the header, name every column there; " * table.titled
        raise DataError(
            f"the first row, which begins {attributes[0].name[:60]!r}, looks like data; {above}"
            f"{NO_HEADER}; if that is the header, name any of its columns in numeric= "
            "(--numeric) or nominal= (--nominal)"
        )


def _has_index(table: Table) -> bool:
    """Tell whether the first column has no name, and starts as an index does."""
    first = next((cells[0] for _, cells in table.rows()), "")
    return not table.names[0] and (first.isdigit() or is_word(first))


def _matched_names(names: list[str], training: Header) -> list[str]:
    """Respell the names that differ from a training name only in case or surrounding spaces."""
    known, present = dict.fromkeys(item.name for item in training.attributes), set(names)
    absent = {name.strip().casefold(): name for name in known if name not in present}
    return [name if name in known else absent.get(name.strip().casefold(), name) for name in names]


def _can_be_names(texts: list[str], *, has_index: bool, has_labels: bool, is_likely: bool) -> bool:
    """Tell whether numbers can name columns: pandas' positions, or years or wavelengths."""
    numbers = [value for text in texts if (value := number(text)) is not None]
    if numbers == list(range(len(texts))):
        return True
    steps = [after - before for before, after in pairwise(numbers)]
    if len(numbers) < len(texts) or min(steps, default=0) <= 0:
        return False
    are_few = len(numbers) == 2 and not all(value.is_integer() for value in numbers)
    is_even = len(steps) > 1 and len(set(steps)) == 1
    is_scale = is_even or len(numbers) > _MOST_ASCENDING_BY_CHANCE or set(numbers) <= _YEARS
    return has_index or (has_labels and not are_few and (is_likely or is_scale))
