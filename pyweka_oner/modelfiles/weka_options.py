"""Recover a scheme's settings from the fields of its Java object, as ``getOptions`` does."""

from typing import Any

from javaobj.v2.beans import JavaArray, JavaInstance, JavaString

from pyweka_oner.errors import DataError
from pyweka_oner.io.costs import CostRows
from pyweka_oner.modelfiles.java_reading import class_name, items, text_of, typed
from pyweka_oner.modelfiles.weka_headers import Reader
from pyweka_oner.protocols.registry import find_scheme

_COLUMNS = "weka.filters.unsupervised.attribute"
_ROWS = "weka.filters.unsupervised.instance"
_BINS = (
    "-D m_MakeBinary -Y m_UseBinNumbers -V m_DiscretizeCols.m_Invert -R m_DiscretizeCols "
    "-precision m_BinRangePrecision -spread-attribute-weight m_SpreadAttributeWeight"
)
_FOLDS = "-S m_Seed -V m_Inverse -N m_NumFolds -F m_Fold"
_SAMPLE = (
    "-S m_RandomSeed -Z m_SampleSizePercent -no-replacement m_NoReplacement -V m_InvertSelection"
)

#: Each flag and the field that holds it. A switch is given where its field is true or, after
#: "!", false. A field that an older release lacks leaves the default.
_FIELDS = {
    "weka.classifiers.rules.OneR": "-B m_minBucketSize",
    "weka.classifiers.rules.ZeroR": "",
    "weka.classifiers.meta.AdaBoostM1": (
        "-Q m_UseResampling -P m_WeightThreshold -resume m_resume -S m_Seed -I m_NumIterations"
    ),
    "weka.classifiers.meta.AttributeSelectedClassifier": "-E m_Evaluator -S m_Search",
    "weka.classifiers.meta.Bagging": (
        "-P m_BagSizePercent -O m_CalcOutOfBag -print m_printClassifiers -S m_Seed "
        "-store-out-of-bag-predictions m_StoreOutOfBagPredictions "
        "-output-out-of-bag-complexity-statistics m_OutputOutOfBagComplexityStatistics "
        "-represent-copies-using-weights m_RepresentUsingWeights "
        "-num-slots m_numExecutionSlots -I m_NumIterations"
    ),
    "weka.classifiers.meta.CVParameterSelection": "-P m_CVParams -X m_NumFolds -S m_Seed",
    "weka.classifiers.meta.CostSensitiveClassifier": "-M m_MinimizeExpectedCost -S m_Seed",
    "weka.classifiers.meta.FilteredClassifier": (
        "-F m_Filter -S m_Seed "
        "-doNotCheckForModifiedClassAttribute m_DoNotCheckForModifiedClassAttribute"
    ),
    "weka.attributeSelection.BestFirst": "-P m_startRange -D m_searchDirection -N m_maxStale",
    "weka.attributeSelection.CfsSubsetEval": (
        "-M m_missingSeparate -L !m_locallyPredictive -Z m_preComputeCorrelationMatrix "
        "-P m_poolSize -E m_numThreads -D m_debug"
    ),
    "weka.attributeSelection.InfoGainAttributeEval": "-M !m_missing_merge -B m_Binarize",
    "weka.attributeSelection.OneRAttributeEval": (
        "-D m_evalUsingTrainingData -S m_randomSeed -F m_folds -B m_minBucketSize"
    ),
    "weka.attributeSelection.Ranker": "-P m_startRange -T m_threshold -N m_numToSelect",
    "weka.filters.AllFilter": "",
    "weka.filters.MultiFilter": "-F m_Filters -S m_Seed",
    "weka.filters.supervised.attribute.AttributeSelection": "-E m_ASEvaluator -S m_ASSearch",
    "weka.filters.supervised.attribute.Discretize": (
        f"{_BINS} -E m_UseBetterEncoding -K m_UseKononenko"
    ),
    "weka.filters.supervised.instance.Resample": f"{_SAMPLE} -B m_BiasToUniformClass",
    "weka.filters.supervised.instance.StratifiedRemoveFolds": _FOLDS,
    f"{_COLUMNS}.Discretize": (
        f"{_BINS} -F m_UseEqualFrequency -O m_FindNumBins -B m_NumBins "
        "-M m_DesiredWeightOfInstancesPerInterval"
    ),
    f"{_COLUMNS}.NominalToBinary": (
        "-N !m_Numeric -A m_TransformAll -R m_Columns -V m_Columns.m_Invert "
        "-spread-attribute-weight m_SpreadAttributeWeight"
    ),
    f"{_COLUMNS}.Normalize": "-S m_Scale -T m_Translation",
    f"{_COLUMNS}.NumericToBinary": "-R m_Cols -V m_Cols.m_Invert",
    f"{_COLUMNS}.NumericToNominal": "-R m_Cols -V m_Cols.m_Invert",
    f"{_COLUMNS}.Remove": "-R m_SelectCols -V !m_SelectCols.m_Invert",
    f"{_COLUMNS}.RemoveUseless": "-M m_maxVariancePercentage",
    f"{_COLUMNS}.Reorder": "-R m_NewOrderCols",
    f"{_COLUMNS}.ReplaceMissingValues": "",
    f"{_COLUMNS}.Standardize": "",
    f"{_COLUMNS}.StringToNominal": "-R m_AttIndices -V m_AttIndices.m_Invert",
    f"{_ROWS}.Randomize": "-S m_Seed",
    f"{_ROWS}.RemoveDuplicates": "",
    f"{_ROWS}.RemoveFolds": _FOLDS,
    f"{_ROWS}.RemovePercentage": "-P m_Percentage -V m_Inverse",
    f"{_ROWS}.RemoveWithValues": (
        "-S m_Value -C m_AttIndex.m_IndexString -L m_Values -V !m_Values.m_Invert "
        "-M m_MatchMissingValues -H m_ModifyHeader -F m_dontFilterAfterFirstBatch"
    ),
    f"{_ROWS}.Resample": _SAMPLE,
}
_COMMON_FIELDS = (
    "-output-debug-info m_Debug -do-not-check-capabilities m_DoNotCheckCapabilities "
    "-num-decimal-places m_numDecimalPlaces -batch-size m_BatchSize "
    "-unset-class-temporarily m_IgnoreClass -W m_Classifier"
)
_COSTS_ON_DEMAND = 1


