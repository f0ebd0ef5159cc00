"""Turn a column of text into an attribute and its values."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import filterfalse
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import MISSING, Attribute, first_repeated
from pyweka_oner.core.kinds import MOST_CODES
from pyweka_oner.core.matching import match_labels
from pyweka_oner.errors import DataError
from pyweka_oner.io.csv.cells import Cells
from pyweka_oner.io.csv.numbers import MAYBE_CODES, SHAPE, DecimalMark, is_unavailable

# Weka's idea of a blank is Java's String.trim.
_BLANKS = "".join(map(chr, range(33)))
_CONFIRM = "nominal= (--nominal) confirms that, and numeric= (--numeric)"
_WHOLE = re.compile(r"-?\d+(\.0)?")
_PAIR = re.compile(r"\d+,\d+")
_SIGNS = re.compile(r"[$€£¥₹%]")
_AMOUNT = re.compile(
    r"\s*(-?[$€£¥₹] ?N|N ?[$€£¥₹%-]|N [^\W\d]{1,4}|\(N\))\s*".replace("N", r"-?\d[\d.,]*")
)


@dataclass(frozen=True)
class ColumnReader:
    """One column's cells, and what is needed to read them and to explain a refusal."""

    name: str
    cells: Cells
    decimal: DecimalMark
    locate: Callable[[str], str]
    notices: list[str]

    def deduced(self) -> tuple[Attribute, NDArray[Any]]:
        """Read numbers if all cells are numbers or missing, and otherwise labels."""
        texts = self.cells.texts
        # Java reads NaN as a number, so Weka finds a column of nothing else numeric.
        empty = all(_is_missing(text) or text in ("NaN", "nan") for text in texts)
        if empty or any(map(SHAPE.fullmatch, texts)):
            readings = self._readings(texts)
            words = [text for text, value in readings[0].items() if value is None]
            if not words and (readings[0] or empty) and not self._has_none_as_code(readings[0]):
                self._notice_commas(readings[0])
                return Attribute(self.name), self._values(readings)
            if 0 < len(words) < len(readings[0]):
                self._check_mixture(words, readings[0])
        attribute, codes = self.labels(Attribute(self.name, "nominal"))
        self._notice_doubtful(attribute.labels)
        return attribute, codes

    def numbers(self, *, insist: bool) -> Floats:
        """Read numbers. Other text is refused or, if the caller insists, missing."""
        texts = self.cells.texts
        readings = self._readings(texts, _SIGNS if insist else None)
        if words := [text for text, value in readings[0].items() if value is None]:
            if not insist:
                raise self._not_a_number(words[0], "ignore= (--ignore) to leave the column out")
            if len(words) == len(readings[0]):
                raise DataError(f"{self.locate(words[0])} is not a number, nor is any other cell")
            self.notices.append(
                f"{self.locate(words[0])} is not a number; such cells are read as missing "
                f"({self._rows_with(words)} in all)"
            )
        return self._values(readings)

    def labels(self, known: Attribute) -> tuple[Attribute, NDArray[Any]]:
        """Read labels, appending those that are not ``known`` in order of appearance."""
        codes: dict[str, int] = {}
        table = [
            MISSING if _is_missing(text) else codes.setdefault(text, len(codes))
            for text in self.cells.texts
        ]
        found = replace(known, labels=tuple(codes), originals=None)
        values = np.array(table, found.dtype)[self.cells.codes]
        return match_labels(found, values, known) if known.labels else (found, values)

    def dates(self, pattern: str | None) -> tuple[str, Floats]:
        """Read dates in this pattern, or else in the ISO 8601 form of the first."""
        from pyweka_oner.io.csv.dates import DateReader

        present = [text for text in self.cells.texts if not is_unavailable(text)]
        reader, dates = DateReader(pattern, present), {}
        for text in present:
            try:
                dates[text] = reader.parse(text)
            except ValueError:
                raise DataError(
                    f"{self.locate(text)} is not a date in the format {reader.pattern!r}; "
                    "give the format with date_format= (--date-format)"
                ) from None
        return reader.pattern, self._values([dict(dates)])

    def _readings(
        self, texts: list[str], dropped: re.Pattern[str] | None = None
    ) -> list[dict[str, float | None]]:
        present = [text for text in texts if not (is_unavailable(text) or _is_missing(text))]
        bare = [dropped.sub("", text) for text in present] if dropped else present
        return [dict(zip(present, values, strict=True)) for values in self.decimal.readings(bare)]

    def _values(self, readings: list[dict[str, float | None]]) -> Floats:
        first, *others = readings
        for other in others:
            for text, value in first.items():
                if repr(value) != repr(other[text]):
                    raise DataError(
                        f"{self.locate(text)} is a different number with a decimal point than "
                        'with a decimal comma; choose with decimal="." or "," (--decimal)'
                    )
        return np.array(list(map(first.get, self.cells.texts)), np.float64)[self.cells.codes]

    def _has_none_as_code(self, reading: dict[str, float | None]) -> bool:
        """Among a few whole numbers, "None" is one more code if, as Weka asks, it is first."""
        present = [text for text in self.cells.texts if not _is_missing(text)]
        word = next((text for text in present if text.strip() in MAYBE_CODES), None)
        if word is None or len(reading) > MOST_CODES or not all(map(_WHOLE.fullmatch, reading)):
            return False
        is_code = word == present[0]
        self.notices.append(
            f"{self.locate(word)} stands among a few whole numbers, and is read as "
            f"{'a label, as in Weka' if is_code else 'missing'}; choose with nominal= (--nominal) "
            "or numeric= (--numeric)"
        )
        return is_code

    def _notice_commas(self, reading: dict[str, float | None]) -> None:
        """Where nothing else shows a decimal comma, "1,2" may be a list, as it is to Weka."""
        if self.decimal.settled or self.decimal.point_is_usual:
            return
        if (text := next((text for text in reading if _PAIR.fullmatch(text)), None)) is not None:
            self.notices.append(
                f"{self.locate(text)} is read as a number with a decimal comma; "
                'decimal="," (--decimal) confirms that, and nominal= (--nominal) keeps labels'
            )

    def _check_mixture(self, words: list[str], reading: dict[str, float | None]) -> None:
        """Refuse text that spoils a column of numbers, but not labels of which some are numbers."""
        numbers = {text: value for text, value in reading.items() if value is not None}
        word_rows, number_rows = self._rows_with(words), self._rows_with(list(numbers))
        few_words = len(words) <= 2 or word_rows * 10 <= number_rows
        whole = all(value.is_integer() for value in numbers.values())
        codes = len(numbers) <= MOST_CODES
        if (codes or not few_words) and (word_rows > number_rows or (whole and not few_words)):
            return
        # Among codes, a word that recurs is one of them.
        if codes and whole and word_rows > len(words):
            # Weka reads labels if a word comes first, and 5more is plainly a rank.
            ranks = all(word.strip(" <>=")[:1].isdigit() for word in words)
            if ranks or next(iter(reading)) == words[0]:
                return
            if len(numbers) * 3 <= number_rows <= word_rows * 50:
                self.notices.append(
                    f"{self.locate(words[0])} recurs among a few whole numbers, so all are read "
                    f"as labels; {_CONFIRM} makes such cells missing"
                )
                return
        raise self._not_a_number(words[0], "nominal= (--nominal) to read labels")

    def _notice_doubtful(self, labels: tuple[str, ...]) -> None:
        """Point out labels that are as Weka reads them, but perhaps not as they were meant."""
        if (label := first_repeated(list(map(str.strip, labels)))) is not None:
            spaced = next(text for text in labels if text != label and text.strip() == label)
            self.notices.append(
                f"{self.locate(spaced)} differs from another label only in spaces; "
                "they stay apart, as in Weka"
            )
        if not all(map(_AMOUNT.fullmatch, filterfalse(is_unavailable, labels))):
            return
        amounts = list(filterfalse(is_unavailable, labels))
        if len(amounts) > min(MOST_CODES, max(len(self.cells.codes) / 2, 1)):
            self.notices.append(
                f"{self.locate(amounts[0])} is not a plain number, so all are read as labels; "
                f"{_CONFIRM} reads the numbers beside currency and percent signs"
            )

    def _rows_with(self, texts: list[str]) -> int:
        wanted = set(texts)
        return int(self.cells.where([text in wanted for text in self.cells.texts]).sum())

    def _not_a_number(self, text: str, alternative: str) -> DataError:
        return DataError(
            f"{self.locate(text)} is not a number, in a column of numbers; correct it, or name "
            f"the column in numeric= (--numeric) to read such cells as missing, or in {alternative}"
        )


def _is_missing(text: str) -> bool:
    return text == "?" or not text.strip(_BLANKS)
