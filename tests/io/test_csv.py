"""CSV files as people, spreadsheets, R, pandas and Weka write them."""

import json
import math
from pathlib import Path

import pytest

import pyweka_oner as pw
from pyweka_oner import fastpaths

EDGE = Path(__file__).parents[1] / "edge"
WEKA = json.loads((EDGE / "weka.json").read_text(encoding="utf-8"))["files"]
SHOP = {"size": [1.5, 20.0], "buy": ["yes", "no"]}


@pytest.fixture(autouse=True, params=["general", "arrow"])
def _both_paths(request):
    with fastpaths.forced(request.param == "arrow"):
        yield


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "shop.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return pw.read(path, **options)

    return read


def table(data):
    """Return each column as a list, with None for what is missing."""
    return {
        attribute.name: [
            (*attribute.labels, None)[value]
            if attribute.has_labels
            else (None if math.isnan(value) else value)
            for value in column.tolist()
        ]
        for attribute, column in zip(data.attributes, data.columns, strict=True)
    }


def column(cells, separator=","):
    return "".join(f"{cell}{separator}y\n" for cell in cells).join([f"x{separator}buy\n", ""])


@pytest.mark.parametrize(
    "name",
    [
        "crlf_and_blank_lines",
        "late_label_after_100_rows",
        "missing_empty_question_blank",
        "numeric_looking_class",
        "quoted_comma_and_numbers",
        "space_after_comma",
    ],
)
@pytest.mark.filterwarnings("ignore:.*only in spaces:pyweka_oner.DataNotice")
def test_header_is_wekas_where_weka_is_right(name):
    data, weka = pw.read(EDGE / f"{name}.csv"), WEKA[f"{name}.csv"]
    assert (data.relation, len(data)) == (weka["relation"], weka["rows"])
    assert [(each.name, each.kind, list(each.labels)) for each in data.attributes] == [
        (each["name"], each["type"], each.get("labels", [])) for each in weka["header"]
    ]


@pytest.mark.parametrize(
    ("name", "first_column"),
    [
        ("accents_percent_backslash", ["Orléans", "50%", "C:\\data", "D:\\temp", "東京"]),
        ("doubled_quotes", ['12" pizza', "salad"]),
        ("last_field_empty_no_final_newline", [1, 2, 3]),
        ("late_text_after_100_rows", [0, 1, 2, 3] * 25 + [0, None]),
        ("missing_empty_question_blank", [1, None, None, None, None, 2, 3]),
        ("na_first_in_numeric_column", [None, 1, 1, 2]),
        ("na_later_in_numeric_column", [1, None, 2]),
        ("newline_inside_quotes", ["two\nlines", "plain"]),
        ("semicolon_decimal_comma", [1.5, 2.5]),
        ("semicolon_separated", [1, 2, 3, 4]),
        ("tab_separated", [1, 2, 3, 4]),
        ("trailing_commas", [1, 2, 3, 4]),
        ("unquoted_apostrophe", ["O'Brien", "Smith"]),
        ("utf8_bom", [1, 2, 3, 4]),
    ],
)
def test_files_that_trouble_weka(name, first_column):
    first, _ = table(pw.read(EDGE / f"{name}.csv")).values()
    assert first == first_column


@pytest.mark.parametrize(
    "content",
    [
        "size,buy\r1.5,yes\r20,no\r",
        "\ufeffsize,buy\r\n1.5,yes\n20,no",
        "\n\nsize,buy\n1.5,yes\n\n  \n,\n20,no\n,\n,\n\n",
        "size,buy,,\n1.5,yes,,\n20,no\n",
        "size,buy\n1.5,yes,\n20,no,\n",
        ",size,buy\n,1.5,yes\n,20,no\n",
        "size,,buy\n1.5,,yes\n20,,no\n",
        '"size","buy"\n"1.5","yes"\n"2e1","no"\n',
        '"size", "buy"\n1.5, "yes" \n 20 , "no"\n',
        "'size',\"buy\"\n1.5,'yes'\n20,\"no\"\n",
        "size;buy\n1,5;yes\n20;no\n",
        "size|buy\n1.5|yes\n20|no\n",
        "size\tbuy\n1,5\tyes\n20\tno\n",
        "sep=:\r\nsize:buy\r\n1.5:yes\r\n20:no\r\n",
        '"size" "buy"\n1.5 "yes"\n20 "no"\n',
    ],
)
def test_same_table_in_silence(read, content):
    assert table(read(content)) == SHOP


