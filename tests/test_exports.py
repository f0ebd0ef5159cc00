import inspect
import re
from pathlib import Path

import pytest

import pyweka_oner as pw


def test_type_checkers_see_every_lazy_name():
    declared = re.findall(r"from (\S+) import ([a-zA-Z]\w*) as \2", Path(pw.__file__).read_text())
    assert sorted(name for _, name in declared) == pw.__all__
    for module, name in declared:
        assert inspect.getmodule(getattr(pw, name)).__name__.startswith(module)


def test_an_unknown_name():
    with pytest.raises(AttributeError, match="no attribute 'TwoR'"):
        _ = pw.TwoR
