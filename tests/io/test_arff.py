import json
import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyweka_oner import DataError, fastpaths
from pyweka_oner.core.columns import SparseColumn
from pyweka_oner.io.arff.reader import parse_arff, read_arff
from tests.io.arff_samples import contents, outcome, sample

EDGE = Path(__file__).parents[1] / "edge"
WEKA = json.loads((EDGE / "weka.json").read_bytes())["files"]
HEADER = "@relation shop\n@attribute size numeric\n@attribute buy {yes,no}\n@data\n"

REFUSED = {
    "accents_latin1": "line 2: attribute 'ville'.*encoding=.*--encoding",
    "date_impossible_day": "line 6: attribute 'day': '2021-02-30' is not a date",
    "duplicate_attribute_names": "line 3: two attributes are named 'size'",
    "duplicate_labels": "line 2: attribute 'colour' declares the label 'red' twice",
    "empty_field_for_missing": r"line 7: attribute 'b'.*write \? for a missing",
    "label_list_over_two_lines": "line 2: attribute 'colour'.*same line",
    "latin1_labels_differing_by_accent": "line 2: attribute 'word'.*--encoding",
    "lower_case_nan": "line 6: attribute 'size': 'nan' is not a number",
    "missing_relation_line": "line 1: .*starts with @relation",
    "ragged_one_extra_value": "line 6: surplus value 'oops'",
    "ragged_short_row": "line 6: attribute 'buy' has no value",
    "ragged_two_rows_on_one_line": "line 6: surplus value '0'",
    "relation_name_with_space": "line 1: .*put quotes",
    "undeclared_label": "line 6: attribute 'buy': 'Yes' is not among .*'yes', 'no'",
    "unquoted_apostrophe": "line 2: attribute 'name'.*not closed",
    "unquoted_space_in_label": "line 5: attribute 'buy': 'York'.*put quotes",
}
READ = sorted({path.stem for path in EDGE.glob("*.arff")} - {*REFUSED, "utf8_bom"})


@pytest.fixture(params=[False, True], ids=["general", "bulk"])
def _both_readers(request):
    with fastpaths.forced(request.param):
        yield


pytestmark = pytest.mark.usefixtures("_both_readers")


def parse(text):
    return parse_arff(text.encode(), source="shop.arff")


@pytest.mark.parametrize("name", READ)
def test_edge_file_has_wekas_header_and_size(name):
    data, weka = read_arff(EDGE / f"{name}.arff"), WEKA[f"{name}.arff"]
    assert (data.relation, len(data)) == (weka["relation"], weka["rows"])
    for attribute, expected in zip(data.attributes, weka["header"], strict=True):
        assert (attribute.name, attribute.kind) == (expected["name"], expected["type"])
        if attribute.kind == "nominal":
            assert list(attribute.labels) == expected["labels"]


@pytest.mark.parametrize(("name", "message"), REFUSED.items())
def test_error_names_file_line_and_cause(name, message):
    with pytest.raises(DataError, match=f"{name}.arff, {message}"):
        read_arff(EDGE / f"{name}.arff")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "ends before @relation"),
        (HEADER.removesuffix("@data\n"), "ends before @data"),
        ("@relation r\n@attribute a real\n@attribute b real\n", "line 3: .*ends before @data"),
        ("@relation r\n@attribute bag relational\n", "line 2: attribute 'bag': relational"),
        ("@relation r\n@attribute my size numeric\n", "line 2: .*name with spaces"),
        ("@relation r\n@attribute day date YYYY\n", "line 2: attribute 'day'.*'YYYY'"),
        (HEADER + "1,yes\r\n\r2,'no\n", "line 7: attribute 'buy'.*not closed"),
        (HEADER + "{1 no,0 2}", "line 5: .*must ascend"),
        (HEADER + "{2 no}", "line 5: '2' is not an attribute's index"),
        (HEADER + "{0 1\n1 no}", "line 5: .*same line"),
        (HEADER + "1,yes,{heavy}", "line 5: .*weight 'heavy'"),
    ],
)
def test_other_faults(text, message):
    with pytest.raises(DataError, match=message):
        parse(text)