@pytest.mark.parametrize(
    ("content", "notice"),
    [
        ("Shop report,\n,\nsize,buy\n1.5,yes\n20,no\n", "title above line 3: 'Shop report'"),
        ("Shop\nsize;buy\n1,5;yes\n20;no\n", "title above line 2"),
        ("# From a, b, c\n# Today\nsize,buy\n1.5,yes\n20,no\n", "title above line 3"),
        ("size,buy\n1.5,yes\n20,no\n\nSource: the shop\n", "footer from line 4: 'Source"),
        ("size,buy\n1.5,yes\n20,no\n(2 rows)\n\n", "footer from line 4"),
        ("size,buy\n1.5,yes\n20,no\n,\nSource: us,\n", "footer from line 4: 'Source"),
        ("size,buy\n1.5,yes\n20,no\n21.5,Total\n", "sums of the columns"),
        ("size;buy\n1,5;yes\n20;no\n21,5;Summe\n;\n", "sums of the columns"),
        ("size,buy\n1.5,yes\n20,no\n21.51,Total\n", "sums of the columns"),
        ("size,buy\n-,\n1.5,yes\n20,no\n", "line 2, which has only dashes"),
        ("size,buy\n1.5,yes\nsize,buy\n20,no\n", r"repeat the header \(1 in all"),
        (",size,buy\n0,1.5,yes\n1,20,no\n", "column 1.* index"),
        ("Unnamed: 0,size,buy\n0,1.5,yes\n1,20,no\n", "column 1.* index"),
        (",Unnamed: 0,size,buy\n0,0,1.5,yes\n1,1,20,no\n", "column [12].* index"),
        ('"","size","buy"\n"1",1.5,"yes"\n"2",20,"no"\n', "column 1.* index"),
        ('"size","buy"\n"Ann",1.5,"yes"\n"Bo",20,"no"\n', "column 1.* index"),
        ('"size" "buy"\n"1" 1.5 "yes"\n"2" 20 "no"\n', "column 1.* index"),
        ("size\tbuy\nAnn\t1.5\tyes\nBo\t20\tno\n", "column 1.* index"),
    ],
)
def test_same_table_with_a_notice(read, content, notice):
    with pytest.warns(pw.DataNotice, match=f"shop.csv: left out .*{notice}"):
        assert table(read(content)) == SHOP


@pytest.mark.parametrize(
    ("cells", "separator", "values"),
    [
        (["NA", "1.5", "n/a", "#DIV/0!", "NULL", "nan", " ?", "-"], ",", [None, 1.5] + [None] * 6),
        (["inf", "-Infinity", "\u22122", "+.5"], ",", [math.inf, -math.inf, -2, 0.5]),
        (['"1,234.5"', "7", '"1,234,567"'], ",", [1234.5, 7, 1234567]),
        (["1.234,5", "1\xa0234,5", "1.000"], ";", [1234.5, 1234.5, 1000]),
        (["1,5", "#NV", "#WERT!"], ";", [1.5, None, None]),
        (["1.234", "2.345"], ",", [1.234, 2.345]),
        (["1.234", "2.345"], "\t", [1.234, 2.345]),
        (["1.234", "0.345"], ";", [1.234, 0.345]),
        (["", "?"], ",", [None, None]),
        (["'a b'", r"'it\'s 5\%'", r"'c\\d\te'", "'?'"], ",", ["a b", "it's 5%", "c\\d\te", None]),
        (['"C:\\new\\"', r"'C:\data'", r'"5\" nail"'], ",", ["C:\\new\\", "C:\\data", '5" nail']),
        (["'90s", "dogs'", '5" nail'], ",", ["'90s", "dogs'", '5" nail']),
    ],
)
def test_cells(read, cells, separator, values):
    assert table(read(column(cells, separator)))["x"] == values


@pytest.mark.parametrize(
    "labels",
    [
        ["EU", "NA", "null"],
        ["TRUE", "FALSE"],
        ["2024-01-31", "01/02/2024"],
        ["2", "3", "5more", "2", "3", "5more"],
        ["low", "1", "1.0", "low", "2"],
        ["A/5 21171", "PC 17599", "113803", "373450", "330877", "PP 9549", "17463"],
        ["2D", "3D"],
        [*map(str, range(10)), "10+"] * 2,
        ["None", "1", "2", "None"],
        ["K", *map(str, range(1, 13)), "K"],
        ["192.168.100.200", "192.168.100.201"],
        ["red", "total"],
    ],
)
def test_labels_stay_as_written(read, labels):
    assert table(read(column(labels)))["x"] == labels


