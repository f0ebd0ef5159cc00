import csv
import datetime as dt
import io
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import pyweka_oner as pw
from pyweka_oner import fastpaths
from pyweka_oner.cli import main


@pytest.fixture(autouse=True)
def _model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    training = {"age": [1.0, 1.0], "size": [1.0, 3.0], "buy": ["no", "yes"]}
    pw.save_model(pw.OneR(min_bucket_size=1).fit(training), "model.json")


@pytest.fixture
def predict(capsys):
    def run(text, *flags, model="model.json", name="new.csv", status=0):
        if text is not None:
            Path(name).write_bytes(text.encode())
        assert main(["predict", model, name, *flags]) == status
        return capsys.readouterr()[bool(status)]

    return run


@pytest.mark.parametrize("large", [False, True])
def test_every_row_and_cell_stays_as_written(predict, large):
    lines = [
        ",id,age,Size,note",
        '0,007,unknown,1.50,"a, ""b""\nc"',
        ",,,,",
        "1,12345678901234567890,-4,3e0, NA ",
    ]
    with fastpaths.forced(large):
        out = predict("\n".join(lines))
    added = ["prediction", "no", "no", "yes"]
    assert out == "".join(f"{line},{cell}\n" for line, cell in zip(lines, added, strict=True))


def test_formulas_become_text_and_numbers_do_not(predict):
    formulas = ["=1+1", "@SUM(A1)", "-1+2", "+A1", " =1", "\t=1", "-inf"]
    values = ["-5", "-1.5e-3", "+7", "-1,234.5", "-$5", "-5%", "-", "a;=1", "a=1"]
    out = predict("=x,size\n" + "".join(f'"{cell}",1\n' for cell in formulas + values))
    cells = [row[0] for row in csv.reader(io.StringIO(out))]
    assert cells == [*(f"'{cell}" for cell in ["=x", *formulas]), *values]
    assert '"a;=1"' in out
    pw.save_model(pw.ZeroR().fit({"y": ["=1", "=1", "b"]}), "zero.model")
    assert predict("x\n1\n", model="zero.model") == "x,prediction\n1,'=1\n"


def test_semicolons_and_decimal_commas_stay(predict):
    pw.save_model(pw.ZeroR().fit({"size": [-1.0, -2.0]}), "zero.json")
    assert predict("id;size\n1;2,5\n", model="zero.json") == "id;size;prediction\n1;2,5;-1,5\n"


def test_a_row_of_sums_gets_no_prediction(predict):
    assert predict("name,size\na,1\nb,3\nTotal,4\n").endswith("b,3,yes\nTotal,4,\n")


def test_a_last_column_without_a_name_stays_unless_it_is_empty(predict):
    assert predict("size,,\n1,call,\n3,,\n") == "size,,prediction\n1,call,no\n3,,yes\n"


def test_wekas_csv_output_quotes_formulas_and_separators(capsys):
    Path("t.csv").write_text('x,y\n"a,b",=1+1\nc,d\n')
    assert main(["OneR", "-t", "t.csv", "-no-cv", "-classifications", "CSV -p 1"]) == 0
    line = next(line for line in capsys.readouterr().out.splitlines() if line.startswith("1,"))
    assert next(csv.reader([line], quotechar="'")) == ["1", "1:=1+1", "1:=1+1", "", "1", "a,b"]
    assert main(["OneR", "-t", "t.csv", "-c", "1", "-no-cv", "-classifications", "CSV -p 2"]) == 0
    assert ",'=1+1'\n" in capsys.readouterr().out


def test_without_a_header(predict):
    assert predict("9,3\n", "--no-header") == "age,size,prediction\n9,3,yes\n"


def test_chosen_columns_and_probabilities(predict):
    out = predict("id,size\n01,3\n", "--columns", "id", "--probabilities")
    assert out == "id,prediction,probability_no,probability_yes\n01,yes,0,1\n"


def test_parquet_keeps_its_types(predict):
    columns = {
        "id": [2**62 + 1, None],
        "size": pa.array([0.1, 12345678848.0], pa.float32()),
        "day": [dt.date(2024, 1, 2), None],
        "tags": [["a"], []],
    }
    pq.write_table(pa.table(columns), "new.parquet")
    for _ in range(2):  # The second run replaces the first one's output.
        predict(None, "-o", "out.parquet", name="new.parquet")
    assert pq.read_table("out.parquet").equals(pa.table(columns | {"prediction": ["no", "yes"]}))
    assert "CSV cannot hold the column 'tags'" in predict(None, name="new.parquet", status=2)
    assert predict(None, "--ignore", "tags", name="new.parquet").splitlines()[1:] == [
        "4611686018427387905,0.1,2024-01-02,no",
        ",12345678848,,yes",
    ]


