"""Read a CSV file: as Weka's CSVLoader where that is right, and as its writer meant elsewhere."""

import warnings
from functools import partial
from numbers import Integral
from typing import Any

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset, find_position
from pyweka_oner.core.matching import without_numbers
from pyweka_oner.core.reading import Reading
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.io.csv import surplus
from pyweka_oner.io.csv.cells import Cells, split_columns
from pyweka_oner.io.csv.columns import ColumnReader
from pyweka_oner.io.csv.decimals import Decimals
from pyweka_oner.io.csv.layout import Table, find_table
from pyweka_oner.io.csv.names import check_header, column_names
from pyweka_oner.io.files import stem
from pyweka_oner.io.options import Choices, Options


def parse_csv(content: bytes, source: str, options: Options) -> Dataset:
    """Read the content of the file that is called ``source``."""
    if options.decimal not in (None, ".", ","):
        raise DataError(f'decimal= (--decimal) must be "." or ",", not {options.decimal!r}')
    table = find_table(content, options, scored=options.like is not None)
    data = _read_table(table, stem(source), options)
    for notice in table.notices:
        warnings.warn(f"{source}: {notice}", DataNotice, stacklevel=4)
    return data


def split_as_written(
    content: bytes, encoding: str, separator: str | None, header: bool
) -> tuple[Table, list[Any]]:
    """Return the `Cells` of the rows that `parse_csv` reads for scoring, and of any row of sums."""
    options = Options(encoding=encoding, separator=separator, header=header)
    table = find_table(content, options, scored=True)
    columns = split_columns(table, {}, ".", ())
    return table, surplus.without_repeated_headers(table, columns) if header else columns


def _read_table(table: Table, relation: str, options: Options) -> Dataset:
    names = column_names(table, options)
    choices = _choices(table, names, options)
    known = _known_attributes(options, choices)
    never_numbers = {name for name, item in known.items() if item.kind != "numeric"}
    sample = {
        at: texts
        for at, texts in enumerate(table.first_cells(options.missing))
        if at not in choices.ignored and names[at] not in never_numbers
    }
    decimals = Decimals(sample.values(), table.separator, options)
    columns = split_columns(table, sample, decimals.plain_mark, options.missing)

    if options.header:
        columns = surplus.without_repeated_headers(table, columns)
    columns = surplus.without_sums(table, columns, decimals.mark or ".")
    others = (at for at in range(len(names)) if at not in choices.ignored)
    kept, target = choices.kept([at for at in others if surplus.is_no_data(table, at, columns[at])])

    attributes, arrays = [], []
    for at in kept:
        name, values = names[at], columns[at]
        if isinstance(values, Cells):
            cells, locate = values.present(options.missing), partial(table.locate, at)
            reader = ColumnReader(name, cells, decimals, options, locate, table.notices)
            attribute, values = reader.read(known.get(name), insist=name in choices.kinds)
        else:
            attribute = known.get(name) or Attribute(name)
        attributes.append(attribute)
        is_numeric = attribute.kind == "numeric"
        arrays.append(without_numbers(values, options.missing) if is_numeric else values)

    # Whoever calls a column by its name knows the header.
    named = {options.target, *options.ignore, *options.nominal, *options.numeric, *options.dates}
    if options.header and named.union(known if options.like else ()).isdisjoint(names):
        check_header(table, attributes, len(arrays[0]))
    mark = decimals.mark if decimals.mark == "," or table.separator == ";" else None
    deduced = frozenset(names).difference(choices.kinds)
    how = Reading(deduced=deduced, decimal_mark=mark, missing=options.missing)
    reading = Reading.of(attributes, arrays, how)
    return Dataset(attributes, arrays, target, relation=relation, reading=reading)


def _choices(table: Table, names: list[str], options: Options) -> Choices:
    positions = {name: at for at, name in enumerate(names)}
    named = {name: at for at, name in enumerate(names[: table.named_width])}

    def find(key: str | int) -> int:
        # Separators often trail the last name. Their columns count only if an option gives one.
        is_position = isinstance(key, Integral) and 0 <= int(key) < len(names)
        is_name = isinstance(key, str) and key in positions
        return find_position(positions if is_position or is_name else named, key)

    return Choices(options, names, find)


def _known_attributes(options: Options, choices: Choices) -> dict[str, Attribute]:
    """Return the attributes of training, and a new one wherever another kind was chosen."""
    known = {item.name: item for item in (options.like.attributes if options.like else ())}
    for name, kind in choices.kinds.items():
        if name not in known or known[name].kind != kind:
            known[name] = Attribute(name, kind)
    return known
