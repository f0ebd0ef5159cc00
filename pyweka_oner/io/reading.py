"""Read a data file of any supported format."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Integral
from typing import Protocol, TypeAlias, cast

from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.errors import DataError
from pyweka_oner.io.files import FilePath, extension, is_stream

Columns: TypeAlias = str | int | Iterable[str | int] | None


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
) -> Dataset:
    """Read an ARFF, CSV or Parquet file.

    Columns are given by name or by position from zero, counted before any is left out.

    Parameters
    ----------
    path
        Ends in ``.arff``, ``.csv`` or ``.tsv``, each with or without ``.gz``, or ``.parquet``.
        With a ``separator``, any other name is taken for CSV.
    target
        The class. By default the class of ``like``, or else the last column not ignored.
    like
        The training data, or a model. A CSV column takes its kind, date
        format and label order from the attribute of the same name; new labels are appended.
        The other formats declare these themselves.
    encoding
        The encoding of an ARFF or CSV file.
    separator, decimal
        CSV only: the character between cells and the decimal mark. Deduced by default.
    header
        CSV only: whether a row names the columns. If not, they are ``att1``, ``att2``, ...
    nominal, numeric, dates
        CSV only: columns to read as this kind. In a ``numeric`` column, text is missing.
    date_format
        CSV only: the Java pattern of the ``dates`` columns. ISO 8601 by default.
    ignore
        Columns to leave out.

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
    nominal, numeric, dates, ignore = map(_as_tuple, (nominal, numeric, dates, ignore))
    csv_options = {
        "separator= (--separator)": separator is not None,
        "decimal= (--decimal)": decimal is not None,
        "header=False (--no-header)": not header,
        "nominal= (--nominal)": bool(nominal),
        "numeric= (--numeric)": bool(numeric),
        "dates= (--date)": bool(dates),
        "date_format= (--date-format)": date_format is not None,
    }
    training = _header_of(like)
    match ".arff" if is_stream(path) and separator is None else extension(path):
        case ".arff":
            _refuse(csv_options, path, "an ARFF")
            from pyweka_oner.io.arff.reader import read_arff

            data = read_arff(path, encoding=encoding)
        case ".parquet":
            _refuse(
                csv_options | {"encoding= (--encoding)": encoding != "utf-8"}, path, "a Parquet"
            )
            from pyweka_oner.io.parquet import read_parquet

            data = read_parquet(path, ignore)
        case _ if is_csv(path) or separator is not None:
            from pyweka_oner.io.csv.reader import CsvOptions, read_csv

            options = CsvOptions(
                target=target,
                like=training,
                encoding=encoding,
                separator=separator,
                decimal=decimal,
                header=header,
                nominal=nominal,
                numeric=numeric,
                dates=dates,
                date_format=date_format,
                ignore=ignore,
            )
            data, ignore = read_csv(path, options)
        case _:
            raise DataError(
                f"cannot tell the format of {path}: the name must end in .arff, .csv or .tsv, "
                "each with or without .gz, or in .parquet; for other delimited text, give "
                "separator= (--separator)"
            )
    if target is None and training and training.target.name in data.positions:
        target = training.target.name
    try:
        return _choose_columns(data, target, ignore)
    except DataError as error:
        raise DataError(f"{path}: {error}") from None


def is_csv(path: FilePath) -> bool:
    """Tell whether a file's name marks it as delimited text."""
    return extension(path) in (".csv", ".tsv")


def _header_of(like: Dataset | Trained | Header | None) -> Header | None:
    if like is None or isinstance(like, Header):
        return like
    if isinstance(like, Dataset):
        return like.header
    if not hasattr(like, "known_columns"):
        raise DataError(f"like= takes a Dataset or a model, not a {type(like).__name__}")
    return like.known_columns


def _as_tuple(columns: Columns) -> tuple[str | int, ...]:
    lone = isinstance(columns, str | Integral)
    return tuple(
        cast(Iterable[str | int], [columns] if lone else () if columns is None else columns)
    )


def _refuse(options: dict[str, bool], path: FilePath, format_name: str) -> None:
    for option, given in options.items():
        if given:
            raise DataError(f"{option} does not apply to {path}, which is {format_name} file")


def _choose_columns(
    data: Dataset, target: str | int | None, ignore: Iterable[str | int]
) -> Dataset:
    ignored = set(map(data.index, ignore))
    if target is None:
        target = max(set(range(len(data.attributes))) - ignored, default=None)
    if target is None:
        raise DataError("ignore= (--ignore) leaves no columns")
    data = data.with_target(target)
    return data.drop(*ignored) if ignored else data
