"""Holte's 1993 study."""
