"""Weka's answer for one run of a filter."""

from typing import Any

from pyweka_oner.bridge.jvm import Weka
from pyweka_oner.harness.answers import Answer, first_batch_size
from pyweka_oner.harness.cases import Run
from pyweka_oner.harness.oracles import weka_data
from pyweka_oner.harness.oracles.weka_digits import add_text
from pyweka_oner.harness.oracles.weka_models import new_scheme


def filter_answer(weka: Weka, run: Run, data: Any) -> Answer:
    """Filter each batch as the Explorer does. Java's exceptions pass through."""
    instances, use = weka.java("weka.core.Instances"), weka.java("weka.filters.Filter").useFilter
    rows = data.numInstances()
    size = first_batch_size(run, rows)
    first, scheme, answer = instances(data, 0, size), new_scheme(weka, run), Answer()
    if run.test == "no class":
        first.setClassIndex(-1)
    scheme.setInputFormat(first)
    batches = {"": use(first, scheme)}
    if run.test == "two batches":
        batches["later batch, "] = use(instances(data, size, rows - size), scheme)
    for prefix, batch in batches.items():
        table = weka_data.table(batch)
        answer.add_filtered(
            table._replace(target=None) if run.test == "no class" else table, prefix
        )
        place = f"{prefix}attributes"  # Labels may have been made of numbers.
        add_text(weka, answer, "filtered", place, answer.facts["filtered"][place])
    return answer
