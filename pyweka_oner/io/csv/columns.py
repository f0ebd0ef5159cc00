"""Turn a column of text into an attribute and its values."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import MISSING, Attribute, first_repeated
from pyweka_oner.core.kinds import first_word, kind_of
from pyweka_oner.core.numerals import SHAPE, is_marker, number
from pyweka_oner.errors import DataError
from pyweka_oner.io.csv.cells import Cells
from pyweka_oner.io.csv.decimals import Decimals, two_way_numbers
from pyweka_oner.io.options import SIGNS, forced_numbers

# Weka's idea of a blank is Java's String.trim.
_BLANKS = "".join(map(chr, range(33)))
_PLAIN = {mark: re.compile(f"[-+0-9{mark}eE ]+") for mark in ("", ".", ",")}
_AMOUNT = re.compile(
    r"\s*(-?[$€£¥₹] ?N|N ?[$€£¥₹%-]|N [^\W\d]{1,4}|\(N\))\s*".replace("N", r"-?\d[\d.,]*")
)


@dataclass(frozen=True)
class ColumnReader:
    """One column's cells, and what is needed to read them and to explain a refusal."""

    name: str
    cells: Cells
    decimals: Decimals
    missing: tuple[str, ...]
    locate: Callable[[str], str]
    notices: list[str]

    @cached_property
    def present(self) -> list[str]:
        """The distinct cells that are not missing."""
        texts = [text for text in self.cells.texts if text != "?" and text.strip(_BLANKS)]
        return (
            [text for text in texts if text.strip() not in self.missing] if self.missing else texts
        )

    def deduced(self) -> tuple[Attribute, NDArray[Any]]:
        """Read numbers or labels, as `kind_of` decides."""
        if (plain := self._plain_numbers()) is not None:
            return Attribute(self.name), plain
        if any(map(SHAPE.fullmatch, self.present)) or all(map(is_marker, self.present)):
            counts = dict(
                zip(self.cells.texts, np.bincount(self.cells.codes).tolist(), strict=True)
            )
            mark = self.decimals.likely_mark(self.present)
            kind = kind_of({text: counts[text] for text in self.present}, mark)
            if kind != "nominal":
                mark = self._mark(self.present) if kind == "numeric" else mark
                return Attribute(self.name), self._numbers(
                    mark, "nominal= (--nominal) to read labels"
                )
        attribute, codes = self.labels(Attribute(self.name, "nominal"))
        self._notice_doubtful(attribute.labels)
        return attribute, codes

    def numbers(self, *, insist: bool) -> Floats:
        """Read numbers. Other text is refused or, if the caller insists, missing."""
        if (plain := self._plain_numbers()) is not None:
            return plain
        if not insist:
            return self._numbers(
                self._mark(self.present, numeric=True), "ignore= (--ignore) to leave the column out"
            )
        mark = self._mark([SIGNS.sub("", text) for text in self.present], numeric=True)
        numbers, notice = forced_numbers(self.present, mark, self.locate)
        self.notices.extend([notice] if notice else [])
        return self._spread(dict(zip(self.present, numbers, strict=True)))

    def labels(self, like: Attribute) -> tuple[Attribute, NDArray[Any]]:
        """Read labels as they are written, in order of appearance."""
        found = replace(like, labels=tuple(self.present), originals=None)
        table = [found.codes.get(text, MISSING) for text in self.cells.texts]
        return found, np.array(table, found.dtype)[self.cells.codes]

    def dates(self, known: Attribute, given: str | None) -> tuple[Attribute, Floats]:
        """Read dates in the pattern given, or else in that of training, or else as ISO 8601."""
        from pyweka_oner.core.dates import DateReader

        present, faults = list(filterfalse(is_marker, self.present)), []
        for pattern in [given] if given else dict.fromkeys([known.date_format, None]):
            reader, dates = DateReader(pattern, present), {}
            try:
                for text in present:
                    dates[text] = reader.parse(text)
            except ValueError:
                faults.append(f"{self.locate(text)} is not a date in the format {reader.pattern!r}")
            else:
                return replace(known, date_format=reader.pattern), self._spread(dates)
        raise DataError(f"{faults[0]}; give the format with date_format= (--date-format)")

    def _plain_numbers(self) -> Floats | None:
        """Take a shortcut for the usual column of numbers, which leaves nothing to decide."""
        mark = "." if self.decimals.trusts_points else self.decimals.mark or ""
        if _PLAIN[mark].fullmatch("".join(self.present)):
            with suppress(ValueError):
                return self._spread({text: float(text.replace(",", ".")) for text in self.present})
        return None

    def _spread(self, values: dict[str, Any]) -> Floats:
        return np.array(list(map(values.get, self.cells.texts)), np.float64)[self.cells.codes]

    def _mark(self, bare: list[str], *, numeric: bool = False) -> str:
        if mark := self.decimals.certain_mark(bare, numeric=numeric):
            return mark
        text = self.present[bare.index(two_way_numbers(bare)[0])]
        raise DataError(
            f"{self.locate(text)} depends on the decimal mark, which the file leaves in doubt; "
            'choose with decimal="." or "," (--decimal), or keep labels with nominal= (--nominal)'
        )

    def _numbers(self, mark: str, alternative: str) -> Floats:
        if (word := first_word(self.present, mark)) is not None:
            raise DataError(
                f"{self.locate(word)} is not a number, in a column of numbers; correct it, name "
                f"it in missing= (--missing), or name the column in numeric= (--numeric) to read "
                f"such cells as missing, or in {alternative}"
            )
        return self._spread({text: number(text, mark) for text in self.present})

    def _notice_doubtful(self, labels: tuple[str, ...]) -> None:
        """Point out labels that are as Weka reads them, but perhaps not as they were meant."""
        if (label := first_repeated(list(map(str.strip, labels)))) is not None:
            spaced = next(text for text in labels if text != label and text.strip() == label)
            self.notices.append(
                f"{self.locate(spaced)} differs from another label only in spaces; "
                "they stay apart, as in Weka"
            )
        amounts = list(takewhile(_AMOUNT.fullmatch, filterfalse(is_marker, labels)))
        if len(amounts) > 1 and len(amounts) + sum(map(is_marker, labels)) == len(labels):
            self.notices.append(
                f"{self.locate(amounts[0])} is not a plain number, so all are read as labels; "
                "nominal= (--nominal) confirms that, and numeric= (--numeric) reads the numbers "
                "beside currency and percent signs"
            )
