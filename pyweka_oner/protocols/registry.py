"""Every scheme by its Java name. A scheme's module is imported only when it is asked for."""

import importlib
from typing import Any

from pyweka_oner.errors import DataError

_HERE = "pyweka_oner.schemes"

#: Each Java name, and its class as "module:name".
SCHEMES = {
    "weka.classifiers.rules.OneR": f"{_HERE}.oner.learner:OneR",
    "weka.classifiers.rules.ZeroR": f"{_HERE}.zeror:ZeroR",
    "weka.filters.unsupervised.attribute.Remove": f"{_HERE}.filters.remove:Remove",
}


def matching_names(name: str) -> list[str]:
    """Return the Java names that end in these parts, whatever their case."""
    ending = f".{name.removeprefix('.').lower()}"
    return [known for known in SCHEMES if f".{known.lower()}".endswith(ending)]


def find_scheme(name: str, role: str | None = None) -> Any:
    """Return the class with this Java name, or with an unambiguous ending such as ``OneR``.

    >>> find_scheme("rules.ZeroR", "classifier").__name__
    'ZeroR'
    """
    found = [cls for cls in map(_load, matching_names(name)) if role in (None, cls.role)]
    if len(found) > 1:
        choices = " or ".join(cls.java_name for cls in found)
        raise DataError(f"{name!r} is ambiguous; say {choices}")
    if not found:
        names = (cls.java_name.rpartition(".")[2] for cls in all_schemes(role))
        choices = ", ".join(dict.fromkeys(names))
        raise DataError(f"there is no {role or 'scheme'} {name!r} here; choose from {choices}")
    return found[0]


def all_schemes(role: str | None = None) -> list[Any]:
    """Import and return every scheme, or those of one role."""
    return [cls for cls in map(_load, SCHEMES) if role in (None, cls.role)]


def _load(java_name: str) -> Any:
    module, _, name = SCHEMES[java_name].partition(":")
    return getattr(importlib.import_module(module), name)
