"""What long work is doing now. The command line shows it; the library prints nothing."""

from collections.abc import Iterable, Iterator

_status = ""


def announce(status: str) -> None:
    """Say what is being done."""
    global _status
    _status = status


def track[T](items: Iterable[T], activity: str, total: int) -> Iterator[T]:
    """Pass the items on, counting them."""
    announce(activity)
    for number, item in enumerate(items, 1):
        announce(f"{activity}: {number:,} of {total:,}")
        yield item


def current_status() -> str:
    """Return what was last announced."""
    return _status
