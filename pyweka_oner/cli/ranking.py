"""``pyweka-oner OneRAttributeEval``."""

from pyweka_oner.cli import terminal
from pyweka_oner.commands.selecting import run_evaluator


def main(arguments: list[str]) -> int:
    """Print Weka's ranking."""
    terminal.write(run_evaluator("OneRAttributeEval", arguments))
    return 0
