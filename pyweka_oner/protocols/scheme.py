"""Anything that Weka names by a class and options, and the way between that text and Python."""

from annotationlib import Format, get_annotations
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self

from pyweka_oner.errors import DataError
from pyweka_oner.java.options import join_options, split_options
from pyweka_oner.protocols.options import Flag, Value
from pyweka_oner.protocols.registry import find_scheme

#: The flag that names a wrapped classifier, whose own options follow "--".
BASE_FLAG = "-W"


@dataclass(frozen=True, kw_only=True)
class Scheme:
    """Immutable settings, whose fields carry Weka's flags in the order of ``getOptions``."""

    java_name: ClassVar[str]
    #: "classifier", "filter", "evaluator" or "search".
    role: ClassVar[str]
    #: Weka's flags that are not built, each with what to tell someone who gives it.
    unsupported: ClassVar[Mapping[str, str]] = {}
    #: Whether a wrapper replaces its field ``seed``, as for Weka's ``Randomizable``.
    randomizable: ClassVar[bool] = False

    def __post_init__(self) -> None:
        for name, flag in self.flags().items():
            given = getattr(self, name)
            if given is not flag.default:
                object.__setattr__(self, name, _converted(name, flag, given))

    @classmethod
    @cache
    def flags(cls) -> dict[str, Flag]:
        """Return the flag of each field: a class's own in declared order, then inherited ones."""
        flags = {item.name: item.metadata["flag"] for item in fields(cls) if item.metadata}
        declared = (*get_annotations(owner, format=Format.FORWARDREF) for owner in cls.__mro__)
        return {name: flags[name] for name in declared if name in flags}

    @property
    def name(self) -> str:
        """The last part of the Java name."""
        return self.java_name.rpartition(".")[2]

    def options(self) -> list[str]:
        """Return the words that Weka's ``getOptions`` gives."""
        words, base_words = [], []
        for name, flag in self.flags().items():
            setting = getattr(self, name)
            if flag.name == BASE_FLAG and isinstance(setting, Scheme):
                words += [BASE_FLAG, setting.java_name]
                base_words = setting.options()
            elif not flag.name.startswith("--"):
                words += _words(flag, setting)
        return [*words, "--", *base_words] if base_words else words

    def to_weka(self) -> str:
        """Return the Java name and options, as Weka's command line takes them.

        Returns
        -------
        str

        Examples
        --------
        >>> import pyweka_oner as pw
        >>> pw.OneR(min_bucket_size=3).to_weka()
        'weka.classifiers.rules.OneR -B 3'
        """
        return specification(self.as_given()).rstrip()

    def with_options(self, words: Sequence[str]) -> Self:
        """Return these settings with some flags, each followed by its value, given anew."""
        settings, _, unknown = take_options(type(self), words)
        if unknown:
            raise DataError(f"{self.name} cannot take {' '.join(words)}")
        return replace(self, **settings)

    def with_seed(self, seed: int) -> Self:
        """Return these settings with another seed, if wrappers may replace it."""
        settings: dict[str, Any] = {"seed": seed} if self.randomizable else {}
        return replace(self, **settings)

    def for_release(self, weka_version: str) -> Self:
        """Return these settings with every ``weka_version`` in them, at any depth, replaced."""
        changed = self._with_nested(lambda nested: nested.for_release(weka_version))
        own: dict[str, Any] = {"weka_version": weka_version}
        return replace(changed, **own) if "weka_version" in self.flags() else changed

    def as_given(self) -> Self:
        """Return these settings without what Weka shows after training but cannot read back."""
        return self._with_nested(lambda nested: nested.as_given())

    def _with_nested(self, change: Callable[[Scheme], Scheme]) -> Self:
        def changed(setting: Any) -> Any:
            if type(setting) is tuple:
                return tuple(map(changed, setting))
            return change(setting) if isinstance(setting, Scheme) else setting

        before = {name: getattr(self, name) for name in self.flags()}
        after = {name: changed(setting) for name, setting in before.items()}
        return self if after == before else replace(self, **after)


def specification(scheme: Scheme) -> str:
    """Return a scheme as Weka names it inside another: without options, it ends in a space."""
    return f"{scheme.java_name} {join_options(scheme.options())}"


