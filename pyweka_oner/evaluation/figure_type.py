"""The type of a figure: one number for all rows, or an array with a number for each fold."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar, cast

from pyweka_oner.arrays import Floats
from pyweka_oner.java import arithmetic

if TYPE_CHECKING:
    import typing_extensions

    # The default lets ``Figures`` stand for ``Figures[float]``. Python has it only from 3.13.
    Figure = typing_extensions.TypeVar("Figure", float, Floats, default=float)
else:
    Figure = TypeVar("Figure", float, Floats)

divide = cast("Callable[[Figure, Figure], Figure]", arithmetic.divide)
