"""Read the declarations that come before ``@data``."""

from pyweka_oner.core.attribute import Attribute, Kind
from pyweka_oner.io.arff.tokens import CLOSE, ENCODING_ADVICE, OPEN, Lines, shown, text_of
from pyweka_oner.java.parsing import parse_double
lazy from pyweka_oner.java.dates import DEFAULT_PATTERN, DateFormat

_KINDS: dict[str, Kind] = {
    "numeric": "numeric",
    "real": "numeric",
    "integer": "numeric",
    "string": "string",
    "date": "date",
}


def read_header(lines: Lines) -> tuple[str, list[Attribute]]:
    """Return the relation's name and the attributes, leaving ``lines`` at the @data line."""
    relation = None
    attributes: list[Attribute] = []
    names: set[str] = set()
    in_bulk = True
    try:
        for tokens in lines:
            keyword = text_of(tokens[0]).lower()
            if relation is None:
                relation = _relation(keyword, tokens)
            elif keyword == "@attribute":
                attribute = _attribute(tokens)
                if attribute.name in names:
                    raise ValueError(f"two attributes are named {attribute.name!r}")
                attributes.append(attribute)
                names.add(attribute.name)
                in_bulk = in_bulk and _add_alike(attributes, names, lines)
            elif keyword == "@data" and attributes:
                return relation, attributes
            else:
                expected = "@attribute or @data" if attributes else "@attribute"
                raise ValueError(f"expected {expected}, found {shown(tokens[0])}")
    except ValueError as error:
        raise lines.error(error) from None
    raise lines.error(f"the file ends before {'@relation' if relation is None else '@data'}")


def _add_alike(attributes: list[Attribute], names: set[str], lines: Lines) -> bool:
    """Add the next attributes that differ only in name, as most in a wide file do.

    Return False if one is faulty: it is then reached line by line, and explained.
    """
    try:
        new, end = lines.alike()
    except UnicodeDecodeError:
        return False
    names.update(new)
    if len(names) < len(attributes) + len(new):
        names.intersection_update(attribute.name for attribute in attributes)
        return False
    if new:
        attributes += attributes[-1].copies_named(new)
        lines.skip_to(end)
    return True


def _relation(keyword: str, tokens: list[bytes]) -> str:
    if keyword != "@relation":
        advice = f"; {ENCODING_ADVICE}" if tokens[:2] == [b"@", b"r"] else ""
        raise ValueError(f"an ARFF file starts with @relation, not {shown(tokens[0])}{advice}")
    if len(tokens) != 2:
        raise ValueError("@relation takes one name; put quotes around a name with spaces")
    return text_of(tokens[1])


def _attribute(tokens: list[bytes]) -> Attribute:
    if len(tokens) < 3:
        text_of(tokens[-1])  # An unclosed quote may have swallowed the type.
        raise ValueError("@attribute takes a name and a type or labels, all on the same line")
    name = text_of(tokens[1])
    rest = tokens[3:]
    try:
        kind: Kind = "nominal" if tokens[2] == OPEN else _kind(tokens[2])
        labels = _take_labels(rest) if kind == "nominal" else ()
        pattern = _take_pattern(rest) if kind == "date" else None
        weight = _weight(rest)
    except ValueError as error:
        raise ValueError(f"attribute {name!r}: {error}") from None
    return Attribute(name, kind, labels, pattern, weight)


def _kind(token: bytes) -> Kind:
    word = text_of(token).lower()
    if word == "relational":
        raise ValueError("relational attributes are not supported, as in Weka's OneR")
    if word not in _KINDS:
        raise ValueError(
            f"{shown(token)} is not numeric, string or date; "
            "put braces around labels, as in {a,b}, and quotes around a name with spaces"
        )
    return _KINDS[word]


def _take_labels(tokens: list[bytes]) -> tuple[str, ...]:
    end = tokens.index(CLOSE) if CLOSE in tokens else len(tokens)
    labels = tuple(map(text_of, tokens[:end]))
    if end == len(tokens):
        raise ValueError("the list of labels must end with } on the same line")
    del tokens[: end + 1]
    return labels


def _take_pattern(tokens: list[bytes]) -> str:
    if not tokens or tokens[0] == OPEN:
        return DEFAULT_PATTERN
    return DateFormat(text_of(tokens.pop(0))).pattern


def _weight(tokens: list[bytes]) -> float:
    """Read what follows a type: a weight in braces, or text such as a range, which is ignored."""
    if tokens[:1] != [OPEN]:
        return Attribute.weight  # The default itself, which `copies_named` need not set.
    if tokens[2:3] != [CLOSE]:
        raise ValueError("a weight is one number in braces")
    return parse_double(text_of(tokens[1]))
