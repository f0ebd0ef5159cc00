"""The markers of a missing number, for the harness."""

from pyweka_oner.core.numerals import is_marker as is_unavailable

__all__ = ["is_unavailable"]