def check_known(name: str) -> None:
    """Refuse a Java class that is not built here."""
    if name not in _FIELDS:
        raise DataError(
            f"it holds a {name!r:.200}; only OneR and ZeroR can be loaded, and the "
            "meta-classifiers and filters that are built here"
        )


def settings_of(reader: Reader, scheme: Any) -> Any:
    """Return the learner, filter, evaluator or search with the settings of this Java object."""
    reader.visit()
    check_known(java_name := class_name(scheme))
    cls = find_scheme(java_name)
    words = f"{_COMMON_FIELDS} {_FIELDS[java_name]} {_source_of_costs(scheme)}".split()
    fields = dict(zip(words[::2], words[1::2], strict=True))
    for flag, reason in cls.unsupported.items():
        if flag in fields and _field(scheme, fields[flag]):
            raise DataError(f"it holds a {java_name} with {flag}, which is not supported: {reason}")
    settings = {}
    for name, flag in cls.flags().items():
        if flag.name in fields and (value := _field(scheme, fields[flag.name])) is not None:
            settings[name] = _setting(reader, value) if flag.value else value != flag.default
    return cls(**settings)


def costs_of(matrix: Any) -> CostRows:
    """Return the cells of a ``CostMatrix``."""
    rows = [items(row) for row in items(matrix.m_matrix)]
    if not all(_is_number(cell) for row in rows for cell in row):
        raise DataError("its cost matrix holds expressions, which are not supported")
    return tuple(tuple(typed(cell.value, float) for cell in row) for row in rows)


def _is_number(cell: Any) -> bool:
    return isinstance(cell, JavaInstance) and class_name(cell) == "java.lang.Double"


def _source_of_costs(scheme: Any) -> str:
    """Choose among the three fields that a CostSensitiveClassifier may all have set."""
    if _field(scheme, "m_MatrixSource") == _COSTS_ON_DEMAND:
        return "-N m_OnDemandDirectory.path"
    return "-C m_CostFile" if _field(scheme, "m_CostFile") else "-cost-matrix m_CostMatrix"


def _field(record: Any, path: str) -> Any:
    for name in path.removeprefix("!").split("."):
        record = getattr(record, name, None)
    return not record if path.startswith("!") else record


def _setting(reader: Reader, value: Any) -> Any:
    if isinstance(value, int | float):
        return value
    if isinstance(value, JavaString):
        return value.value
    if isinstance(value, JavaArray) or class_name(value).endswith("Vector"):
        return [_setting(reader, typed(item, JavaInstance)) for item in items(value)]
    if class_name(value) == "weka.core.Range":
        return ",".join(map(text_of, items(value.m_RangeStrings)))
    if class_name(value) == "weka.classifiers.CostMatrix":
        return costs_of(value)
    if class_name(value).endswith("$CVParameter"):
        # An upper bound that lies 1 or 2 below the lower stands for a letter.
        upper = {1: "A", 2: "I"}.get(round(value.m_Lower - value.m_Upper), value.m_Upper)
        text = f"{text_of(value.m_ParamChar)} {value.m_Lower} {upper} {value.m_Steps}"
        return f"{text} R" if value.m_RoundParam else text
    return settings_of(reader, value)
