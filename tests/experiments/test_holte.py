"""Holte's study, on the bundled sets and on made-up files in the layouts of UCI's."""

import csv
import hashlib
import re
from dataclasses import replace

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.cli import main
from pyweka_oner.experiments.holte import download as holte_download
from pyweka_oner.experiments.holte.files import find_set, read_raw
from pyweka_oner.experiments.holte.sets import BUNDLED, PUBLISHED, RECIPES, SURVIVING_ROWS
from tests.experiments.uci_server import serving, zipped

HIS = {line.code: line for line in PUBLISHED}


def made_up(code):
    """Return raw files of the right shape, in which every label gives the class away."""
    recipe, rows = RECIPES[code], SURVIVING_ROWS.get(code, HIS[code].rows)
    lines = []
    for row in range(rows):
        cells = {"n": "1.5", "l": str(row % 2), "c": recipe.classes[row % 2], "-": "x"}
        lines.append(",".join(cells[kind] for kind in recipe.fields) + "\n")
    parts = np.array_split(lines, len(recipe.members))
    return {name: "".join(part).encode() for name, part in zip(recipe.members, parts, strict=True)}


def write(folder, files):
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


def holte(capsys, *arguments):
    return main(["holte", *map(str, arguments)]), *capsys.readouterr()


@pytest.mark.parametrize("code", BUNDLED)
def test_bundled_sets_have_holtes_size_and_baseline(code):
    data, his = find_set(HIS[code], []), HIS[code]
    assert (len(data), len(data.attributes) - 1) == (his.rows, his.attributes)
    assert round(100 * np.bincount(data.target_values).max() / len(data), 1) == his.baseline


def test_his_figures_have_his_mean():
    assert round(np.mean([line.one_r for line in PUBLISHED]), 2) == 80.19


def test_the_bundled_sets_average_within_a_point_of_his():
    present = list(pw.holte().sets.values())
    assert [ours.published.code for ours in present] == list(BUNDLED)
    assert abs(np.mean([ours.difference for ours in present])) < 1


def test_absent_sets_are_listed(capsys):
    status, out, err = holte(capsys)
    assert (status, err) == (0, "")
    assert re.findall(r"^(\w\w) .* absent$", out, re.MULTILINE) == list(RECIPES)
    assert "Mean of 7" in out


def test_several_folders_with_raw_and_arff_files(tmp_path, capsys):
    raw, arff = write(tmp_path / "raw", made_up("HO")), write(tmp_path / "arff", {})
    soybean = find_set(HIS["SO"], [write(tmp_path / "unused", made_up("SO"))])
    pw.write_arff(soybean, arff / "soybean-small.arff")
    status, out, _ = holte(capsys, "--data", raw, "--data", arff)
    assert status == 0
    assert re.findall(r"^(\w\w) .* 100\.00 ", out, re.MULTILINE) == ["HO", "SO"]


def test_the_layout_of_the_heart_file(tmp_path):
    row = "63.0 male angina 145.0 233.0 true  hyp 150.0 fal  2.3 down ?  fix buff  H"
    (path := tmp_path / "cleve.mod").write_bytes(f"\ufeff% a, comment\r\n\r\n{row}\r\n".encode())
    data = read_raw([path], RECIPES["HD"])
    numbers = [data.values(item.name)[0] for item in data.attributes if not item.has_labels]
    np.testing.assert_array_equal(numbers, [63, 145, 233, 150, 2.3, np.nan])
    assert (len(data.attributes), data.target.labels[data.target_values[0]]) == (14, "buff")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"\n", b",1\n", "line 1: expected 20 fields, found 21"),
        (b"1.5", b"old", "field 2: .*'old'"),
        (b"1,", b"9,", "field 1: the classes are '1', '2', not '9'"),
        (b"1,", b"%", "is not Holte's HE: it has 154 rows"),
    ],
)
def test_a_wrong_file_is_refused(tmp_path, old, new, message):
    write(tmp_path, {"hepatitis.data": made_up("HE")["hepatitis.data"].replace(old, new, 1)})
    with pytest.raises(pw.DataError, match=message):
        find_set(HIS["HE"], [tmp_path])


