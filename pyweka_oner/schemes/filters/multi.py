"""Any number of filters, one after another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.protocols.filter import Filter, FirstBatch, FittedFilter, LaterBatch
from pyweka_oner.protocols.options import option
from pyweka_oner.protocols.scheme import scheme_value


@dataclass(frozen=True, kw_only=True)
class AllFilter(Filter):
    """Change nothing but the relation name.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> AllFilter().apply(pw.load_dataset("iris")).relation
    'iris-weka.filters.AllFilter'
    """

    java_name = "weka.filters.AllFilter"

    @property
    def keeps_rows(self) -> bool:
        return True

    def build(self, data: Dataset, has_class: bool) -> FirstBatch:
        return FirstBatch(data, FittedFilter(filter=self, header=data.header, has_class=has_class))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FittedChain(FittedFilter):
    """Fitted filters, each of which feeds the next."""

    filter: MultiFilter
    members: tuple[FittedFilter, ...]

    def __post_init__(self) -> None:
        # Weka shows the members with their new seeds, and as their searches left them.
        shown = replace(self.filter, filters=[member.filter for member in self.members])
        object.__setattr__(self, "filter", shown)

    @property
    def keeps_class(self) -> bool:
        return self.members[-1].keeps_class

    @property
    def inputs(self) -> Sequence[Attribute]:
        return self.members[0].inputs

    def narrowed(self, wanted: Sequence[Attribute]) -> FittedFilter:
        members: list[FittedFilter] = []
        for member in reversed(self.members):
            members.insert(0, member.narrowed(members[0].inputs if members else wanted))
        return replace(self, header=members[0].header, members=tuple(members))

    def convert(self, data: Dataset) -> LaterBatch:
        kept = None
        for member in self.members:
            data, rows = member.later_batch(data)
            if rows is not None:
                kept = rows if kept is None else kept[rows]
        return LaterBatch(data, kept)


@dataclass(frozen=True, kw_only=True)
class MultiFilter(Filter):
    """Apply filters one after another.

    Parameters
    ----------
    filters
        Filters, or their Weka commands.
    seed
        Replaces the seeds of `Randomize` and both Resamples among them.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> chain = MultiFilter(filters=["Remove -R 1-3", pw.filters.RemoveDuplicates()])
    >>> len(chain.apply(pw.load_dataset("iris")))
    27
    """

    java_name = "weka.filters.MultiFilter"
    randomizable = True

    filters: Sequence[Filter] = option(
        "-F",
        (),
        "SPEC",
        "a filter and its options; repeat for each",
        value=scheme_value("filter"),
        repeated=True,
    )
    seed: int = option("-S", 1, "N", "replaces the seeds of Randomize and Resample")

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.filters:
            object.__setattr__(self, "filters", (AllFilter(),))

    def options(self) -> list[str]:
        # This filter alone lists the general switches first.
        words = super().options()
        end = words.index("-S") + 2
        return words[end:] + words[:end]

    @property
    def members(self) -> tuple[Filter, ...]:
        return tuple(self.filters)

    @property
    def keeps_rows(self) -> bool:
        return all(member.keeps_rows for member in self.filters)

    def build(self, data: Dataset, has_class: bool) -> FirstBatch:
        filtered, keeps_class, members = data, has_class, []
        for member in self.filters:
            seeded = member.with_seed(self.seed)
            filtered, fitted = seeded.first_batch(filtered, has_class=keeps_class)
            keeps_class = fitted.keeps_class
            members.append(fitted)
        chain = FittedChain(
            filter=self, header=data.header, has_class=has_class, members=tuple(members)
        )
        return FirstBatch(filtered, chain)
