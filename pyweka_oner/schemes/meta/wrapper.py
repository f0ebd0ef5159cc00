"""What the classifiers that wrap another have in common."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self, cast

from pyweka_oner.arrays import Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.distributions import Distributions
from pyweka_oner.errors import DataError
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
from pyweka_oner.protocols.options import option
from pyweka_oner.protocols.registry import find_scheme, matching_names
from pyweka_oner.protocols.scheme import BASE_FLAG, scheme_value
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION, find_release


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WrappedModel(Model):
    """A model around one other, its ``base``, whose answers it passes on."""

    base: Model

    def __post_init__(self) -> None:
        self._show(base=self.base.learner)

    def _show(self, **parts: Any) -> None:
        """Weka shows the settings with their parts as training left them."""
        object.__setattr__(self, "learner", replace(self.learner, **parts))

    @property
    def inputs(self) -> Sequence[Attribute]:
        return self.base.inputs

    def distributions(self, data: Dataset, rows: Integers | slice = slice(None)) -> Distributions:
        return self.base.distributions(data, rows)


@dataclass(frozen=True)
class Wrapper[M: Model](Learner[M]):
    """A learner that trains another, its ``base``: the only argument that needs no name."""

    #: The Java name of the base that Weka takes when none is given.
    default_base: ClassVar[str]

    base: Learner[Model] = option(
        BASE_FLAG,
        cast(Any, None),
        "CLASSIFIER",
        "the classifier to wrap, whose own options follow --",
        value=scheme_value("classifier"),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.base is not None:
            return
        if not matching_names(self.default_base):
            raise DataError(
                f"Weka's {self.name} wraps {self.default_base} by default, which is not built "
                f"here; name a classifier with base= ({BASE_FLAG}), such as OneR"
            )
        object.__setattr__(self, "base", find_scheme(self.default_base)())

    @property
    def capabilities(self) -> Capabilities:
        return self.base.capabilities

    def for_release(self, weka_version: str) -> Self:
        if find_release(weka_version) != find_release(CURRENT_VERSION):
            raise DataError(
                f"{self.name} is built as in Weka {CURRENT_VERSION}, not as in {weka_version}"
            )
        return super().for_release(weka_version)

    def _check_range(self, name: str, lowest: int, highest: float = math.inf) -> None:
        if not lowest <= (given := getattr(self, name)) <= highest:
            allowed = f"from {lowest} to {highest}" if highest < math.inf else f"{lowest} or more"
            raise DataError(f"{name}= ({self.flags()[name].name}) must be {allowed}, not {given}")

    def _share_batch_size(self) -> None:
        """Have one batch size with the base, as some wrappers do. The options of both show it."""
        if self.batch_size == Learner.batch_size:
            object.__setattr__(self, "batch_size", self.base.batch_size)
        else:
            object.__setattr__(
                self, "base", self.base.with_options(["-batch-size", self.batch_size])
            )