@pytest.mark.parametrize("flags", [["--data", "absent"], ["--plot", "a.txt"], ["--cache", "."]])
def test_bad_options(capsys, flags):
    status, out, err = holte(capsys, *flags)
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_plot(tmp_path, capsys):
    pytest.importorskip("matplotlib")
    assert holte(capsys, "--plot", tmp_path / "holte.png")[0] == 0
    assert (tmp_path / "holte.png").read_bytes().startswith(b"\x89PNG")


def test_csv(tmp_path, capsys):
    for _ in range(2):
        assert holte(capsys, "--csv", tmp_path / "holte.csv")[0] == 0
    rows = {row["code"]: row for row in csv.DictReader((tmp_path / "holte.csv").open())}
    assert list(rows) == list(BUNDLED)
    assert (rows["IR"]["one_r"], rows["IR"]["j48"]) == ("93.5", "")
    assert float(rows["IR"]["accuracy"]) == pytest.approx(93.36)


def test_notebook_table():
    assert pw.holte()._repr_html_().count("<tr>") == 18


class TestDownload:
    @pytest.fixture
    def archives(self, monkeypatch):
        """Archives of made-up files, whose checksums take the place of UCI's."""
        pytest.importorskip("pooch")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        contents = {}
        for code, recipe in RECIPES.items():
            files = made_up(code)
            sums = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
            monkeypatch.setitem(RECIPES, code, replace(recipe, members=sums))
            contents.setdefault(recipe.archive, {}).update(files)
        return {path: zipped(members) for path, members in contents.items()}

    @pytest.fixture
    def download(self, archives, tmp_path, capsys):
        def download(*flags):
            with serving(archives) as (address, requested):
                options = ["--download", "--mirror", address, "--cache", tmp_path / "cache"]
                return *holte(capsys, *options, *flags), requested

        return download

    def test_each_archive_is_fetched_once(self, archives, download, tmp_path):
        status, out, err, requested = download()
        assert (status, err, requested) == (0, "", list(archives))
        assert "Mean of 16" in out
        assert "LY had 141 rows" in out
        assert download() == (0, out, "", [])
        (tmp_path / "cache" / "hepatitis.data").write_text("damaged")
        assert download() == (0, out, "", [RECIPES["HE"].archive])

    def test_a_set_at_hand_is_not_fetched(self, download, tmp_path):
        status, *_, requested = download("--data", write(tmp_path / "own", made_up("MU")))
        assert status == 0
        assert RECIPES["MU"].archive not in requested

    def test_bad_archives_lose_only_their_own_sets(self, archives, download, tmp_path, monkeypatch):
        monkeypatch.setattr(holte_download, "MAX_ARCHIVE_BYTES", 1 << 20)
        archives[RECIPES["HE"].archive] = zipped({"hepatitis.data": "changed"})
        archives[RECIPES["LY"].archive] = zipped({"other.data": ""})
        archives[RECIPES["MU"].archive] = b"<html>"
        archives[RECIPES["SO"].archive] = bytes((1 << 20) + 1)
        del archives[RECIPES["CH"].archive]
        status, out, err, _ = download()
        assert status == 2
        assert "Absent: CH, HE, LY, MU, SO." in out
        reasons = ["404", "recorded checksum", "holds lymphography", "not a zip", "larger than"]
        assert all(reason in line for reason, line in zip(reasons, err.splitlines(), strict=True))
        kept = [name for code in ("HD", "HO", "HY", "SE") for name in RECIPES[code].members]
        assert sorted(path.name for path in (tmp_path / "cache").iterdir()) == sorted(kept)

    def test_a_dead_server_is_tried_once(self, archives, download):
        archives.update(dict.fromkeys(archives))
        status, out, err, requested = download()
        assert (status, len(requested), err.count("cannot be reached")) == (2, 1, 9)
        assert "Mean of 7" in out