def test_number_spellings():
    values = read_arff(EDGE / "number_spellings.arff").values("size")
    np.testing.assert_array_equal(values, [-100, 0.5, 1, 2, 3, 4.1, 8, math.nan])


def test_only_a_bare_question_mark_is_missing():
    assert read_arff(EDGE / "quoted_names_and_labels.arff").values(0).tolist() == [0, 1, 2, 3, -1]


def test_weights():
    assert read_arff(EDGE / "instance_weights.arff").weights.tolist() == [2, 1, 0.5]
    assert parse(HEADER.replace("numeric", "numeric {3}")).attributes[0].weight == 3


def test_sparse_rows_stay_sparse_beside_dense_ones():
    data = read_arff(EDGE / "sparse_rows.arff")
    assert all(isinstance(column, SparseColumn) for column in data.columns)
    np.testing.assert_array_equal(data.values("a"), [0, 2, 3, math.nan, 0])
    assert data.values("b").tolist() == [0, 0, 1, 0, 1]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " % it's\n\n"])
@pytest.mark.parametrize("kind", ["real {2}", "{a,'b c'}", "date yyyy", "string"])
def test_declarations_that_differ_only_in_name(kind, end):
    def attributes(quote):
        lines = [f" @Attribute\t{quote}{name}{quote} {kind}" for name in ("x", "é", "@data", "?")]
        return parse(end.join(["@relation r", *lines, "@attribute z real", "@data"])).attributes

    assert attributes("") == attributes("'")  # Quoted names are read one by one.
    assert [attribute.name for attribute in attributes("")] == ["x", "é", "@data", "?", "z"]


@pytest.mark.parametrize(
    ("name", "message"),
    [(b"a", "two attributes are named 'a'"), (b"b", "named 'b'"), (b"\xe9", "cannot decode")],
)
def test_a_fault_among_similar_declarations_has_its_line(name, message):
    lines = [b"@attribute %s real\n" % each for each in (b"a", b"b", b"c", name, b"d")]
    with pytest.raises(DataError, match=f"line 5: .*{message}"):
        parse_arff(b"".join([b"@relation r\n", *lines, b"@data\n"]), source="shop.arff")


def test_strings_are_numbered_as_they_appear():
    data = parse("@relation r\n@attribute note string\n@data\nz\n'a'\n?\n\"z\"\n")
    assert (data.target.labels, data.values(0).tolist()) == (("z", "a"), [0, 1, -1, 0])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
def test_encodings(encoding):
    text = (EDGE / "accents_utf8.arff").read_text("utf-8")
    data = parse_arff(text.encode(encoding), source="shop.arff", encoding=encoding)
    assert contents(data) == contents(parse(text))


def test_byte_order_mark_and_undecodable_comments_are_accepted():
    assert len(read_arff(EDGE / "utf8_bom.arff")) == 4
    assert len(parse_arff(b"% \xe9\n" + HEADER.encode() + b"1,no % \xff'", source="x")) == 1


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf16_without_its_name_gets_advice(encoding):
    assert "--encoding" in outcome(HEADER.encode(encoding))


def test_unknown_encoding():
    with pytest.raises(DataError, match="no encoding 'klingon'"):
        parse_arff(b"", source="x", encoding="klingon")


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(0, 10_000), st.integers(0, 300), st.integers(0, 20), st.binary(max_size=30))
def test_any_bytes_end_in_data_or_a_data_error(seed, at, dropped, noise):
    content = sample(seed)
    for damaged in (noise, content[:at] + noise + content[at + dropped :]):
        result = outcome(damaged)
        assert not isinstance(result, str) or result.startswith("sample, line ")
