"""Quote names and labels as Weka does in ARFF files and predictions."""

import re

#: The escape that ``Utils.quote`` writes for each code point.
ESCAPES = str.maketrans(
    {"\\": r"\\", "'": r"\'", '"': r"\"", "%": r"\%", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
    | {"\x1e": r"\u001E"}
)
_NEEDS_QUOTES = re.compile(r"""[\\'"%\t\n\r\x1e{}, ]""")


def quote(text: str) -> str:
    r"""Quote text where ``Utils.quote`` would.

    >>> print(quote("plain"), quote("c d"), quote("it's"), quote("?"))
    plain 'c d' 'it\'s' '?'
    """
    if text in ("", "?") or _NEEDS_QUOTES.search(text):
        return f"'{text.translate(ESCAPES)}'"
    return text
