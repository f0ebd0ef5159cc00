"""Turn a column of text into an attribute and its values."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import compress, filterfalse
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.core.attribute import Attribute, first_repeated
from pyweka_oner.core.kinds import kind_of, plain_numbers, words_among
from pyweka_oner.core.matching import match_labels
from pyweka_oner.core.numerals import has_number, number
from pyweka_oner.core.spellings import is_marker
from pyweka_oner.errors import DataError
from pyweka_oner.io.csv.cells import Cells
from pyweka_oner.io.csv.decimals import Decimals, depends_on_mark
from pyweka_oner.io.options import SIGNS, Options, notice_of_loss
lazy from pyweka_oner.core.dates import read_dates

type _Column = tuple[Attribute, NDArray[Any]]

_AMOUNT = re.compile(
    r"\s*(-?[$€£¥₹] ?N|N ?[$€£¥₹%-]|N [^\W\d]{1,4}|\(N\))\s*".replace("N", r"-?\d[\d.,]*")
)


@dataclass(frozen=True)
class ColumnReader:
    """A column's `Cells.present`, and what is needed to read them and to explain a refusal."""

    name: str
    cells: Cells
    decimals: Decimals
    options: Options
    locate: Callable[[str], str]
    notices: list[str]

    def read(self, known: Attribute | None, *, insist: bool) -> _Column:
        """Read the kind that is ``known`` from training, or that the caller insists on, if any."""
        if known and known.has_labels:
            return self._labels(known)
        if known and known.kind == "date":
            return self._dates(known)
        plain = plain_numbers(self.cells.texts, self.decimals.plain_mark)
        if (numbers := plain or self._numbers(known is not None, insist)) is not None:
            return known or Attribute(self.name), self.cells.spread(numbers)
        if not self.options.like:
            self._notice_doubtful(self.cells.texts)
        return self._labels(Attribute(self.name, "nominal"))

    def _numbers(self, numeric: bool, insist: bool) -> list[float | None] | None:
        """Return the number of each text, or None for labels if the column need not be numeric."""
        texts = self.cells.texts
        if not (numeric or has_number(texts) or all(map(is_marker, texts))):
            return None
        bare = [text.translate(SIGNS) for text in texts] if insist else texts
        mark, certain = self.decimals.column_mark(bare, numeric=numeric)
        numbers = [number(text, mark) for text in bare]
        words = words_among(bare, numbers)
        if not numeric:
            # If training did without this column, nothing in it is worth a refusal.
            excused = self.options.like and (words or not certain)
            counts = np.bincount(self.cells.codes + 1)[1:].tolist()
            if excused or kind_of(texts, numbers, counts) == "nominal":
                return None
        if words and not insist:
            remedy = (
                "ignore= (--ignore) to leave the column out"
                if numeric
                else "nominal= (--nominal) to read labels"
            )
            raise DataError(
                f"{self.locate(words[0])} is not a number, in a column of numbers; correct it, "
                "name it in missing= (--missing), or name the column in numeric= (--numeric) to "
                f"read such cells as missing, or in {remedy}"
            )
        if not certain:
            doubtful = next(compress(texts, map(depends_on_mark, bare)))
            raise DataError(
                f"{self.locate(doubtful)} depends on the decimal mark, which the file leaves in "
                'doubt; choose with decimal="." or "," (--decimal), or keep labels with nominal= '
                "(--nominal)"
            )
        if words:
            self.notices.append(notice_of_loss(self.locate(texts[bare.index(words[0])]), numbers))
        return numbers

    def _labels(self, known: Attribute) -> _Column:
        """Read labels as they are written, in order of appearance after any that are known."""
        found = replace(known, labels=tuple(self.cells.texts), originals=None)
        if not known.labels:
            return found, self.cells.codes
        return match_labels(found, self.cells.codes, known, decimal_mark=self.decimals.mark or ".")

    def _dates(self, known: Attribute) -> _Column:
        """Read dates in the pattern given, which by default is that of training."""
        wanted = self.options.date_format or known.date_format
        pattern, dates = read_dates(self.cells.texts, wanted, self.locate)
        return replace(known, date_format=pattern), self.cells.spread(dates.tolist())

    def _notice_doubtful(self, labels: list[str]) -> None:
        """Point out labels that are as Weka reads them, but perhaps not as they were meant."""
        if (label := first_repeated(list(map(str.strip, labels)))) is not None:
            spaced = next(text for text in labels if text != label and text.strip() == label)
            self.notices.append(
                f"{self.locate(spaced)} differs from another label only in spaces; "
                "they stay apart, as in Weka"
            )
        if all(map(is_marker, filterfalse(_AMOUNT.fullmatch, labels))):
            amounts = list(filterfalse(is_marker, labels))
            if len(amounts) > 1:
                self.notices.append(
                    f"{self.locate(amounts[0])} is not a plain number, so all are read as labels; "
                    "nominal= (--nominal) confirms that, and numeric= (--numeric) reads the "
                    "numbers beside currency and percent signs"
                )
