"""Read a CSV file: as Weka's CSVLoader where that is right, and as its writer meant elsewhere."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import Attribute, Kind, first_repeated
from pyweka_oner.core.data import Dataset, Header, find_names
from pyweka_oner.core.reading import Reading
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.io.csv.cells import Cells, split_columns, take
from pyweka_oner.io.csv.columns import ColumnReader
from pyweka_oner.io.csv.layout import NO_HEADER, Table, find_table
from pyweka_oner.io.csv.names import matched_names, positional_names
from pyweka_oner.io.csv.numbers import DecimalMark, is_number, is_unavailable, number
from pyweka_oner.io.files import FilePath, line_number, read_bytes


@dataclass(frozen=True, kw_only=True)
class CsvOptions:
    """The options of `pyweka_oner.read`, which describes them."""

    target: str | int | None
    like: Header | None
    encoding: str
    separator: str | None
    decimal: str | None
    header: bool
    nominal: Sequence[str | int]
    numeric: Sequence[str | int]
    dates: Sequence[str | int]
    date_format: str | None
    ignore: Sequence[str | int]

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise DataError(f'decimal= (--decimal) must be "." or ",", not {self.decimal!r}')
        has_dates = self.dates or any(item.kind == "date" for item in self.training_attributes)
        if self.date_format is not None and not has_dates:
            raise DataError("date_format= (--date-format) needs the columns in dates= (--date)")

    @property
    def training_attributes(self) -> Sequence[Attribute]:
        """The attributes of ``like``."""
        return self.like.attributes if self.like else ()


def read_csv(path: FilePath, options: CsvOptions) -> tuple[Dataset, set[str]]:
    """Return every column of a file, and the names of those to leave out, which are not read."""
    content = read_bytes(path)
    notices: list[str] = []
    try:
        content = _as_utf8(content, options.encoding)
        table = find_table(content, options.separator, options.header, notices)
        data, ignored = _read_table(table, options, notices)
    except DataError as error:
        raise DataError(f"{path}: {error}") from None
    for notice in notices:
        warnings.warn(f"{path}: {notice}", DataNotice, stacklevel=3)
    name = Path(path)
    relation = (Path(name.stem) if name.suffix.lower() == ".gz" else name).stem
    return replace(data, relation=relation), ignored


def _as_utf8(content: bytes, encoding: str) -> bytes:
    try:
        return content.decode(encoding).removeprefix("\ufeff").encode()
    except LookupError:
        raise DataError(f"there is no encoding {encoding!r}") from None
    except UnicodeError as error:
        raise DataError(
            f"line {line_number(content, getattr(error, 'start', 0))} is not {encoding} text; "
            "name the file's encoding with encoding= (--encoding), such as cp1252 or utf-16"
        ) from None


def _read_table(table: Table, options: CsvOptions, notices: list[str]) -> tuple[Dataset, set[str]]:
    names = _column_names(table, options)
    # Unnamed columns are never data, but count in positions, as they do in the file.
    unnamed = {
        at for at, name in enumerate(table.names) if at < table.index_columns or not name.strip()
    }
    ignored = {*_named(names, options.ignore, options), *(names[place] for place in unnamed)}
    chosen = _chosen_kinds(names, options)
    known = {attribute.name: attribute for attribute in options.training_attributes}
    for name, kind in chosen.items():
        if name not in known or known[name].kind != kind:
            known[name] = Attribute(name, kind)
    unread = ignored | {name for name in known if known[name].kind != "numeric"}

    maybe_numeric = [at for at, name in enumerate(names) if name not in unread]
    decimal, columns = _split(table, options, [*range(table.index_columns), *maybe_numeric])
    if options.header:
        columns = _without_repeated_headers(table, columns, notices)
    _check_unnamed(table, columns, unnamed, notices)
    read: list[tuple[Attribute, NDArray[Any]]] = []
    for place, (name, column) in enumerate(zip(names, columns, strict=True)):
        if name in ignored:
            rows = len(column.codes if isinstance(column, Cells) else column)
            read.append((Attribute(name, "nominal"), np.full(rows, -1, np.int8)))
        elif not isinstance(column, Cells):
            read.append((known.get(name, Attribute(name)), column))
        else:
            reader = ColumnReader(name, column, decimal, partial(table.locate, place), notices)
            read.append(_read_column(reader, known.get(name), name in chosen, options))
    attributes = [attribute for attribute, _ in read]
    arrays = [values for _, values in read]
    doubtful = decimal.settled and (decimal.marks[0] == "," or table.separator == ";")
    reading = Reading.of(
        attributes,
        arrays,
        deduced=set(names) - set(chosen),
        decimal_mark=decimal.marks[0] if doubtful else None,
    )
    data = Dataset(attributes, arrays, reading=reading)
    named = [options.target, *options.nominal, *options.numeric, *options.dates, *options.ignore]
    named += [attribute.name for attribute in options.training_attributes]
    # Whoever calls a column by its name knows the header.
    if options.header and set(named).isdisjoint(names):
        _check_header([item for at, item in enumerate(attributes) if at not in unnamed], len(data))
    return data, ignored


def _column_names(table: Table, options: CsvOptions) -> list[str]:
    names = [name if name.strip() else f"Unnamed: {at}" for at, name in enumerate(table.names)]
    if options.like:
        names = (matched_names if options.header else positional_names)(names, options.like)
    if (name := first_repeated(names)) is not None:
        raise DataError(f"two columns are named {name!r}; rename one or, {NO_HEADER}")
    return names


def _named(names: list[str], columns: Sequence[str | int], options: CsvOptions) -> list[str]:
    if options.like:  # A test file need not have every column that the training file had.
        columns = [column for column in columns if column in names or not isinstance(column, str)]
    return find_names(names, columns)


def _chosen_kinds(names: list[str], options: CsvOptions) -> dict[str, Kind]:
    chosen: dict[str, Kind] = {}
    wishes: dict[Kind, Sequence[str | int]]
    wishes = {"nominal": options.nominal, "numeric": options.numeric, "date": options.dates}
    for kind, columns in wishes.items():
        for name in _named(names, columns, options):
            if chosen.setdefault(name, kind) != kind:
                raise DataError(f"the column {name!r} cannot be both {chosen[name]} and {kind}")
    return chosen


def _split(
    table: Table, options: CsvOptions, maybe_numeric: list[int]
) -> tuple[DecimalMark, list[Cells | Floats]]:
    """Settle the decimal mark from the first rows, and split the table into columns."""
    rows = table.first_rows()
    sample = {place: {cells[place] for cells in rows} for place in maybe_numeric}
    if options.decimal is None:
        decimal = DecimalMark.deduce(sample.values(), table.separator)
        if options.like and (trained := options.like.reading.decimal_mark):
            same_dialect = table.separator != "," or len(table.names) == 1
            decimal = decimal.after_training_with(trained, same_dialect=same_dialect)
    else:
        decimal = DecimalMark(options.decimal, settled=True)
    return decimal, split_columns(table, sample, decimal)


def _read_column(
    reader: ColumnReader, known: Attribute | None, insist: bool, options: CsvOptions
) -> tuple[Attribute, NDArray[Any]]:
    if known is None and options.like:
        # Training did without this column, so nothing in it is worth a refusal or a notice.
        try:
            return replace(reader, notices=[]).deduced()
        except DataError:
            return reader.labels(Attribute(reader.name, "nominal"))
    if known is None:
        return reader.deduced()
    if known.has_labels:
        return reader.labels(known)
    if known.kind == "date":
        pattern, dates = reader.dates(options.date_format or known.date_format)
        return replace(known, date_format=known.date_format or pattern), dates
    return known, reader.numbers(insist=insist)


def _is_word(name: str) -> bool:
    return not (is_number(name) or is_unavailable(name))


def _without_repeated_headers(
    table: Table, columns: list[Cells | Floats], notices: list[str]
) -> list[Cells | Floats]:
    """Drop the headers of files that were joined: rows of names that occur nowhere else."""
    matches = []
    for name, column in zip(table.names, columns, strict=True):
        if _is_word(name):
            if not isinstance(column, Cells) or name not in column.texts:
                return columns
            matches.append(column.codes == column.texts.index(name))
    if len(matches) < 2 or any((match != matches[0]).any() for match in matches):
        return columns
    notices.append(f"left out the rows that repeat the header ({matches[0].sum()} in all)")
    return take(columns, ~matches[0])


def _check_unnamed(
    table: Table, columns: list[Cells | Floats], unnamed: set[int], notices: list[str]
) -> None:
    for place in sorted(unnamed):
        column = columns[place]
        text = next(filter(str.strip, column.texts), None) if isinstance(column, Cells) else ""
        if text is None:
            continue
        if place >= table.index_columns:
            raise DataError(
                f"{table.locate(place, text)} is in a column that has no name; "
                f"name the column or, {NO_HEADER}"
            )
        notices.append(f"left out column {place + 1}, which has no name, as an index of the rows")


def _is_series(names: list[str], *, alone: bool) -> bool:
    """Tell whether numbers could name columns: years, wavelengths, or pandas' positions."""
    if alone:
        return names == [str(position) for position in range(len(names))]
    numbers = [value for name in names if (value := number(name, ".")) is not None]
    ascending = len(numbers) == len(names) and all(a < b for a, b in pairwise(numbers))
    return ascending and (len(numbers) > 2 or all(value.is_integer() for value in numbers))


def _check_header(attributes: list[Attribute], rows: int) -> None:
    """Refuse a header that looks like a row, which would be lost."""
    numeric = [attribute.name for attribute in attributes if attribute.kind == "numeric"]
    nominal = [attribute for attribute in attributes if attribute.has_labels]
    if any(map(_is_word, numeric)):
        return
    # A name among its own labels is a label. Labels that never repeat show nothing.
    recurring = sum(attribute.name in attribute.codes for attribute in nominal)
    distinct = sum(
        attribute.name not in attribute.codes and 0 < len(attribute.labels) < rows
        for attribute in nominal
    )
    if recurring > distinct or not _is_series(numeric, alone=not nominal):
        raise DataError(
            f"the first row, which begins {attributes[0].name[:60]!r}, looks like data; "
            f"{NO_HEADER}; if that is the header, name any of its columns in numeric= (--numeric) "
            "or nominal= (--nominal)"
        )
