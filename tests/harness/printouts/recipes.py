"""Run the commands and the Python that a verdict offers."""

import shlex
import textwrap

from pyweka_oner import cli
from pyweka_oner.harness.printouts.lines import single_spaced


def assert_recipes_reproduce(result, printout, capsys):
    """Both must print the printout's rule, and its evaluation from the summary on."""
    commands, python = result.notes[-1].removeprefix("commands:\n").split("\nPython:\n")
    for command in commands.splitlines():
        assert cli.main(shlex.split(command)[1:]) == 0
    by_commands = capsys.readouterr().out
    exec(textwrap.dedent(python), {})
    model = printout.partition("(full training set) ===")[2].partition("Time taken")[0]
    evaluation = printout[printout.rindex("Correctly Classified") :]
    for output in by_commands, capsys.readouterr().out:
        assert single_spaced(model) in single_spaced(output)
        assert single_spaced(evaluation) in single_spaced(output)
