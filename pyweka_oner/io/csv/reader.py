"""Read a CSV file: as Weka's CSVLoader where that is right, and as its writer meant elsewhere."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.core.attribute import MISSING, Attribute, Kind, first_repeated
from pyweka_oner.core.data import Dataset, Header, find_names
from pyweka_oner.core.matching import match_labels, without_numbers
from pyweka_oner.core.numerals import number
from pyweka_oner.core.reading import Reading
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.io.csv import surplus
from pyweka_oner.io.csv.cells import Cells, split_columns
from pyweka_oner.io.csv.columns import ColumnReader
from pyweka_oner.io.csv.decimals import Decimals
from pyweka_oner.io.csv.layout import Table, find_table, is_word
from pyweka_oner.io.csv.names import matched_names, positional_names
from pyweka_oner.io.csv.quotes import with_standard_quotes
from pyweka_oner.io.csv.separators import find_separator
from pyweka_oner.io.files import line_number, stem

_ARFF = re.compile(rb"(?i)(?:\s|%.*\n)*@relation\s")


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
    missing: tuple[str, ...]

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise DataError(f'decimal= (--decimal) must be "." or ",", not {self.decimal!r}')
        trained = self.like and any(item.kind == "date" for item in self.like.attributes)
        if self.date_format is not None and not (self.dates or trained):
            raise DataError("date_format= (--date-format) needs the columns in dates= (--date)")


def parse_csv(content: bytes, source: str, options: CsvOptions) -> tuple[Dataset, set[str]]:
    """Return a file's columns, and the names of those to leave out, which are not read."""
    notices: list[str] = []
    try:
        separator, content = _standard(content, options.encoding, options.separator, options.header)
        scored = options.like is not None
        table = find_table(content, separator, notices, header=options.header, scored=scored)
        result = _read_table(table, stem(source), options, notices)
    except DataError as error:
        raise DataError(f"{source}: {error}") from None
    for notice in notices:
        warnings.warn(f"{source}: {notice}", DataNotice, stacklevel=3)
    return result


def split_as_written(
    content: bytes, encoding: str, separator: str | None, header: bool
) -> tuple[Table, list[Any]]:
    """Return the `Cells` of the rows that `parse_csv` reads for scoring, and of any row of sums."""
    separator, content = _standard(content, encoding, separator, header)
    table = find_table(content, separator, [], header=header, scored=True)
    columns = split_columns(table, {}, ".", ())
    return table, surplus.without_repeated_headers(table, columns, []) if header else columns


def _standard(
    content: bytes, encoding: str, separator: str | None, header: bool
) -> tuple[str, bytes]:
    """Return the separator, and the content in UTF-8 with standard quotes."""
    content = _as_utf8(content, encoding)
    if _ARFF.match(content):
        raise DataError("this is an ARFF file; give it a name that ends in .arff")
    separator, content = find_separator(content, separator, header)
    return separator, with_standard_quotes(content, separator.encode())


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


def _read_table(
    table: Table, relation: str, options: CsvOptions, notices: list[str]
) -> tuple[Dataset, set[str]]:
    names = _column_names(table, options)
    ignored = set(_named(table, names, options.ignore))
    chosen = _chosen_kinds(table, names, options)
    known = {item.name: item for item in (options.like.attributes if options.like else ())}
    for name, kind in chosen.items():
        if name not in known or known[name].kind != kind:
            known[name] = Attribute(name, kind)
    unread = ignored | {name for name in known if known[name].kind != "numeric"}
    decimals, columns = _split(table, options, [name not in unread for name in names])
    if options.header:
        columns = surplus.without_repeated_headers(table, columns, notices)
    columns = surplus.without_sums(columns, decimals.mark or ".", notices)
    for place, (name, column) in enumerate(zip(names, columns, strict=True)):
        if name not in ignored and surplus.is_no_data(table, place, column, notices):
            ignored.add(name)

    names, attributes, arrays = names[: table.named_width], [], []
    for place, (name, column) in enumerate(zip(names, columns, strict=False)):
        values: NDArray[Any]
        if name in ignored:
            attribute, values = Attribute(name, "nominal"), np.full(len(column), MISSING, np.int8)
        elif isinstance(column, Cells):
            locate = partial(table.locate, place)
            reader = ColumnReader(name, column, decimals, options.missing, locate, notices)
            attribute, values = _read_column(reader, known.get(name), name in chosen, options)
        else:
            attribute, values = known.get(name) or Attribute(name), column
        if attribute.kind == "numeric":
            values = without_numbers(values, options.missing)
        attributes.append(attribute)
        arrays.append(values)

    # Whoever calls a column by its name knows the header.
    named = {options.target, *options.ignore, *options.nominal, *options.numeric, *options.dates}
    if options.header and named.union(known if options.like else ()).isdisjoint(names):
        kept = [item for item in attributes if item.name not in ignored]
        _check_header(kept, len(arrays[0]), titled=table.titled)
    reading = Reading.of(
        attributes,
        arrays,
        deduced=set(names) - set(chosen),
        decimal_mark=decimals.mark if decimals.mark == "," or table.separator == ";" else None,
        missing=options.missing,
    )
    return Dataset(attributes, arrays, relation=relation, reading=reading), ignored & set(names)


