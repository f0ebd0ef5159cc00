"""Compare a subject, by default this package, with real Weka.

`cases` says what is asked. `check` puts each question to one of the `oracles`, which is Weka live
or recorded, and to one of the `subjects`, once `reading` has settled the data. Both reply in the
form of `answers`, `verdicts` finds where the replies first part, and `reports` tells of it.
"""

# pytest imports the plugin in this package on every run, which must not load NumPy.
lazy from pyweka_oner.harness.testing.assertion import assert_matches_weka

__all__ = ["assert_matches_weka"]
