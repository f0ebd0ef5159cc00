"""Weka's filters. Each has ``apply`` for one data set, and ``fit`` to treat later ones alike."""

from pyweka_oner.schemes.filters.remove import Remove

__all__ = ["Remove"]
