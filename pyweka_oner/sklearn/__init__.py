"""Weka's learners and folds for scikit-learn."""

from pyweka_oner.errors import import_extra

import_extra("sklearn", extra="sklearn")

# ruff: noqa: E402
from pyweka_oner.sklearn.adapters import WekaClassifier as WekaClassifier
from pyweka_oner.sklearn.adapters import WekaFilter as WekaFilter
from pyweka_oner.sklearn.estimators import OneRClassifier as OneRClassifier
from pyweka_oner.sklearn.estimators import ZeroRClassifier as ZeroRClassifier
from pyweka_oner.sklearn.estimators import ZeroRRegressor as ZeroRRegressor
from pyweka_oner.sklearn.selector import OneRSelector as OneRSelector
from pyweka_oner.sklearn.splitter import WekaKFold as WekaKFold
