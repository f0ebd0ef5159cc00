"""Write whatever the caller has to a data file."""

from pyweka_oner.errors import DataError
from pyweka_oner.io.arff.weka_text import weka_pieces
from pyweka_oner.io.arff.writer import arff_pieces
from pyweka_oner.io.files import FilePath, replacing
from pyweka_oner.io.sources import Source, training_data
from pyweka_oner.java.numbers import MOST_PLACES


def write_arff(data: Source, path: FilePath, *, decimals: int | None = None) -> None:
    """Write a data set as UTF-8 ARFF, gzipped if the name ends in ``.gz``.

    Numbers keep every bit, and sparse data stays sparse. Attributes keep their order:
    ARFF does not record which is the class.

    Parameters
    ----------
    data
        A data set, a frame, or the name of another file.
    path
        The file, which is replaced only once the new one is complete.
    decimals
        Round as Weka does when it saves data, which by default is to 6.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import pyweka_oner as pw
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     pw.write_arff(pw.load_dataset("iris"), f"{folder}/iris.arff")
    ...     pathlib.Path(folder, "iris.arff").read_text().splitlines()[-1]
    '5.9,3,5.1,1.8,Iris-virginica'
    """
    data = training_data(data)
    if decimals is not None and decimals not in range(MOST_PLACES + 1):
        raise DataError(f"decimals must be a whole number up to {MOST_PLACES}, not {decimals!r}")
    pieces = arff_pieces(data) if decimals is None else weka_pieces(data, int(decimals))
    with replacing(path) as stream:
        try:
            stream.writelines(text.encode() for text in pieces)
        except UnicodeEncodeError:
            raise DataError(f"cannot write {path}: a name or label is not valid Unicode") from None
