import datetime as dt

import pytest

from pyweka_oner import fastpaths
from pyweka_oner.core.dates import DateReader


@pytest.mark.parametrize("in_bulk", [False, True])
def test_dates_with_and_without_all_their_digits(in_bulk):
    days = {"01/02/2024 03:04": (2024, 2, 1, 3, 4), "1/2/2024 13:04": (2024, 2, 1, 13, 4)}
    faulty = ["30/02/2024 03:04", "01/02/2024 24:04", "01-02-2024 03:04", "01/02/24 03:04xy", ""]
    with fastpaths.forced(in_bulk):
        reader = DateReader("dd/MM/yyyy HH:mm", [*days, *faulty])
    for text, fields in days.items():
        assert reader.parse(text) == 1000 * dt.datetime(*fields).timestamp()
    for text in faulty:
        with pytest.raises(ValueError, match=r"not a date|year 0024"):
            reader.parse(text)
