"""Classifiers that wrap another."""
