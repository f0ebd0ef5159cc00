"""Read ARFF files: the header, then the rows block by block, gathered into columns."""

import codecs
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import islice
lazy from concurrent.futures import ThreadPoolExecutor

import numpy as np

from pyweka_oner.core.attribute import MISSING
from pyweka_oner.core.columns import SparseColumns
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.reading import Reading
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import is_large
from pyweka_oner.io.arff.columns import gather
from pyweka_oner.io.arff.header import read_header
from pyweka_oner.io.arff.rows import RowReader, Rows
from pyweka_oner.io.arff.tokens import ENCODING_ADVICE, Block, LineError, Lines, whole_lines
from pyweka_oner.io.files import FilePath, expected_size, line_number, read_bytes, read_pieces
from pyweka_oner.threads import thread_count
lazy from pyweka_oner.io.arff.bulk import BulkReader

BLOCK_BYTES = 1 << 20
BYTES_FOR_BULK = 8_000
_BYTES_FOR_THREADS = 4_000_000


def read_arff(path: FilePath, *, encoding: str = "utf-8") -> Dataset:
    """Read an ARFF file, gzipped or not. The last attribute is the class."""
    size = expected_size(path)
    # A fault is located by a second reading, which a pipe does not allow.
    if size is None or encoding != "utf-8":
        return parse_arff(read_bytes(path), source=str(path), encoding=encoding)
    pieces = read_pieces(path, _block_size(size))
    with _explaining(str(path), lambda: read_bytes(path)), closing(pieces):
        return _parse(pieces, size)


def parse_arff(content: bytes, *, source: str, encoding: str = "utf-8") -> Dataset:
    r"""Read the bytes of an ARFF file, which messages call ``source``.

    >>> parse_arff(b"@relation shop\n@attribute size real\n@data\n1\n?", source="shop.arff")
    <Dataset 'shop': 2 rows, 1 attributes, class 'size'>
    """
    with _explaining(source, lambda: content):
        content = _as_utf8(content, source, encoding)
        step = _block_size(len(content))
        pieces = (content[start : start + step] for start in range(0, len(content), step))
        return _parse(pieces, len(content))


@contextmanager
def _explaining(source: str, content: Callable[[], bytes]) -> Iterator[None]:
    """Name the file and line of a fault. A file that is too large or damaged is refused as such."""
    try:
        yield
    except LineError as error:
        line = line_number(content(), error.offset)
        raise DataError(f"{source}, line {line}: {error}") from None
    except MemoryError:
        content()  # A damaged gzip file may claim any size.
        raise DataError(f"cannot read {source}: it does not fit in memory") from None


def _parse(pieces: Iterator[bytes], size: int) -> Dataset:
    lines = Lines(whole_lines(pieces))
    relation, attributes = read_header(lines)
    reader = RowReader(attributes)
    left = max(size - lines.offset, 0)
    blocks = _read_blocks(lines.rest(), left, reader)
    columns, weights, sparse_rows = gather(blocks, left // _block_size(size) + 1, attributes)
    for column, codes in reader.strings.items():
        attributes[column] = replace(attributes[column], labels=tuple(codes))
    if isinstance(columns, SparseColumns):
        columns.attributes = tuple(attributes)  # Now with the strings.
    unlabelled = (at for at in reader.not_numeric if not attributes[at].labels)
    if empty := {at for at in unlabelled if attributes[at].has_labels}:
        # Omitted cells have no first label to stand for.
        missing = np.full(len(weights), MISSING, np.int8)
        columns = [missing if at in empty else column for at, column in enumerate(columns)]
    reading = Reading.of(attributes, columns) if reader.dates else Reading()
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


def _block_size(file_size: int) -> int:
    # A block's working arrays should stay in the processor's cache. Small files get smaller
    # blocks, because fresh memory costs them more than extra calls do.
    return min(BLOCK_BYTES, max(BLOCK_BYTES // 16, file_size // 8))


def _read_blocks(blocks: Iterator[Block], size: int, reader: RowReader) -> Iterator[Rows]:
    if not is_large(size, BYTES_FOR_BULK):
        yield from map(reader.read, blocks)
        return
    bulk, threads = BulkReader(reader, size), thread_count()
    if threads == 1 or not is_large(size, _BYTES_FOR_THREADS):
        yield from map(bulk.finish, map(bulk.draft, blocks))
        return
    # A few blocks are drafted while this thread reads or unpacks the next, and finishes the last.
    with ThreadPoolExecutor(threads) as pool:
        drafts = (pool.submit(bulk.draft, block) for block in blocks)
        pending = deque(islice(drafts, 2 * threads))
        while pending:
            pending.extend(islice(drafts, 1))
            yield bulk.finish(pending.popleft().result())
