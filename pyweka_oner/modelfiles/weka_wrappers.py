"""Read the Java objects of Weka's meta-classifiers, and the classifiers inside them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyweka_oner.core.data import Header
from pyweka_oner.errors import DataError
from pyweka_oner.java.numbers import rounded
from pyweka_oner.modelfiles.checks import checked, require
from pyweka_oner.modelfiles.java_reading import array_of, class_name, items, text_of, typed
from pyweka_oner.modelfiles.weka_figures import stored_figures
from pyweka_oner.modelfiles.weka_filters import read_filter
from pyweka_oner.modelfiles.weka_headers import Reader, trained
from pyweka_oner.modelfiles.weka_options import check_known, costs_of, settings_of
from pyweka_oner.modelfiles.weka_rules import RULE_READERS, read_zeror
from pyweka_oner.protocols.model import Model
from pyweka_oner.schemes.meta.adaboost import AdaBoostM1Model
from pyweka_oner.schemes.meta.attribute_selected import AttributeSelectedModel
from pyweka_oner.schemes.meta.bagging import BaggingModel, OutOfBag
from pyweka_oner.schemes.meta.cost_sensitive import CostSensitiveModel
from pyweka_oner.schemes.meta.filtered import FilteredModel
from pyweka_oner.schemes.meta.parameter_selection import CVParameterSelectionModel


def read_model(reader: Reader, classifier: Any, header: Header | None) -> Model:
    """Return the model in any classifier that was trained on data with this header."""
    check_known(name := class_name(classifier))
    if (read := _READERS.get(name)) is None:
        raise DataError(f"it holds a {name!r}, which is no classifier")
    return checked(read(reader, classifier, header))


def _bagging(reader: Reader, bagging: Any, header: Header | None) -> Model:
    members = tuple(
        read_model(reader, one, header) for one in items(trained(bagging.m_Classifiers))
    )
    learner = settings_of(reader, bagging)
    require(len(members) == learner.iterations, "it has the wrong number of members")
    if members:
        model = BaggingModel(learner=learner, members=members, **_columns(members))
    else:
        header = reader.needed_header(bagging.m_data)
        model = BaggingModel(learner=learner, members=(), target=header.target, header=header)
    if not learner.out_of_bag:
        return model
    if not hasattr(bagging, "m_OutOfBagEvaluationObject"):  # Older releases keep only the error.
        error = typed(bagging.m_OutOfBagError, float)
        return replace(model, out_of_bag=OutOfBag(error, f"Error: {rounded(error, 4)}\n"))
    figures = stored_figures(trained(bagging.m_OutOfBagEvaluationObject), model.target)
    return replace(model, out_of_bag=OutOfBag.of(figures, complexity=learner.out_of_bag_complexity))


def _adaboost(reader: Reader, boost: Any, header: Header | None) -> Model:
    learner, count = settings_of(reader, boost), typed(boost.m_NumIterationsPerformed, int)
    if not count:
        zeror = read_zeror(reader, trained(boost.m_ZeroR), header)
        columns = _columns([checked(zeror)])
        return AdaBoostM1Model(learner=learner, members=(), fallback=zeror, **columns)
    members = tuple(read_model(reader, one, header) for one in items(boost.m_Classifiers)[:count])
    votes = array_of(boost.m_Betas, np.float64)[:count]
    require(len(members) == len(votes) == count, "it has the wrong number of members")
    require((np.abs(votes) < 1000).all() and members[0].target.has_labels, "a vote is impossible")
    columns = _columns(members)
    return AdaBoostM1Model(learner=learner, members=members, votes=(*votes.tolist(),), **columns)


def _parameter_selection(reader: Reader, tuner: Any, header: Header | None) -> Model:
    base = read_model(reader, tuner.m_Classifier, header)
    return CVParameterSelectionModel(
        learner=settings_of(reader, tuner),
        base=base,
        best_options=tuple(filter(None, map(text_of, items(tuner.m_BestClassifierOptions)))),
        attribute_count=typed(tuner.m_NumAttributes, int),
        training_size=typed(tuner.m_TrainFoldSize, int),
        **_columns([base]),
    )


def _cost_sensitive(reader: Reader, wrapper: Any, header: Header | None) -> Model:
    base = read_model(reader, wrapper.m_Classifier, header)
    costs, size = np.array(costs_of(wrapper.m_CostMatrix)), len(base.target.labels)
    require(size and costs.shape == (size, size), "the costs do not fit the class")
    return CostSensitiveModel(
        learner=settings_of(reader, wrapper), base=base, costs=costs, **_columns([base])
    )


def _filtered(reader: Reader, wrapper: Any, header: Header | None) -> Model:
    learner = settings_of(reader, wrapper)
    if any(getattr(wrapper, name, None) for name in ("m_ReorderOriginal", "m_ReorderFiltered")):
        raise DataError("its attributes were drawn by their weights, which is not supported")
    output = reader.needed_header(wrapper.m_FilteredInstances)
    base = read_model(reader, wrapper.m_Classifier, output)
    fitted = read_filter(reader, wrapper.m_Filter, base.target, output)
    return FilteredModel(
        learner=learner,
        target=base.target,
        header=_with_class_of(base, header) or fitted.header,
        base=base,
        filter=fitted,
    )


def _attribute_selected(reader: Reader, wrapper: Any, header: Header | None) -> Model:
    learner, selection = settings_of(reader, wrapper), trained(wrapper.m_AttributeSelection)
    base = read_model(reader, wrapper.m_Classifier, reader.needed_header(wrapper.m_ReducedHeader))
    header = _with_class_of(base, header) or reader.needed_header(selection.m_trainInstances)
    report = selection.m_selectionResults  # A StringBuffer, which has spare room.
    letters = array_of(report.value, np.uint16)[: report.count].astype("<u2")
    return AttributeSelectedModel(
        learner=learner,
        target=base.target,
        header=header,
        base=base,
        report=letters.tobytes().decode("utf-16-le", "surrogatepass"),
    )


def _columns(members: Sequence[Model]) -> dict[str, Any]:
    """Return the class and the header that a wrapper shares with the models inside it."""
    target = members[0].target
    require(all(member.target == target for member in members), "the members' classes differ")
    return {"target": target, "header": members[0].header}


def _with_class_of(base: Model, header: Header | None) -> Header | None:
    """Complete a header that was saved without a class."""
    if header is None or header.target_index != -1:
        return header
    names = [attribute.name for attribute in header.attributes]
    return replace(header, target_index=names.index(base.target.name))


_READERS = RULE_READERS | {
    "weka.classifiers.meta.AdaBoostM1": _adaboost,
    "weka.classifiers.meta.AttributeSelectedClassifier": _attribute_selected,
    "weka.classifiers.meta.Bagging": _bagging,
    "weka.classifiers.meta.CVParameterSelection": _parameter_selection,
    "weka.classifiers.meta.CostSensitiveClassifier": _cost_sensitive,
    "weka.classifiers.meta.FilteredClassifier": _filtered,
}
