"""Read ARFF files: the header, then the rows block by block, gathered into columns."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from pyweka_oner.core.attribute import MISSING
from pyweka_oner.core.columns import SparseColumns
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.reading import Reading
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import is_large
from pyweka_oner.io.arff.columns import gather
from pyweka_oner.io.arff.header import read_header
from pyweka_oner.io.arff.rows import DenseRows, RowReader, SparseRows
from pyweka_oner.io.arff.tokens import ENCODING_ADVICE, Lines
from pyweka_oner.io.files import FilePath, read_bytes
from pyweka_oner.threads import map_in_threads

# A block's working arrays should stay in the processor's cache. Small files get smaller
# blocks, because fresh memory costs them more than extra calls do.
BLOCK_BYTES = 1 << 19
BYTES_FOR_BULK = 8_000
_TYPICAL_ROW_BYTES = 100

# A backslash can carry quoted text over a line end.
_LINE_END = re.compile(rb"[\r\n](?<!\\.)", re.DOTALL)


def read_arff(path: FilePath, *, encoding: str = "utf-8") -> Dataset:
    """Read an ARFF file, gzipped or not. The last attribute is the class."""
    return parse_arff(read_bytes(path), source=str(path), encoding=encoding)


def parse_arff(content: bytes, *, source: str, encoding: str = "utf-8") -> Dataset:
    r"""Read the bytes of an ARFF file, which messages call ``source``.

    >>> parse_arff(b"@relation shop\n@attribute size real\n@data\n1\n?", source="shop.arff")
    <Dataset 'shop': 2 rows, 1 attributes, class 'size'>
    """
    try:
        return _parse(_as_utf8(content, source, encoding), source)
    except MemoryError:
        raise DataError(f"cannot read {source}: it does not fit in memory") from None


def _parse(content: bytes, source: str) -> Dataset:
    start = len(codecs.BOM_UTF8) if content.startswith(codecs.BOM_UTF8) else 0
    lines = Lines(content, source, start, len(content))
    relation, attributes = read_header(lines)
    reader = RowReader(attributes)
    spans = _block_spans(content, lines.after_first_token())
    blocks = _read_blocks(content, source, spans, reader)
    columns, weights, sparse_rows = gather(blocks, len(spans), attributes)
    for column, codes in reader.strings.items():
        attributes[column] = replace(attributes[column], labels=tuple(codes))
    if isinstance(columns, SparseColumns):
        columns = replace(columns, attributes=tuple(attributes))  # Now with the strings.
    if empty := {at for at, item in enumerate(attributes) if not item.labels and item.has_labels}:
        # Omitted cells have no first label to stand for.
        missing = np.full(len(weights), MISSING, np.int8)
        columns = [missing if at in empty else column for at, column in enumerate(columns)]
    reading = Reading.of(attributes, columns)
    return Dataset(
        attributes,
        columns,
        weights=weights,
        relation=relation,
        reading=reading,
        sparse_rows=sparse_rows,
    )


def _as_utf8(content: bytes, source: str, encoding: str) -> bytes:
    try:
        if codecs.lookup(encoding).name == "utf-8":
            return content
        # Undecodable bytes stay undecodable, so that they matter only outside comments.
        return content.decode(encoding, "surrogateescape").encode(errors="surrogatepass")
    except LookupError:
        raise DataError(f"cannot read {source}: there is no encoding {encoding!r}") from None
    except UnicodeError:
        raise DataError(f"{source} is not {encoding} text; {ENCODING_ADVICE}") from None


def _block_spans(content: bytes, start: int) -> list[tuple[int, int]]:
    size = min(BLOCK_BYTES, max(BLOCK_BYTES // 8, len(content) // 16))
    bounds = [start]
    while match := _LINE_END.search(content, bounds[-1] + size):
        bounds.append(match.end())
    return list(pairwise([*bounds, len(content)]))


def _read_blocks(
    content: bytes, source: str, spans: list[tuple[int, int]], reader: RowReader
) -> Iterator[DenseRows | SparseRows]:
    bulk = None
    if is_large(len(content) - spans[0][0], BYTES_FOR_BULK):
        from pyweka_oner.io.arff.bulk import BulkReader

        bulk = BulkReader(reader, len(content))

    def read(span: tuple[int, int]) -> DenseRows | SparseRows:
        if bulk and (rows := bulk.read(content[span[0] : span[1]])):
            return rows
        return reader.read(Lines(content, source, *span))

    # Strings are numbered as they appear, so their blocks must be read in order.
    if reader.strings:
        return map(read, spans)
    return map_in_threads(read, spans, rows=len(content) // _TYPICAL_ROW_BYTES)
