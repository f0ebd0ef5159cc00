"""Real Weka inside this process. `JavaLearner` and `JavaFilter` need the conformance extra."""

lazy from pyweka_oner.bridge.adapter import JavaFilter, JavaLearner

__all__ = ["JavaFilter", "JavaLearner"]
