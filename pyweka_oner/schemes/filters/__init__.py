"""Filters of attributes and of rows."""
