"""Declare one of Weka's flags on the field that it sets."""

import operator
from collections.abc import Callable
from dataclasses import field
from numbers import Real
from typing import Any, NamedTuple

from pyweka_oner.java.numbers import java_double
from pyweka_oner.java.parsing import parse_double


class Value(NamedTuple):
    """A type of value: its name in messages, and how it is parsed, written and taken from Python.

    ``parse`` and ``convert`` refuse a value by raising TypeError or ValueError.
    """

    noun: str
    parse: Callable[[str], Any]
    write: Callable[[Any], str]
    convert: Callable[[Any], Any]


def _number(value: object) -> float:
    if not isinstance(value, Real):
        raise TypeError
    return float(value)


WHOLE_NUMBER = Value("a whole number", int, str, operator.index)
NUMBER = Value("a number", parse_double, java_double, _number)
TEXT = Value("text", str, str, str)


class Flag(NamedTuple):
    """How a field is spelt on a command line. Without a ``value`` it is a switch."""

    name: str
    help: str
    default: Any
    value: Value | None = None
    placeholder: str = ""
    #: Whether ``getOptions`` lists the flag even at its default.
    always: bool = False
    #: Whether it may be given many times, so that the field holds a tuple.
    repeated: bool = False
    #: Whether a switch may be followed by a word that means nothing, because Weka demands one.
    dummy_word: bool = False

    def as_field(self) -> Any:
        """Return the dataclass field. One without help stays out of the help and of ``repr``."""
        return field(default=self.default, repr=bool(self.help), metadata={"flag": self})


def switch(name: str, help: str, *, default: bool = False, dummy_word: bool = False) -> bool:
    """Declare a flag without a value, which turns its field away from its default.

    Parameters
    ----------
    name, help
        The flag, and its line in ``--help``. Without help it is hidden.
    default
        The field's value without the flag.
    dummy_word
        Whether a word that means nothing may follow, because Weka demands one.

    Returns
    -------
    dataclass field
    """
    return Flag(name, help, default, dummy_word=dummy_word).as_field()


def option[T](
    name: str,
    default: T,
    placeholder: str,
    help: str,
    *,
    value: Value | None = None,
    always: bool = True,
    repeated: bool = False,
) -> T:
    """Declare a flag with a value.

    Parameters
    ----------
    name, default
        The flag, and the field's value without it. A flag with two dashes is never given to Weka.
    placeholder, help
        Its line in ``--help``. Without help it is hidden.
    value
        How to parse and write it; by default as the type of ``default``.
    always
        Whether Weka lists it even at its default. A value of None is never listed.
    repeated
        Whether it may be given many times, so that the field holds a tuple.

    Returns
    -------
    dataclass field
    """
    value = value or {int: WHOLE_NUMBER, float: NUMBER, str: TEXT}.get(type(default))
    if value is None:
        raise TypeError(f"give {name} an int, float or str as its default, or make it a switch")
    return Flag(name, help, default, value, placeholder, always, repeated).as_field()
