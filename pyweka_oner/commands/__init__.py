"""Weka's command lines: its flags in, its standard output back as text."""
