"""Reach the data on which both sides can be compared, and check our reading of it."""
