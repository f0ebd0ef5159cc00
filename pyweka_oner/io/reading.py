"""Read a data file of any supported format."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol

from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.errors import DataError
from pyweka_oner.io.bundled import file_or_bundled
from pyweka_oner.io.files import FilePath, extension, is_stream, read_bytes
from pyweka_oner.io.options import Choices, Columns, Options, as_markers, as_tuple, with_options
lazy from pyweka_oner.io.arff.reader import read_arff
lazy from pyweka_oner.io.csv.reader import parse_csv
lazy from pyweka_oner.io.excel import parse_sheet, sheet_as_csv
lazy from pyweka_oner.io.parquet import read_parquet

_FORMATS = {".arff": "ARFF", ".csv": "CSV", ".tsv": "CSV", ".xlsx": "Excel", ".parquet": "Parquet"}
# The options that suit only some formats.
_OPTIONS = {
    "encoding": ("encoding= (--encoding)", ("ARFF", "CSV")),
    "separator": ("separator= (--separator)", ("CSV",)),
    "decimal": ("decimal= (--decimal)", ("CSV", "Excel")),
    "header": ("header=False (--no-header)", ("CSV", "Excel")),
    "sheet": ("sheet= (--sheet)", ("Excel",)),
}
_WEKA_FORMATS = {
    ".names": "the C4.5 format",
    ".data": "the C4.5 format",
    ".xrff": "XRFF",
    ".bsi": "Weka's binary format (.bsi)",
    ".json": "Weka's JSON format",
}


class Trained(Protocol):
    """A model, as far as reading needs one."""

    @property
    def known_columns(self) -> Header: ...


def read(
    path: FilePath,
    *,
    target: str | int | None = None,
    like: Dataset | Trained | Header | None = None,
    encoding: str = "utf-8",
    separator: str | None = None,
    decimal: str | None = None,
    header: bool = True,
    nominal: Columns = (),
    numeric: Columns = (),
    dates: Columns = (),
    date_format: str | None = None,
    ignore: Columns = (),
    missing: str | Iterable[str] = (),
    sheet: str | None = None,
) -> Dataset:
    """Read an ARFF, CSV, Excel or Parquet file.

    Columns are given by name or by position from zero, counted before any is left out.

    Parameters
    ----------
    path
        Ends in ``.arff``, ``.csv`` or ``.tsv``, each with or without ``.gz``, or in ``.xlsx`` or
        ``.parquet``. With a ``separator``, any other name is taken for CSV. ``-`` is ARFF on
        standard input. A bare name such as ``iris``, if no file has it, is a bundled data set.
    target
        The class. By default the class of ``like``, or else the last column not ignored.
    like
        The training data, or a model. A CSV column takes its kind, date
        format and label order from the attribute of the same name; new labels are appended.
        Rows of empty cells are kept, so that every row can be scored.
    encoding
        The encoding of an ARFF or CSV file.
    separator, decimal
        CSV: the character between cells and the decimal mark. Deduced by default.
    header
        CSV and Excel: whether a row names the columns. If not, they are ``att1``, ``att2``, ...
    nominal, numeric
        Columns to read as this kind. In a ``numeric`` column, text is missing.
    dates, date_format
        Columns to read as dates, and their Java pattern. ISO 8601 needs none.
    ignore
        Columns to leave out.
    missing
        Values that stand for a missing one in any column, such as ``"NA"`` or ``"-999"``.
    sheet
        Excel: the name of the sheet. By default the first that has several columns.

    Returns
    -------
    Dataset

    Raises
    ------
    DataError
        If the file cannot be read, is ambiguous, or an option does not apply to its format.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "shop.csv")
    ...     _ = path.write_text("id;buy;size\\n1;yes;1,5\\n2;no;2,5\\n")
    ...     read(path, target="buy", ignore="id")
    <Dataset 'shop': 2 rows, 2 attributes, class 'buy'>
    """
    path, training = file_or_bundled(path), _header_of(like)
    markers = as_markers(missing) + (training.reading.missing if training else ())
    trained_dates = _date_names(training) if training and date_format else ()
    nominal, numeric = as_tuple(nominal), as_tuple(numeric)
    still_dates = (name for name in trained_dates if name not in nominal + numeric)
    options = Options(
        target=target,
        like=training,
        encoding=encoding,
        separator=separator,
        decimal=decimal,
        header=bool(header),
        nominal=nominal,
        numeric=numeric,
        dates=(*as_tuple(dates), *still_dates),
        date_format=date_format,
        ignore=as_tuple(ignore),
        missing=tuple(dict.fromkeys(markers)),
        sheet=sheet,
    )
    form = format_of(path, separator)
    for option, (spelling, formats) in _OPTIONS.items():
        if form not in formats and getattr(options, option) != getattr(Options(), option):
            raise DataError(f"{spelling} does not apply to {path}, which is read as {form}")
    data = _read_as(form, path, options)
    if date_format is not None and not (options.dates or trained_dates or _date_names(data.header)):
        raise DataError("date_format= (--date-format) needs the columns in dates= (--date)")
    return data


def _read_as(form: str, path: FilePath, options: Options) -> Dataset:
    if form == "ARFF":
        data = read_arff(path, encoding=options.encoding)
        with _naming(path):
            return _with_choices(data, options)
    if form == "Parquet":
        return read_parquet(path, options)
    if form == "Excel":
        # Its own numbers get the mark of training, so that only its text can raise a doubt.
        trained = options.like.reading.decimal_mark if options.like else None
        content = sheet_as_csv(path, options.sheet, options.decimal or trained)
        with _naming(path):
            return parse_sheet(content, str(path), options)
    content = read_bytes(path)
    with _naming(path):
        return parse_csv(content, str(path), options)


def takes_option(path: FilePath, option: str) -> bool:
    """Tell whether an option of `read` suits the format that a file's name gives."""
    form = _FORMATS.get(extension(file_or_bundled(path)), "ARFF" if is_stream(path) else "CSV")
    return option not in _OPTIONS or form in _OPTIONS[option][1]


