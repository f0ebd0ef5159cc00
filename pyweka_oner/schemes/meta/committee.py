"""What the models of Bagging and AdaBoostM1 share: members, whose answers are combined."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.protocols.model import Model


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Committee(Model):
    """A model made of ``members``, in the order in which they were trained."""

    members: tuple[Model, ...]

    @property
    def inputs(self) -> Sequence[Attribute]:
        needed = {item.name: item for member in self.members for item in member.inputs}
        return list(needed.values())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self.members)} members predict {self.target.name}>"


def group_alike(answers: Sequence[Integers], size: int) -> tuple[Integers, Integers]:
    """Group the rows on which every member answers alike, so that each group is counted once.

    An answer is a whole number from -1. Return one row of each group, and each row's group.

    >>> group_alike([np.array([0, 1, 0]), np.array([2, 2, 2])], 3)
    (array([2, 1]), array([0, 1, 0]))
    """
    groups, count = np.zeros(size, np.int64), 1
    for answer in answers:
        choices = int(answer.max(initial=0)) + 2
        if count * choices >= 2**63:
            groups, count = np.unique(groups, return_inverse=True)[1], size
        groups, count = groups * choices + answer + 1, count * choices
    distinct, groups = np.unique(groups, return_inverse=True)
    examples = np.empty(len(distinct), np.intp)
    examples[groups] = np.arange(size)
    return examples, groups