def test_half_floats_and_uuids_as_csv(predict):
    key = "6b84d9b5-21c4-42df-8fc9-3a59c9125eeb"
    keys = pa.array([bytes.fromhex(key.replace("-", "")), None], pa.uuid())
    sizes = pa.array([0.5, 3.0]).cast(pa.float16())
    pq.write_table(pa.table({"key": keys, "size": sizes}), "new.parquet")
    assert predict(None, name="new.parquet").splitlines()[1:] == [f"{key},0.5,no", ",3,yes"]


def test_csv_cells_take_the_type_that_holds_over_2_gib_of_text(predict):
    predict("note,size\na,3\n", "-o", "out.parquet")
    assert pq.read_schema("out.parquet").field("note").type == pa.large_string()


def test_from_csv_to_parquet_and_from_excel(predict):
    predict("id,size\n007,3\n", "-o", "out.parquet")
    assert pq.read_table("out.parquet").to_pylist() == [
        {"id": "007", "size": "3", "prediction": "yes"}
    ]
    book = openpyxl.Workbook()
    for row in (["id", "size"], ["007", 2.5]):
        book.active.append(row)
    book.save("new.xlsx")
    assert predict(None, name="new.xlsx") == "id,size,prediction\n007,2.5,yes\n"


@pytest.mark.parametrize(
    "learner",
    ["Bagging -W OneR", "AdaBoostM1 -W OneR", "FilteredClassifier -W OneR", "ZeroR"],
)
def test_any_model(learner, predict):
    labor = pw.load_dataset("labor")
    model = pw.from_weka(learner).fit(labor)
    pw.save_model(model, "any.json")
    pw.to_frame(labor).to_csv("labor.csv", index=False)
    for name in ("labor", "labor.csv"):
        out = predict(None, "--probabilities", model="any.json", name=name)
        rows = list(csv.reader(io.StringIO(out)))[1:]
        assert [row[-3] for row in rows] == model.predict(labor).tolist()
        assert [list(map(float, row[-2:])) for row in rows] == model.predict_proba(labor).tolist()


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("size\n1\n", "-o new.csv", "would be overwritten"),
        ("size\n1\n", "-o other.csv", "would overwrite a data set"),
        ("size\n1\n", "-o out.xlsx", "must end in .csv"),
        ("size,prediction\n1,a\n", "-o out.csv", "already has a column 'prediction'"),
        ("age\n1\n", "-o out.csv", "the model needs the attribute 'size'"),
        ("size\nbig\n", "-o out.csv", "'big' is not a number"),
    ],
)
def test_refusals_write_nothing(text, flags, message, predict, tmp_path):
    Path("other.csv").write_text("a,b\n1,2\n")
    assert message in predict(text, *flags.split(), status=2)
    assert {path.name for path in tmp_path.iterdir()} == {"model.json", "new.csv", "other.csv"}
    assert Path("other.csv").read_text() == "a,b\n1,2\n"


def test_an_earlier_output_is_replaced(predict):
    predict("size\n1\n", "-o", "out.tsv", "--probabilities")
    predict("size\n3\n", "-o", "out.tsv")
    assert Path("out.tsv").read_text() == "size\tprediction\n3\tyes\n"


def test_a_wide_sparse_file_needs_its_columns_named(predict):
    words = "".join(f"@attribute word{at} real\n" for at in range(20_000))
    text = f"@relation r\n@attribute size real\n{words}@data\n" + "{0 3,7 2}\n{}\n" * 3000
    assert "with --columns" in predict(text, name="new.arff", status=2)
    scored = predict(None, "--columns", "word6", name="new.arff")
    assert scored == "word6,prediction\n" + "2,yes\n0,no\n" * 3000


def test_numbers_of_an_arff_file_are_written_in_full(predict):
    cells = ["0.1", "-2.5", "1e-7", "12345678901234", "0.30000000000000004", "?", "-Infinity"]
    text = "@relation r\n@attribute size real\n@data\n" + "\n".join(cells * 10)
    written = [line.partition(",")[0] for line in predict(text, name="new.arff").splitlines()[1:]]
    assert written == [*cells[:2], "0.0000001", *cells[3:5], "", "'-inf"] * 10


@pytest.mark.parametrize("cell", ["=1+1", "-1+2", " @A1", "-inf"])
def test_a_lone_formula_among_plain_cells_becomes_text(predict, cell):
    out = predict(f"x,size\n-5,1\n{cell},1\nb,1\n")
    assert out.splitlines()[1:] == ["-5,1,no", f"'{cell},1,no", "b,1,no"]
