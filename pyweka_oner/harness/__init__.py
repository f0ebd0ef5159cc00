"""Compare a subject, by default this package, with real Weka.

`cases` says what is asked. `check` puts each question to one of the `oracles`, which is Weka live
or recorded, and to one of the `subjects`, once `reading` has settled the data. Both reply in the
form of `answers`, `verdicts` finds where the replies first part, and `reports` tells of it.
"""

from typing import TYPE_CHECKING

__all__ = ["assert_matches_weka"]

if TYPE_CHECKING:
    from pyweka_oner.harness.testing.assertion import assert_matches_weka
else:
    # pytest imports the plugin in this package on every run, which must not load NumPy.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from pyweka_oner.harness.testing.assertion import assert_matches_weka

        return assert_matches_weka
