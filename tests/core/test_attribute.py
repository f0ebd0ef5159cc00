import pickle
from dataclasses import replace

import numpy as np
import pytest

from pyweka_oner import Attribute


@pytest.mark.parametrize(
    "attribute",
    [
        Attribute("size"),
        Attribute("day", "date", date_format="yyyy", weight=2.0),
        Attribute("buy", "nominal", ("0", "1"), originals=np.array([0, 1])),
    ],
)
def test_copies_differ_only_in_name(attribute):
    copies, expected = (
        attribute.copies_named(["a", "b"]),
        [replace(attribute, name=n) for n in "ab"],
    )
    assert copies == expected == pickle.loads(pickle.dumps(copies))
    assert (repr(copies), set(copies)) == (repr(expected), set(expected))
    assert copies[1].originals is attribute.originals
