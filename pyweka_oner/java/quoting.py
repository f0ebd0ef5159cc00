"""Quote names and labels as Weka does in ARFF files and predictions."""

#: The escape that ``Utils.quote`` writes for each code point.
ESCAPES = str.maketrans(
    {"\\": r"\\", "'": r"\'", '"': r"\"", "%": r"\%", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
    | {"\x1e": r"\u001E"}
)
_NEEDS_QUOTES = frozenset([*map(chr, ESCAPES), *"{}, "])


def quote(text: str) -> str:
    r"""Quote text where ``Utils.quote`` would.

    >>> print(quote("plain"), quote("c d"), quote("it's"), quote("?"))
    plain 'c d' 'it\'s' '?'
    """
    if text in ("", "?") or not _NEEDS_QUOTES.isdisjoint(text):
        return f"'{text.translate(ESCAPES)}'"
    return text
