"""``pyweka-oner OneRAttributeEval``."""

from pyweka_oner.cli import terminal
from pyweka_oner.commands.ranking import run_ranking


def main(arguments: list[str]) -> int:
    """Print Weka's ranking."""
    terminal.write(run_ranking(arguments))
    return 0
