"""Real Weka inside this process. `JavaLearner` and `JavaFilter` need the conformance extra."""

from typing import TYPE_CHECKING

__all__ = ["JavaFilter", "JavaLearner"]

if TYPE_CHECKING:
    from pyweka_oner.bridge.adapter import JavaFilter, JavaLearner
else:
    # They load on first use, so that starting Java costs no more than it must.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from pyweka_oner.bridge import adapter

        return getattr(adapter, name)
