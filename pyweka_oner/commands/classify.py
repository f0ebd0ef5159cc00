"""``java weka.classifiers...``: a command line in, its output back."""

from collections.abc import Sequence

from pyweka_oner.commands.flags import parse_flags
from pyweka_oner.commands.results import report_style, results_text
from pyweka_oner.commands.runs import prints_predictions, run
from pyweka_oner.protocols.registry import find_scheme
lazy from pyweka_oner.commands.saving import run_and_save


def run_classifier(name: str, arguments: Sequence[str]) -> str:
    """Return what Weka prints for this classifier's flags, having written any files."""
    cls = find_scheme(name, "classifier")
    options = parse_flags(cls, arguments)
    asks_for_file = {"-d", "-threshold-file", "-threshold-label"}.intersection(options.typed)
    if asks_for_file or prints_predictions(options):
        return run_and_save(cls.java_name, options)
    outcome = run(cls.java_name, options)
    return results_text(options, outcome, report_style(options, outcome))
