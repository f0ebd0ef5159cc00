"""All recordings of older releases, which need the larger data but no Java."""

import functools

import pytest

import pyweka_oner as pw
from tests.schemes.recorded import RELEASES, check_cross_validated, check_generated


@pytest.mark.parametrize("release", RELEASES)
def test_generated_cases(shared, release):
    lines = (shared / "recordings" / "generated.jsonl").read_text().splitlines()
    assert lines
    check_generated(lines, release)


@pytest.mark.parametrize("release", RELEASES)
def test_uci_data(shared, release):
    lines = (shared / "recordings" / "uci.jsonl").read_text().splitlines()
    assert lines
    check_cross_validated(lines, release, functools.cache(lambda f: pw.read(shared / "uci" / f)))
