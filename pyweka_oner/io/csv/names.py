"""Give the columns of a CSV test file the names that they had in training."""

import re

from pyweka_oner.core.data import Header, listed
from pyweka_oner.errors import DataError


def matched_names(names: list[str], training: Header) -> list[str]:
    """Respell the names that differ from a training name only in case or surrounding spaces."""
    present = set(names)
    absent = {
        _key(item.name): item.name for item in training.attributes if item.name not in present
    }
    known = {attribute.name for attribute in training.attributes}
    return [name if name in known else absent.get(_key(name), name) for name in names]


def positional_names(names: list[str], training: Header) -> list[str]:
    """Name the columns of a file without a header, which may lack the class."""
    wanted = [attribute.name for attribute in training.attributes]
    target = wanted[training.target_index]
    predictors = [name for name in wanted if name != target]
    # Gaps in att1, att2, ... show that training left columns out. They must be in this file too.
    numbered = all(re.fullmatch(r"att\d+", name) for name in wanted)
    if numbered and wanted[-1] != f"att{len(wanted)}":
        if set(names) >= set(predictors) and (target in names or target == wanted[-1]):
            return names
    elif len(names) in (len(wanted), len(predictors)):
        return wanted if len(names) == len(wanted) else predictors
    elif numbered and len(names) > len(wanted):
        return names
    raise DataError(
        f"without a header, its {len(names)} columns cannot be matched with {listed(wanted)}; "
        "give it the columns of the training file, or a header"
    )


def _key(name: str) -> str:
    return name.strip().casefold()
