"""Weka's learners, filters and attribute selection, each under its Java name."""