def _column_names(table: Table, options: CsvOptions) -> list[str]:
    names = [name if name.strip() else f"Unnamed: {at}" for at, name in enumerate(table.names)]
    if options.like:
        names = (matched_names if options.header else positional_names)(names, options.like)
    if (name := first_repeated(names)) is not None:
        raise DataError(f"two columns are named {name!r}; rename one or, {surplus.NO_HEADER}")
    return names


def _named(table: Table, names: list[str], columns: Sequence[str | int]) -> list[str]:
    if table.scored:  # A test file need not have every column that the training file had.
        columns = [column for column in columns if column in names or not isinstance(column, str)]
    # Counting from the end starts at the last name, since separators often trail it.
    from_end = [at for at in columns if not isinstance(at, str) and at < 0]
    others = [at for at in columns if at not in from_end]
    return find_names(names[: table.named_width], from_end) + find_names(names, others)


def _chosen_kinds(table: Table, names: list[str], options: CsvOptions) -> dict[str, Kind]:
    chosen: dict[str, Kind] = {}
    wishes: dict[Kind, Sequence[str | int]]
    wishes = {"nominal": options.nominal, "numeric": options.numeric, "date": options.dates}
    for kind, columns in wishes.items():
        for name in _named(table, names, columns):
            if chosen.setdefault(name, kind) != kind:
                raise DataError(f"the column {name!r} cannot be both {chosen[name]} and {kind}")
    return chosen


def _split(table: Table, options: CsvOptions, eligible: list[bool]) -> tuple[Decimals, list[Any]]:
    """Learn the decimal mark from the columns ``eligible`` as numbers, and split the table."""
    first = compress(enumerate(zip(*table.first_rows(), strict=True)), eligible)
    gaps = {"", "?", *options.missing}
    sample = {at: [text for text in texts if text.strip() not in gaps] for at, texts in first}
    trained = options.like.reading.decimal_mark if options.like else None
    decimals = Decimals(sample.values(), table.separator, options.decimal, trained)
    if not (decimals.mark or decimals.trusts_points) and b"." in table.content:
        sample = {}
    return decimals, split_columns(table, sample, decimals.mark or ".", options.missing)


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
        labels = reader.labels(known)
        mark = "," if reader.decimals.mark == "," else "."
        return match_labels(*labels, known, decimal_mark=mark) if known.labels else labels
    if known.kind == "date":
        return reader.dates(known, options.date_format)
    return known, reader.numbers(insist=insist)


def _check_header(attributes: list[Attribute], rows: int, *, titled: bool) -> None:
    """Refuse a header that looks like a row, which would be lost."""
    numeric = [attribute.name for attribute in attributes if attribute.kind == "numeric"]
    nominal = [attribute for attribute in attributes if attribute.has_labels]
    if any(map(is_word, numeric)):
        return
    # A name among its own labels is a label. Labels that never repeat show nothing.
    recurring = sum(item.name in item.codes for item in nominal)
    distinct = sum(item.name not in item.codes and 0 < len(item.labels) < rows for item in nominal)
    # A title may be a header that lacks names, so then nothing outweighs such a label.
    if recurring > (0 if titled else distinct) or not _can_be_names(numeric, alone=not nominal):
        above = "if the line above it is the header, name every column there; " if titled else ""
        raise DataError(
            f"the first row, which begins {attributes[0].name[:60]!r}, looks like data; {above}"
            f"{surplus.NO_HEADER}; if that is the header, name any of its columns in numeric= "
            "(--numeric) or nominal= (--nominal)"
        )


def _can_be_names(texts: list[str], *, alone: bool) -> bool:
    """Tell whether numbers can name columns: pandas' positions, or years or wavelengths."""
    numbers = [value for text in texts if (value := number(text)) is not None]
    if numbers == list(range(len(texts))):
        return True
    ascending = len(numbers) == len(texts) and all(a < b for a, b in pairwise(numbers))
    whole = all(value.is_integer() for value in numbers)
    return ascending and not alone and len(numbers) >= (2 if whole else 3)
