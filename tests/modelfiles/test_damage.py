import gzip
import json
import random
from pathlib import Path

import pytest

import pyweka_oner as pw
from pyweka_oner.modelfiles import checks
from pyweka_oner.modelfiles.java_writing import JavaObject, Part, serialise

FIXTURES = Path(__file__).parent / "fixtures"
SHOP = (FIXTURES / "shop-3.9.7.model").read_bytes()
JSON = (FIXTURES / "version-1-oner.json").read_bytes()
NESTED = serialise(JavaObject(Part("weka.classifiers.rules.OneR", 0, {"m_rule": None})))[:-1]
ODD_VALUES = [None, True, -1, 0, 99, 2**70, 1.5, "", "1", "size", "NaN", [], [[]], [1], {}]

REFUSALS = {
    "it is empty": b"",
    "neither a Weka model nor": b"@relation iris",
    "XML files hold": b'<?xml version="1.0"?><options/>',
    "holds a 'weka.classifiers.trees.J48'": serialise(
        JavaObject(Part("weka.classifiers.trees.J48", 0, {}))
    ),
    "holds no classifier": serialise("text"),
    "cut short": SHOP[:-20],
    "is cut short": gzip.compress(SHOP)[:-9],
    "nested too deeply": NESTED + b"\x73\x71\x00\x7e\x00\x00" * 100_000,
    "is nested too deeply": b'{"a":' * 100_000,
    "JSON, but not a model": b"{}",
    "version 3; upgrade": JSON.replace(b'"version": 1', b'"version": 3'),
    "cuts do not ascend": JSON.replace(b"0.15", b"9.15"),
    "wrong number of branches": JSON.replace(b'"cuts": [', b'"cuts": [0,'),
    "header lacks the rule's": JSON.replace(b'"position": 1', b'"position": 0'),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusal_names_the_cause(message, tmp_path):
    (tmp_path / "m").write_bytes(REFUSALS[message])
    with pytest.raises(pw.DataError, match=message):
        pw.load_model(tmp_path / "m")


def test_missing_file_and_folder(tmp_path):
    for path in (tmp_path / "absent.model", tmp_path):
        with pytest.raises(pw.DataError, match="cannot read"):
            pw.load_model(path)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_size_limit(pack, tmp_path, monkeypatch):
    monkeypatch.setattr(checks, "MAX_BYTES", len(SHOP) - 1)
    (tmp_path / "m").write_bytes(pack(SHOP))
    with pytest.raises(pw.DataError, match="more than the limit"):
        pw.load_model(tmp_path / "m")


def loads_and_works(content, folder):
    """Return False for a refusal. Anything that loads must print, predict and save."""
    (folder / "m").write_bytes(content)
    try:
        model = pw.load_model(folder / "m")
    except pw.DataError:
        return False
    attributes = [*model.inputs, model.target]
    columns = [[-1, len(a.labels) - 1] if a.has_labels else [float("nan"), 1] for a in attributes]
    assert len(model.predict(pw.Dataset(attributes, columns))) == 2
    pw.save_model(model, folder / "m.json")
    assert str(pw.load_model(folder / "m.json")) == str(model)
    return True


@pytest.mark.parametrize("name", ["shop-3.9.7", "shop-3.6.14", "class_only-3.9.7", "prices-3.6.14"])
def test_changed_bytes_give_a_model_or_data_error(name, tmp_path):
    original, generator = (FIXTURES / f"{name}.model").read_bytes(), random.Random(name)
    outcomes = set()
    for _ in range(400):
        at, other = generator.choices(range(len(original)), k=2)
        patch = generator.choice(
            [generator.randbytes(1), b"\x7f\xff\xff\xff", b"\0", b"\x70", original[other:][:5]]
        )
        rest = original[at + len(patch) + generator.choice([0, 0, 0, 1, len(original)]) :]
        outcomes.add(loads_and_works(original[:at] + patch + rest, tmp_path))
    assert outcomes == {True, False}


def changed_documents(node):
    """Yield the document with each of its values removed, or replaced by each odd one."""
    yield from ODD_VALUES
    if isinstance(node, dict):
        for key, child in node.items():
            yield {name: value for name, value in node.items() if name != key}
            yield from (node | {key: changed} for changed in changed_documents(child))
    elif isinstance(node, list):
        for at, child in enumerate(node):
            yield node[:at] + node[at + 1 :]
            yield from ([*node[:at], new, *node[at + 1 :]] for new in changed_documents(child))


@pytest.mark.parametrize("learner", ["oner", "zeror"])
def test_changed_json_gives_a_model_or_data_error(learner, tmp_path):
    original = json.loads((FIXTURES / f"version-1-{learner}.json").read_bytes())
    contents = (json.dumps(document).encode() for document in changed_documents(original))
    assert {loads_and_works(content, tmp_path) for content in contents} == {True, False}