@pytest.mark.parametrize(
    ("cells", "notice"),
    [
        (["$5", "$7.50"], r"line 2, column 'x': '\$5' is not a plain"),
        (["a", "a "], "line 3.*spaces"),
    ],
)
def test_doubtful_labels_get_a_notice(read, cells, notice):
    with pytest.warns(pw.DataNotice, match=notice):
        assert table(read(column(cells)))["x"] == cells


def test_a_column_is_judged_under_the_decimal_mark_that_reads_it(read):
    """2,500 is no whole number here, so the dashes are gaps rather than codes."""
    assert table(read("a;b\n-;0,5\n2,500;1\n-;2\n"))["a"] == [None, 2.5, None]


def test_other_columns_settle_the_decimal_mark(read):
    assert table(read("a;b\n2,05;0.5\n"))["a"] == [2.05]
    assert table(read("a;b\n1,234;0,5\n"))["a"] == [1.234]
    assert table(read('a,b\n"1,234",0.5\n'))["a"] == [1234]
    assert table(read("a;b\n1.234;0.5\n"))["a"] == [1.234]


@pytest.mark.parametrize(
    ("content", "message", "option", "values"),
    [
        (
            "x;y\n7;a\n1.234;b\n",
            "line 3, column 'x': '1.234'.*--decimal",
            {"decimal": ","},
            [7, 1234],
        ),
        ('x,y\n"1,5",a\n2,b\n', "'1,5'.*--decimal", {"decimal": ","}, [1.5, 2]),
        ('x,y\n"1,5",a\n2,b\n', "'1,5'.*--nominal", {"nominal": "x"}, ["1,5", "2"]),
        ('x,y\n"1,0",a\n"0,1",b\n', "'1,0'.*--nominal", {"nominal": "x"}, ["1,0", "0,1"]),
        ("x;y\n1,10;a\n1,1;b\n", "'1,10'.*--nominal", {"nominal": "x"}, ["1,10", "1,1"]),
        ('x,y\n1.290,"1,5"\n', "'1,5'.*--decimal", {"decimal": ","}, [1290]),
        ("x;y\n1,5;0.5\n", "'1,5'.*--decimal", {"decimal": ","}, [1.5]),
        ("x;version\n1,125;2.3\n", "'1,125'.*--decimal", {"decimal": ","}, [1.125]),
        ("x,y\n1.5,a\n?!,b\n", "'\\?!'.*--missing", {"missing": "?!"}, [1.5, None]),
        ('x,y\n"1,234",a\n', "line 2, column 'x': '1,234'.*--decimal", {"decimal": "."}, [1234]),
        (
            "x,y\n1.5,a\nbig,b\n",
            "line 3, column 'x': 'big'.*--nominal",
            {"nominal": "x"},
            ["1.5", "big"],
        ),
        ("x,y\nc. 3,a\n1,b\n2,a\n", "line 2.*--nominal", {"nominal": 0}, ["c. 3", "1", "2"]),
        (column(["31", "ask", "45", "ask"]), "line 3.*--numeric", {"ignore": "x"}, ["y"] * 4),
        ("1.5,a\n2,b\n", "looks like data.*--no-header", {"header": False}, [1.5, 2]),
        ("3,1,0\n2,4,1\n", "--no-header", {"header": False}, [3, 2]),
        ("1,red\n2,blue\n3,green\n", "--no-header", {"header": False}, [1, 2, 3]),
        ("24,55,Kowno\n25,54,Wilna\n", "--no-header", {"header": False}, [24, 25]),
        ("Al,y\nBo,n\nBo,y\nCy,y\n", "--no-header", {"header": False}, ["Al", "Bo", "Bo", "Cy"]),
        ("9,a,b\n7,a,b\n8,c,d\n", "--no-header", {"header": False}, [9, 7, 8]),
        ("a,b\na,b\n", "--no-header", {"header": False}, ["a", "a"]),
        ("Al,y\nBo,n\nCy,y\n", "--no-header", {"header": False}, ["Al", "Bo", "Cy"]),
        ("text,spam\nhi,ham\nbuy,spam\n", "--nominal", {"target": "spam"}, ["hi", "buy"]),
        ("a;b,c\nd;e,f\n", "both ',' and ';'.*--separator", {"separator": ";"}, ["d"]),
        ("a,b|c\nd,e|f\n", r"both ',' and '\|'.*--separator", {"separator": "|"}, ["d,e"]),
        ("x y\n1 a\n2 b\n", "spaces may separate.*--separator", {"separator": " "}, [1, 2]),
        (b"x,y\nOrl\xe9ans,a\n", "line 2.*--encoding", {"encoding": "cp1252"}, ["Orléans"]),
        ("x\ty\n1\ta\n".encode("utf-16"), "line 1.*--encoding", {"encoding": "utf-16"}, [1]),
        ("x,y\n1,a\n".encode("utf-16-le"), "--encoding", {"encoding": "utf-16-le"}, [1]),
    ],
)
def test_refusal_names_the_option_that_settles_it(read, content, message, option, values):
    with pytest.raises(pw.DataError, match=f"shop.csv: .*{message}"):
        read(content)
    assert next(iter(table(read(content, **option)).values())) == values


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (" \n", {}, "the file is empty"),
        ("a,a,b\n1,2,x\n", {}, "two columns are named 'a'"),
        ("a,b,c\n1,2,x\n1,y\n", {}, "line 3: expected 3 cells but found 2"),
        ("a,b\nred,x\nblue,y\ngre", {}, "line 4: expected 2 cells but found 1"),
        ("a,b\n1,5,x\n2,5,y\n", {}, "line 2: expected 2 cells but found 3"),
        ('a,b\n"red,x\n"blue",y\n', {}, "line 2: .*must be doubled"),
        ("a,,\nn,red,y\ns,tan,y\ns,tan,n\n", {}, "line above it is the header, name every"),
        ("a,,\nnorth,3,yes\nsouth,4,no\n", {}, "line above it is the header, name every"),
        ("a,,c\n1,2,x\n", {}, "line 2, column 2: '2' is in a column that has no name"),
        ("a,b\n1,x\n", {"nominal": "c"}, "there is no attribute 'c'"),
        ("a,b\n1,x\n", {"nominal": "a", "numeric": 0}, "both nominal and numeric"),
        ("a,b\n1,x\n", {"numeric": "b"}, "nor is any other cell"),
        ("a,b\n1,x\n", {"separator": "::"}, "one ASCII character"),
        ("a,b\n1,x\n", {"decimal": "'"}, "--decimal"),
        ("a,b\n1,x\n", {"encoding": "none"}, "no encoding 'none'"),
        ("a,b\n1,x\n", {"date_format": "yyyy"}, r"needs the columns in dates= \(--date\)"),
        ("a,b\n31/01/2024,x\n", {"dates": "a"}, "line 2.*--date-format"),
        ("a,b\n2024-01-31,x\n2024-01-31 12:00,y\n", {"dates": "a"}, "line 3.*not a date"),
        ("a,b\nbig,x\n", {"like": pw.Dataset([pw.Attribute("a")], [[]])}, "line 2.*not a number"),
        pytest.param(f"a,b\n{'x' * 200_000},y\n", {}, "line 2: field larger", id="long cell"),
    ],
)
def test_refusals(read, content, options, message):
    with pytest.raises(pw.DataError, match=message):
        read(content, **options)


