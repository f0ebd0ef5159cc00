"""What every picture needs: axes, and labels that stay text."""

from typing import Any

lazy from matplotlib.axes import Axes

from pyweka_oner.errors import import_extra


def new_figure(width: float, height: float) -> Any:
    """Return a figure of this size in inches."""
    pyplot = import_extra("matplotlib.pyplot", extra="plot")
    return pyplot.figure(figsize=(width, height), layout="constrained")


def new_axes(width: float, height: float) -> Axes:
    """Return the only axes of a new figure."""
    return new_figure(width, height).subplots()


def plain(text: str, longest: int = 30) -> str:
    """Shorten users' text in the middle, and keep Matplotlib from reading it as mathematics."""
    text = "".join(character if character.isprintable() else " " for character in text)
    if len(text) > longest:
        text = f"{text[: longest * 2 // 3 - 1]}…{text[-(longest // 3) :]}"
    return text.replace("$", r"\$")


def legend_label(text: str) -> str:
    """Put an invisible character before an underscore, for which a legend hides its label."""
    return f"\u200b{text}" if text.startswith("_") else text