def from_weka(text: str) -> Any:
    """Return the learner or filter that a Weka command describes.

    Parameters
    ----------
    text
        A Java class name, or an unambiguous ending of one, and its options. The options of a
        wrapped classifier follow ``--``.

    Returns
    -------
    Learner or Filter

    Examples
    --------
    >>> from_weka("weka.classifiers.rules.OneR -B 3").min_bucket_size
    3
    """
    return parse_scheme(text)


def parse_scheme(text: str, role: str | None = None) -> Any:
    """Return the scheme that a command describes, which must have this ``role``."""
    name, *words = split_options(text) or [""]
    return _with_options(find_scheme(name, role), words)


def scheme_value(role: str) -> Value:
    """Return the type of an option that is itself a scheme, given as one or as its command."""

    def convert(given: object) -> Scheme:
        scheme = parse_scheme(given, role) if isinstance(given, str) else given
        if not (isinstance(scheme, Scheme) and scheme.role == role):
            raise TypeError
        return scheme

    return Value(f"a Weka {role}", convert, specification, convert)


def takes_base(cls: type[Scheme]) -> bool:
    """Tell whether ``-W`` names a wrapped classifier, rather than, say, the size of a window."""
    values = (flag.value for flag in cls.flags().values() if flag.name == BASE_FLAG)
    return any(value and value.write is specification for value in values)


class Parsed(NamedTuple):
    """The fields that a command line sets, the words that set them, and all other words."""

    settings: dict[str, Any]
    typed: list[str]
    others: list[str]


def take_options(cls: type[Scheme], words: Sequence[str]) -> Parsed:
    """Take a scheme's own flags out of a command line."""
    by_flag = {flag.name: (name, flag) for name, flag in cls.flags().items()}
    wraps = takes_base(cls)
    end = words.index("--") if wraps and "--" in words else len(words)
    settings: dict[str, Any] = {}
    typed: list[str] = []
    others: list[str] = []
    remaining = list(words[:end])
    while remaining:
        word = remaining.pop(0)
        if word in cls.unsupported:
            raise DataError(f"{word} is not supported: {cls.unsupported[word]}")
        if word not in by_flag:
            others.append(word)
            continue
        name, flag = by_flag[word]
        if name in settings and not flag.repeated:
            raise DataError(f"{word} is given twice")
        has_word = remaining and (flag.value or (flag.dummy_word and remaining[0][:1] != "-"))
        text = remaining.pop(0) if has_word else None
        if not word.startswith("--"):
            typed += [word] if text is None else [word, text]
        if wraps and word == BASE_FLAG and text:
            setting = _with_options(find_scheme(text, "classifier"), words[end + 1 :])
        else:
            setting = _parsed(flag, text)
        settings[name] = (*settings.get(name, ()), setting) if flag.repeated else setting
    if words[end + 1 :] and BASE_FLAG not in typed:
        raise DataError(f"the options after -- belong to a classifier; name it with {BASE_FLAG}")
    return Parsed(settings, [*typed, *words[end:]], others)


def _with_options(cls: type[Scheme], words: Sequence[str]) -> Scheme:
    settings, _, others = take_options(cls, words)
    if others:
        known = " ".join(flag.name for flag in cls.flags().values() if flag.help)
        raise DataError(f"unknown options: {' '.join(others)}; {cls.java_name} takes {known}")
    return cls(**settings)


def _parsed(flag: Flag, text: str | None) -> Any:
    if flag.value is None:
        return not flag.default
    if text is None:
        raise DataError(f"{flag.name} needs {flag.value.noun}")
    try:
        return flag.value.parse(text)
    except DataError:
        raise
    except ValueError:
        raise DataError(f"{flag.name} needs {flag.value.noun}, not {text!r}") from None


def _converted(name: str, flag: Flag, given: Any) -> Any:
    if flag.value is None:
        if given not in (False, True):
            raise DataError(f"{name} must be True or False, not {given!r}")
        return bool(given)
    try:
        if flag.repeated:
            return tuple(
                map(flag.value.convert, given if type(given) in (list, tuple) else [given])
            )
        return flag.value.convert(given)
    except DataError:
        raise
    except TypeError, ValueError:
        raise DataError(f"{name} must be {flag.value.noun}, not {given!r}") from None


def _words(flag: Flag, setting: Any) -> Iterator[str]:
    if setting is None or (not flag.always and setting == flag.default):
        return
    for item in setting if flag.repeated else [setting]:
        yield flag.name
        if flag.value:
            yield flag.value.write(item)
