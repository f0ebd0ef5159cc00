"""Numbers as Java and Weka print them. Every reported number is formatted here."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal

#: Java prints no more decimals than this.
MOST_PLACES = 340
_HALF_UP = Context(prec=310 + MOST_PLACES, rounding=ROUND_HALF_UP)


def java_double(value: float) -> str:
    """Write a double as ``Double.toString`` does from JDK 19.

    >>> java_double(84.0), java_double(2e7), java_double(0.0009999)
    ('84.0', '2.0E7', '9.999E-4')
    """
    value = float(value)
    if not math.isfinite(value):
        return _spelled_out(value)
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return repr(value)
    shortest = Decimal(repr(value)).normalize(_HALF_UP)
    # Java prints at least two digits, and picks the closest two: 4.9E-324, not 5.0E-324.
    digits = f"{value:.1e}" if len(shortest.as_tuple().digits) == 1 else f"{shortest:e}"
    mantissa, exponent = digits.split("e")
    return f"{mantissa}E{int(exponent)}"


def rounded(value: float, places: int) -> str:
    """Write a double as ``Utils.doubleToString`` does: half up, without trailing zeros.

    >>> rounded(0.0625, 3), rounded(0.1235, 3), rounded(92.0, 4), rounded(-1e-9, 4)
    ('0.063', '0.123', '92', '-0')
    """
    value = float(value)
    if not math.isfinite(value):
        return _spelled_out(value)
    text = repr(value)
    if "e" in text:
        text = f"{Decimal(text):f}"
    # The shortest digits stand if they fit; if not, the exact binary value decides.
    point = text.find(".")
    if 0 < point < len(text) - 1 - places:
        if text.removeprefix("-") == f"0.{'0' * places}5":
            # DigitList.set rounds half of the last place up, even if the double lies just below.
            text = f"{_to_places(Decimal(text), places):f}"
        elif math.ldexp(value, places + 1).is_integer():
            # Only a short binary fraction can be a tie, which Python would round to even.
            text = f"{_to_places(Decimal(value), places):f}"
        else:
            text = f"{value:.{places}f}"
    return text.rstrip("0").removesuffix(".") if places and point > 0 else text


def aligned(value: float, width: int, places: int) -> str:
    """Write a rounded double in a column aligned on the point; one too wide is not padded.

    >>> aligned(0.5, 8, 4), aligned(150, 8, 4), aligned(1500, 8, 4)
    ('  0.5   ', '150     ', '1500')
    """
    text = rounded(value, places)
    whole, point, decimals = text.partition(".")
    room = width - places - 1 if places > 0 else width
    if places >= width or len(whole) > room:
        return text
    return (whole.rjust(room) + point + decimals).ljust(width)


def fixed(value: float, places: int) -> str:
    """Write a double as ``String.format("%.3f")`` does: the shortest digits, half up.

    >>> fixed(0.1235, 3), fixed(1.0, 3)
    ('0.124', '1.000')
    """
    value = float(value)
    if not math.isfinite(value):
        return _spelled_out(value)
    return f"{_to_places(Decimal(repr(value)), places):f}"


def round_half_up(value: float) -> int:
    """Round to a whole number as ``Math.round`` does."""
    below = math.floor(value)
    return below + (value - below >= 0.5)


def _to_places(number: Decimal, places: int) -> Decimal:
    return number.quantize(Decimal((0, (1,), -places)), context=_HALF_UP)


def _spelled_out(value: float) -> str:
    return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