@pytest.mark.parametrize("header", ["0,1,buy", "2019,2020,buy", "1,size,buy"])
def test_numbers_can_be_names(read, header):
    assert list(table(read(f"{header}\n5,4,yes\n3,2,no\n"))) == header.split(",")


def test_numbers_are_names_above_labels_that_repeat_or_beside_an_index(read):
    assert list(table(read("10,20,buy\n5,4,yes\n3,2,yes\n"))) == ["10", "20", "buy"]
    with pytest.warns(pw.DataNotice, match="index"):
        assert list(table(read('"","1.5","2"\n"a",5,4\n"b",3,2\n'))) == ["1.5", "2"]


@pytest.mark.parametrize(
    "content",
    [
        "station,1,2,3\nUlm,5,4,7\nRom,3,2,9\n",
        "2023,2024,buy\n5,4,yes\n3,2,no\n",
    ],
)
def test_steps_and_years_are_names(read, content):
    assert list(table(read(content))) == content.split()[0].split(",")


@pytest.mark.parametrize(
    "content",
    [
        "Ulm,44,72,no\nRom,27,48,yes\nRom,30,54,no\nRom,38,61,no\n",
        "1.5,2.5,a\n2,1,b\n3,1,b\n",
        "2001,a\n1999,b\n2003,b\n",
        ",3.5,4\n4.9,3,1\n4.7,3.2,2\n",
    ],
)
def test_rising_numbers_alone_make_no_header(read, content):
    with pytest.raises(pw.DataError, match="--no-header"):
        read(content)


