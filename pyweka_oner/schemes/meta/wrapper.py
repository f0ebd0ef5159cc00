"""What the classifiers that wrap another have in common."""

from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar, cast

from pyweka_oner.errors import DataError
from pyweka_oner.java.options import join_options
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
from pyweka_oner.protocols.options import option
from pyweka_oner.protocols.registry import find_scheme, matching_names
from pyweka_oner.protocols.scheme import BASE_FLAG, Scheme, scheme_value

M = TypeVar("M", bound=Model, covariant=True)


@dataclass(frozen=True)
class Wrapper(Learner[M]):
    """A learner that trains another, its ``base``: the only argument that needs no name."""

    #: The Java name of the base that Weka takes when none is given.
    default_base: ClassVar[str]

    base: Learner[Model] = option(  # noqa: RUF009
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


def specification(scheme: Scheme) -> str:
    """Return a scheme as a model's text names it: without options, it ends in a space."""
    return f"{scheme.java_name} {join_options(scheme.options())}"