def format_of(path: FilePath, separator: str | None) -> str:
    """Return ARFF, CSV, Excel or Parquet, as the name tells, or refuse the file."""
    ending = extension(path)
    if ending in _FORMATS:
        return _FORMATS[ending]
    # Many a .data file is plain CSV.
    if separator is not None and (ending == ".data" or ending not in _WEKA_FORMATS):
        return "CSV"
    if is_stream(path):
        return "ARFF"
    if ending in _WEKA_FORMATS:
        plain = (
            "; if it is plain rows, give separator= (--separator) and header=False (--no-header)"
        )
        raise DataError(
            f"cannot read {path}: {_WEKA_FORMATS[ending]} is not supported; save the data as ARFF, "
            f"which Weka's converters can do{plain if ending == '.data' else ''}"
        )
    raise DataError(
        f"cannot tell the format of {path}: the name must end in .arff, .csv or .tsv, each with or "
        "without .gz, or in .xlsx or .parquet, or be that of a bundled data set, such as iris; "
        "for other delimited text, give separator= (--separator)"
    )


@contextmanager
def _naming(path: FilePath) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        raise DataError(f"{path}: {error}") from None


def _header_of(like: Dataset | Trained | Header | None) -> Header | None:
    if like is None or isinstance(like, Header):
        return like
    if isinstance(like, Dataset):
        return like.header
    if not hasattr(like, "known_columns"):
        raise DataError(f"like= takes a Dataset or a model, not a {type(like).__name__}")
    return like.known_columns


def _date_names(header: Header) -> tuple[str, ...]:
    return tuple(attribute.name for attribute in header.attributes if attribute.kind == "date")


def _with_choices(data: Dataset, options: Options) -> Dataset:
    if options.target is None and options == Options(encoding=options.encoding):
        return data  # Which spares a wide file the tables of its names.
    choices = Choices(options, list(data.positions))
    kept, target = choices.kept()
    data = with_options(data, choices.kinds, options.missing, options.date_format)
    data = data.with_target(kept[target])
    return data.select(kept) if choices.ignored else data