def test_a_date_of_training_may_be_read_as_labels(read):
    train = read("day,y\n1.2.2024,p\n", dates="day", date_format="d.M.yyyy")
    test = read("day,y\nsoon,p\n", like=train, nominal="day", date_format="d.M.yyyy")
    assert test.attributes[0].labels == ("soon",)


def test_a_second_header_row_is_no_data(read):
    with pytest.raises(pw.DataError, match="one header row"):
        read(",size,rent\n,mean,max\nUlm,1,2\n")


def test_without_a_header_a_bar_stays_in_its_cell(read):
    assert table(read("a|b,y\nc|d,n\n", header=False))["att1"] == ["a|b", "c|d"]


def test_a_repeated_header_may_hold_numbers(read):
    with pytest.warns(pw.DataNotice, match="repeat the header"):
        assert table(read("size,2020,buy\n1,5,yes\nsize,2020,buy\n2,6,no\n"))["2020"] == [5, 6]


def test_one_column_keeps_its_missing_values(read):
    assert table(read('buy\nyes please\n\n""\n?\nno\n')) == {
        "buy": ["yes please", None, None, "no"]
    }


def test_without_a_header_names_are_wekas(read):
    assert table(read("1,\n2,x\n", header=False)) == {"att1": [1, 2], "att2": [None, "x"]}


def test_only_deduced_kinds_are_marked_inferred(read):
    data = read("a,b,c,d\n1,2,x,0\n", numeric="a", nominal=["b"])
    assert [(each.kind, each.name in data.reading.deduced) for each in data.attributes] == [
        ("numeric", False),
        ("nominal", False),
        ("nominal", True),
        ("numeric", True),
    ]


def test_numeric_option_reads_amounts_and_reports_other_text(read):
    with pytest.warns(pw.DataNotice, match=r"line 4.*'ask'.*missing"):
        data = read(column(["$5", "7.5 %", "ask", "ask"]), numeric="x")
    assert table(data)["x"] == [5, 7.5, None, None]


def test_ignored_columns_are_not_examined(read):
    assert table(read("size,buy,note\n1.5,yes,2.5\n20,no,big\n", ignore="note")) == SHOP


@pytest.mark.parametrize(
    ("cell", "pattern"),
    [
        ("1970-01-02T01:00+01:00", None),
        ("1970-01-02 01:00:00+01", None),
        ("1970-01-02T05:30:00.000000+0530", None),
        ("2.1.1970 +0000", "d.M.yyyy Z"),
    ],
)
def test_dates(read, cell, pattern):
    train = read(column([cell, "NA"]), dates="x", date_format=pattern)
    assert (train.attributes[0].kind, table(train)["x"]) == ("date", [86_400_000, None])
    test = read(column([cell]), like=train)
    assert (test.attributes, table(test)["x"]) == (train.attributes, [86_400_000])
    assert table(read(column(["1970-01-03T00:00:00.000000Z"]), like=train))["x"] == [172_800_000]


def test_a_test_file_takes_kinds_and_label_order_from_training(read):
    train = read("code,size,buy\n7,1,yes\n007,2,no\n", nominal="code")
    test = read("buy,size,code\nmaybe,NA,007\nno,,7\n", like=train)
    assert table(test) == {"buy": ["maybe", "no"], "size": [None, None], "code": ["007", "7"]}
    assert (test.target.name, test.target.labels) == ("buy", ("yes", "no", "maybe"))
    assert test.attributes[2].labels == ("7", "007")


@pytest.mark.parametrize(
    ("labels", "cells", "values"),
    [
        (("0", "1"), ["1.0", "0", "NA", "NaN", "2"], ["1", "0", None, None, "2"]),
        (("False", "True"), ["TRUE", "false"], ["True", "False"]),
        (("a", "1"), [" a", "1.0", "NA", "b"], ["a", "1", None, "b"]),
    ],
)
def test_cells_find_their_training_labels(read, labels, cells, values):
    assert (
        table(read(column(cells), like=pw.Dataset([pw.Attribute("x", "nominal", labels)], [[]])))[
            "x"
        ]
        == values
    )


