"""Random options for any registered scheme, drawn from the flags that its fields declare."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pyweka_oner.errors import DataError
from pyweka_oner.protocols.options import Flag
from pyweka_oner.protocols.registry import all_schemes
from pyweka_oner.protocols.scheme import Scheme, parse_scheme, scheme_value

_DEEPEST, _ATTEMPTS = 2, 5
_ROLES = ("classifier", "filter", "evaluator", "search")
# Words to try, by a flag's placeholder. A flag takes those that its type can parse.
_ANY_WORDS = ["1", "2", "3", "6", "4", "0", "-1", "0.5", "2.25", "first", "last"]
_WORDS = {
    "PERCENT": ["50", "100", "75", "33", "90", "0", "150", "66.6"],
    "RANGE": ["1", "last", "first-last", "2-last", "2,1", "last-1", "1,1", "B 1 4 4", "S 1 2 2"],
    "FILE": [],
    "FOLDER": [],
}


class Chooser(NamedTuple):
    """Draws options for data with so many classes. ``choose`` picks one of some alternatives."""

    choose: Callable[[Sequence[Any]], Any]
    class_count: int

    def scheme(self, cls: type[Scheme], depth: int = 0) -> Scheme | None:
        """Return settings that the class accepts, if a few attempts find any."""
        for _ in range(_ATTEMPTS):
            # A flag without help changes no result, and unchecked data only makes Weka crash.
            flags = {name: flag for name, flag in cls.flags().items() if flag.help}
            flags.pop("check_capabilities", None)
            settings = {name: self._setting(flag, depth) for name, flag in flags.items()}
            with suppress(DataError):
                return parse_scheme(cls(**settings).to_weka())
        return None

    def _setting(self, flag: Flag, depth: int) -> Any:
        if flag.value is None:
            return self.choose([flag.default, flag.default, not flag.default])
        if flag.default is not None and self.choose([True, False, False]):
            return flag.default
        values = [self._value(flag, depth) for _ in range(self.choose([1, 2][: 1 + flag.repeated]))]
        if any(value is None for value in values):
            return flag.default
        return tuple(values) if flag.repeated else values[0]

    def _value(self, flag: Flag, depth: int) -> Any:
        assert flag.value
        for role in _ROLES:
            if flag.value.noun == scheme_value(role).noun:
                choices = all_schemes(role)
                simple = [cls for cls in choices if not _nests(cls)]
                nest = depth + 1 < _DEEPEST and self.choose([False, False, False, True])
                return self.scheme(self.choose(choices if nest else simple), depth + 1)
        values = []
        for word in self._words(flag.placeholder):
            with suppress(ValueError):
                values.append(flag.value.parse(word))
        return self.choose(values) if values else None

    def _words(self, placeholder: str) -> list[str]:
        if placeholder != "MATRIX":
            return _WORDS.get(placeholder, _ANY_WORDS)
        classes = range(self.class_count)
        costs = self.choose([[1, 5, 2], [1.5, 0, 10]])
        rows = (" ".join(str(costs[(i + 2 * j) % 3] * (i != j)) for j in classes) for i in classes)
        return [f"[{'; '.join(rows)}]"]


def _nests(cls: type[Scheme]) -> bool:
    nouns = {scheme_value(role).noun for role in _ROLES}
    return any(flag.value and flag.value.noun in nouns for flag in cls.flags().values())
