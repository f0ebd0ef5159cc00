"""Everything that real Weka said of the bundled data and the awkward files, without Java."""

import pytest

from pyweka_oner import fastpaths
from pyweka_oner.harness.answers import CHECKS
from pyweka_oner.harness.cases import find_files
from tests.harness.recorded import FOLDERS, recording, replay

# Every other file must be identical.
REFUSED = """
    accents_latin1.arff date_impossible_day.arff duplicate_attribute_names.arff
    duplicate_column_names.csv duplicate_labels.arff empty_field_for_missing.arff
    label_list_over_two_lines.arff latin1_labels_differing_by_accent.arff lower_case_nan.arff
    missing_relation_line.arff ragged_one_extra_value.arff ragged_short_row.arff
    ragged_short_row.csv ragged_two_rows_on_one_line.arff relation_name_with_space.arff
    single_class_label.arff undeclared_label.arff unquoted_apostrophe.arff
    unquoted_space_in_label.arff"""
KNOWN = {
    "all-missing-column": "all_missing_numeric_column.arff empty_column.csv",
    "infinity-beside-missing": "infinity_decides.arff infinity_with_missing.arff",
    "unlabelled-in-curves": """
        last_field_empty_no_final_newline.csv missing_empty_question_blank.csv
        missing_values_and_class.arff""",
    "bad-row": """
        ragged_one_extra_value.arff ragged_two_rows_on_one_line.arff unquoted_apostrophe.arff""",
    "csv-buffer": "late_label_after_100_rows.csv",
    "encoding": """
        accents_latin1.arff latin1_labels_differing_by_accent.arff utf8_bom.arff utf8_bom.csv""",
    "csv-dialect": """
        accents_percent_backslash.csv doubled_quotes.csv empty_column.csv
        last_field_empty_no_final_newline.csv late_text_after_100_rows.csv
        na_first_in_numeric_column.csv na_later_in_numeric_column.csv newline_inside_quotes.csv
        semicolon_decimal_comma.csv semicolon_separated.csv tab_separated.csv trailing_commas.csv
        unnamed_index_column.csv unquoted_apostrophe.csv title_above_header.csv""",
    "whole-number-class": "numeric_looking_class.csv",
}
NAMES = [path.name for path in find_files(FOLDERS)]


@pytest.mark.parametrize("fast", [False, True], ids=["interpreted", "compiled"])
@pytest.mark.parametrize("name", NAMES)
def test_file_gives_wekas_answers(name, fast):
    with fastpaths.forced(fast):
        result = replay(name)
    assert not result.differences, result.explain()
    assert (result.status == "refused") == (name in REFUSED.split())
    assert (result.status == "partly") == name.startswith("infinity")
    assert result.known == {known for known, names in KNOWN.items() if name in names.split()}


def test_recording_covers_exactly_these_files():
    assert sorted(path.name for path in recording().paths) == sorted(NAMES)


def test_every_check_is_made():
    assert set(replay("iris.arff").checked) == set(CHECKS) - {"filtered"}