def test_a_single_column_with_decimal_commas(read):
    assert table(read("size\n1,5\n20\n")) == {"size": SHOP["size"]}


@pytest.mark.parametrize(
    ("content", "firsts"),
    [
        ("size,buy\n-,-\n1.5,yes\n20,no\n", [None, 1.5, 20]),
        ("size,buy\n1,a\n2,b\n3,c\n", [1, 2, 3]),
        ("size,buy\n1,a\n2,b\n4,c\n7,d\n", [1, 2, 4, 7]),
        ("a,b,buy\n1,10,p\n2,20,q\n3,30,p\n6,60,q\n", [1, 2, 3, 6]),
        ("a,b\n-1,1\n1,-1\n-1,-1\n1,1\n0,0\n", [-1, 1, -1, 1, 0]),
        ("brand,price\nBP,0\nEsso,2\nTotal,2\n", ["BP", "Esso", "Total"]),
        ("brand,price\nBP,1\nEsso,2\n,\nTotal,\n", ["BP", "Esso", "Total"]),
        ("Unnamed: 0,buy\na,yes\na,no\n", ["a", "a"]),
    ],
)
def test_a_line_that_could_be_a_row_is_one(read, content, firsts):
    assert next(iter(table(read(content)).values())) == firsts


@pytest.mark.parametrize("caption", ["Total", "Yhteensä", ""])
def test_sums_below_a_column_of_numbers_are_left_out_in_any_language(read, caption):
    with pytest.warns(pw.DataNotice, match="sums"):
        data = read(f"id,a,b,y\n7,1,.1,p\n8,2,.2,q\n9,4,.3,p\n{caption},7,0.6,\n")
    assert table(data)["id"] == [7, 8, 9]


@pytest.mark.parametrize("caption", ["Razem", ""])
def test_one_sum_is_proof_in_the_only_row_that_lacks_a_label(read, caption):
    with pytest.warns(pw.DataNotice, match="sums"):
        assert len(read(f"item,n,y\na,1,p\nb,2,q\nc,4,p\n{caption},7,\n")) == 3


@pytest.mark.parametrize("above", ["Made:,today,,\n", "Made:,today\n", "Who,,What,\n", "A, B, C\n"])
def test_several_cells_above_a_proven_header_are_a_title(read, above):
    with pytest.warns(pw.DataNotice, match="title above line 2"):
        assert list(table(read(f"{above}a,b,c,d\n1,x,x,x\n2,y,y,y\n"))) == list("abcd")


@pytest.mark.parametrize("rows", [3, 300])
@pytest.mark.parametrize("marker", ["None", "-"])
def test_a_late_marker_among_codes_is_missing_at_every_size(read, rows, marker):
    assert table(read(column(["1", "2"] * rows + [marker] * 2)))["x"][-3:] == [2, None, None]


def test_the_users_markers_are_missing_in_every_column_and_in_test_files(read):
    train = read("x,y\n-999.0,NA\nunknown,a\n2,b\n", missing=["NA", "unknown", -999])
    assert table(train) == {"x": [None, None, 2], "y": [None, "a", "b"]}
    assert table(read("x,y\n-999,NA\n1,b\n", like=train)) == {"x": [None, 1], "y": [None, "b"]}


@pytest.mark.parametrize(
    ("content", "sizes"),
    [
        ("size,buy\n,\n1,\n\n \n,\n2,\n,\n\n", [None, 1, None, 2, None]),
        ('size\n1\n\n""\n2\n\n', [1, None, None, 2]),
    ],
)
def test_a_scored_file_keeps_its_empty_rows(read, content, sizes):
    assert table(read(content, like=read("size,buy\n1.5,yes\n")))["size"] == sizes


@pytest.mark.parametrize("name", ['""', "Unnamed: 0"])
def test_positions_count_an_index_column_as_weka_does(read, name):
    with pytest.warns(pw.DataNotice, match="index"):
        data = read(f"{name},x,c,z\n1,a,y,p\n2,b,n,q\n", target=2)
    assert (list(data.positions), data.target.name) == (["x", "c", "z"], "c")


