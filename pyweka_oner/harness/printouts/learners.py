"""Find the learners that may have made a result."""

from pyweka_oner.errors import DataError
from pyweka_oner.harness.cases import Plan
from pyweka_oner.harness.printouts.names import OURS, shows_our_learner
from pyweka_oner.harness.printouts.printout import Printout
from pyweka_oner.java.options import split_options
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
from pyweka_oner.protocols.registry import find_scheme
from pyweka_oner.protocols.scheme import from_weka, take_options
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION

#: One release for each way of learning numeric rules, and the others that share it.
RELEASES = {
    CURRENT_VERSION: "3.6.10 and later, 3.7.10 and later",
    "3.6.9": "3.6.9, 3.7.8 and 3.7.9",
    "3.6.8": "3.6.6 to 3.6.8, 3.7.5 to 3.7.7",
    "3.6.0": "up to 3.6.5, 3.7.0 to 3.7.4",
}


def release_note(version: str) -> str:
    """Say which releases learn as this one does."""
    return f"reproduced by --weka-version {version}: Weka {RELEASES[version]}"


def releases_of(learner: Learner[Model]) -> dict[str, Learner[Model]]:
    """Return the learner as each release has it, or once if it never changed."""
    try:
        versions = {version: learner.for_release(version) for version in RELEASES}
    except DataError:  # The wrappers are built for one release only.
        return {CURRENT_VERSION: learner}
    return versions if versions["3.6.0"] != versions["3.6.9"] else {CURRENT_VERSION: learner}


def is_ours(name: str, options: str) -> bool:
    """Tell whether a command is of OneR or ZeroR, alone or inside wrappers that we have."""
    wrapped = [word for word in options.split() if word.startswith("weka.classifiers.")]
    names = [word.strip("'\"").rpartition(".")[2] for word in [name, *wrapped]]
    return set(names) <= set(OURS)


def other_classifier(printout: Printout) -> str | None:
    """Name the classifier of a result that is surely not ours."""
    name, options = printout.name, printout.options or ""
    if name and not is_ours(name, options):
        return name if name not in OURS else f"{name} around another classifier"
    texts = [name or "", options, *(line.text for line in printout.model)]
    if printout.model and not any(map(shows_our_learner, texts)):
        return f"{name} around another classifier" if name else "another classifier"
    return None


def possible_learners(printout: Printout, plan: Plan) -> list[Learner[Model]]:
    """Return the learner that the text gives or, failing that, those of the plan that fit it."""
    name = printout.name
    if printout.options is None:
        planned = list(map(from_weka, plan.learner_commands()))
        fitting = [learner for learner in planned if name in (None, learner.name)]
        if fitting or name in ("OneR", "ZeroR"):
            return fitting or [from_weka(str(name))]
        raise DataError(f"the text lacks the options of {name}; give them with --learner")
    words = split_options(printout.options)
    if name:
        cls = find_scheme(name, "classifier")
        return [cls(**take_options(cls, words).settings)]
    # The command line prints its options but not its classifier.
    learners = [learner for each in OURS if (learner := _taking(each, printout.options))]
    if not learners:
        raise DataError(f"no classifier here takes the options {printout.options}")
    return learners


def _taking(name: str, options: str) -> Learner[Model] | None:
    try:
        learner: Learner[Model] = from_weka(f"{name} {options}")
    except DataError:
        return None
    return learner
