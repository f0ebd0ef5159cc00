"""Weka's Experimenter: learners compared over repeated runs."""
