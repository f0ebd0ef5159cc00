"""The ARFF tokenizer, the writer and date patterns, against real Weka."""

import random
import re

import numpy as np
import pytest

from pyweka_oner import Attribute, Dataset, dataset_names, load_dataset
from pyweka_oner.io.arff.reader import parse_arff
from pyweka_oner.io.arff.writer import arff_text
from pyweka_oner.java.dates import DEFAULT_PATTERN, DateFormat
from tests.io.arff_samples import contents, outcome, sample

KINDS = ["numeric", "nominal", "string", "date"]
# Where Weka silently drops part of a row, we refuse the file.
DROPPED_BY_WEKA = re.compile("surplus value|is not closed|row's weight")
PATTERNS = [
    DEFAULT_PATTERN,
    "yyyyMMddHHmmss",
    "dd/MM/yy",
    "ddMMMyy",
    "d MMM yyyy h:mm a",
    "EEE, d MMMM y HH:mm:ss Z",
    "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
    "G yyyy-DDD kk",
    "K 'o''clock' a",
]


def weka_contents(weka, text):
    """Return what Weka reads, or None if it refuses."""
    # Weka never returns from some declarations that end the file without a line break.
    stream = weka.java("java.io.StringReader")(text + "\n\n")
    try:
        data = weka.java("weka.core.converters.ArffLoader$ArffReader")(stream).getData()
    except weka.java("java.io.IOException"), weka.java("java.lang.RuntimeException"):
        return None
    attributes = [attribute_of(data.attribute(at)) for at in range(data.numAttributes())]
    columns = [np.array(data.attributeToDoubleArray(at)) for at in range(len(attributes))]
    for at, attribute in enumerate(attributes):
        if attribute.has_labels:
            columns[at] = np.where(columns[at] < len(attribute.labels), columns[at], -1).astype(int)
    weights = np.array([row.weight() for row in data])
    return contents(Dataset(attributes, columns, -1, weights, str(data.relationName())))


def attribute_of(java):
    labels = [str(java.value(code)) for code in range(java.numValues())]
    pattern = str(java.getDateFormat()) if java.isDate() else None
    return Attribute(str(java.name()), KINDS[java.type()], labels, pattern, float(java.weight()))


def test_awkward_and_damaged_files_are_read_as_weka_reads_them(weka):
    for content in map(sample, range(3000)):
        ours, theirs = outcome(content), weka_contents(weka, content.decode())
        if isinstance(ours, str):
            assert theirs is None or DROPPED_BY_WEKA.search(ours), content
        else:
            assert ours[0] == theirs, content


def test_weka_reads_what_we_write(weka):
    awkward = [parse_arff(sample(seed), source="sample") for seed in range(0, 1000, 2)]
    controls = Attribute("c", "nominal", [f"{chr(code)}1" for code in range(256)])
    bundled = map(load_dataset, dataset_names())
    for data in (*awkward, Dataset([controls], [np.arange(256)]), *bundled):
        assert weka_contents(weka, arff_text(data)) == contents(data)


@pytest.mark.parametrize("pattern", PATTERNS)
def test_dates(weka, pattern):
    rng = random.Random(1)
    ours, theirs = DateFormat(pattern), weka.java("weka.core.Attribute")("day", pattern)
    for _ in range(300):
        instant = float(rng.randrange(rng.choice([-7 * 10**13, 0]), 3 * 10**12))
        text = str(theirs.formatDate(instant))
        assert ours.format(instant) == text
        at = rng.randrange(len(text))
        for spelling in (text, text[:at] + rng.choice("0139 -") + text[at + rng.randrange(2) :]):
            try:
                expected = theirs.parseDate(spelling)
            except weka.java("java.text.ParseException"):
                with pytest.raises(ValueError, match="not a date"):
                    ours.parse(spelling)
            else:
                assert ours.parse(spelling) == expected, spelling