@pytest.mark.parametrize(
    ("content", "firsts"),
    [("text,c\nx,\n,\ny,\nz,\n", ["x", "y", "z"]), ("hue,c\n#f00,a\n#00f,\n", ["#f00", "#00f"])],
)
def test_last_rows_like_the_first_are_no_footer(read, content, firsts):
    assert next(iter(table(read(content)).values())) == firsts


def test_a_test_file_inherits_the_decimal_mark(read):
    train = read("x;c\n1,5;a\n1.200;b\n")
    assert table(read("x;c\n1,300;a\n", like=train))["x"] == [1.3]
    assert table(read("x;c\n1.300;a\n2,5;a\n", like=train))["x"] == [1300, 2.5]
    for content in ("x,c\n1.125,a\n", "x;c\n1.125;a\n"):
        with pytest.raises(pw.DataError, match="--decimal"):
            read(content, like=train)


def test_test_columns_match_across_case_and_spaces(read):
    train = read("size,buy\n1.5,yes\n20,no\n")
    assert table(read(" Buy,SIZE\nyes,1.5\nno,20\n", like=train)) == SHOP


def test_a_column_that_training_did_not_use_is_never_refused(read):
    train = read("size,buy\n1.5,yes\n20,no\n")
    test = read("n,size\n1.5,1\n2.5,2\noops,3\n", like=train, ignore="absent")
    assert table(test)["n"] == ["1.5", "2.5", "oops"]


def test_a_test_file_without_header_or_class(read):
    train = read("yes,1,10\nno,2,20\n", header=False, target=0)
    assert table(read("1,10\n", header=False, like=train)) == {"att2": [1], "att3": [10]}
    named = read("size,buy\n1.5,yes\n")
    assert table(read("1.5,yes\n20,no\n", header=False, like=named)) == SHOP
    gapped = read("7,yes,1,10\n8,no,2,20\n", header=False, target=1, ignore=0)
    with pytest.raises(pw.DataError, match="cannot be matched"):
        read("7,1,10\n", header=False, like=gapped)


def test_fractions_of_a_second(read):
    moments = [f"2024-01-01 10:00:00{fraction}" for fraction in ("", ".5", ".123456")]
    for pattern in (None, "yyyy-MM-dd HH:mm:ss.SSSSSS"):
        values = read(column(moments), dates="x", date_format=pattern).values("x")
        assert (values - values[0]).tolist() == [0, 500, 123]


@pytest.mark.parametrize(
    ("cell", "pattern", "message"),
    [("15/01/2024", "dd/mm/yyyy", "m means minutes"), ("01/03/24", "dd/MM/yyyy", "not a date")],
)
def test_dates_that_java_would_misread(read, cell, pattern, message):
    with pytest.raises(pw.DataError, match=message):
        read(column([cell]), dates="x", date_format=pattern)


def test_any_name_is_csv_given_a_separator(tmp_path):
    (tmp_path / "shop.txt").write_text("size\tbuy\n1.5\tyes\n20\tno\n")
    assert table(pw.read(tmp_path / "shop.txt", separator="tab")) == SHOP


def test_an_index_is_left_out_even_if_an_option_names_it(read):
    with pytest.warns(pw.DataNotice, match="as an index"):
        data = read(",size,buy\n1,2,yes\n2,1,no\n", nominal=0)
    assert table(data) == {"size": [2, 1], "buy": ["yes", "no"]}


def test_the_last_column_is_the_last_with_a_name(read):
    content = "size,buy,note,\n1.5,yes,a,\n20,no,b,\n"
    assert table(read(content, ignore=-1)) == SHOP
    assert read(content, target=-1).target.name == "note"


@pytest.mark.parametrize("options", [{"target": ["buy"]}, {"target": b"buy"}, {"ignore": [None]}])
def test_a_column_is_given_by_name_or_position(read, options):
    with pytest.raises(pw.DataError, match=r"there is no attribute .*; the data has 'size', 'buy'"):
        read("size,buy\n1.5,yes\n20,no\n", **options)


@pytest.mark.parametrize("options", [{"target": 5}, {"target": -3}, {"ignore": -3}])
def test_a_trailing_separator_adds_no_column_to_a_refusal(read, options):
    with pytest.raises(pw.DataError, match=r"at that position: the data has 2$"):
        read("size,buy,\n1.5,yes,\n20,no,\n", **options)
