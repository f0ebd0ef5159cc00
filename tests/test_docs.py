"""Every Python and console example in the docs runs, and prints what the page shows."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from pyweka_oner.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch, capsys):
    for folder in ("datasets", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "python":
            examples = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            outcome = doctest.DocTestRunner(optionflags=FLAGS).run(examples, clear_globs=False)
            assert outcome.attempted, f"a Python block needs >>> prompts:\n{block}"
            assert not outcome.failed, capsys.readouterr().out
            names = examples.globs
            continue
        for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            command, _, shown = example.partition("\n")
            program, *arguments = shlex.split(command, comments=True)
            assert program == "pyweka-oner"
            status = main(arguments)
            out, err = capsys.readouterr()
            assert status == 0 or shown, err
            assert doctest.OutputChecker().check_output(shown or "...", err + out, FLAGS), err + out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
