"""Find the model in the Java objects of Weka 3.6 to 3.9."""

from pyweka_oner.errors import DataError
from pyweka_oner.modelfiles.checks import checked, reporting_damage
from pyweka_oner.modelfiles.java_reading import first_class_name, parse
from pyweka_oner.modelfiles.weka_headers import Reader
from pyweka_oner.modelfiles.weka_options import check_known
from pyweka_oner.modelfiles.weka_rules import RULE_READERS
from pyweka_oner.protocols.model import Model
lazy from pyweka_oner.modelfiles.weka_wrappers import read_model


def from_weka(content: bytes) -> Model:
    """Return the model in a serialised classifier, and the header that may follow it."""
    with reporting_damage():
        if (name := first_class_name(content)) is None:
            raise DataError("it holds no classifier")
        check_known(name)
        classifier, *others = parse(content)
        reader = Reader(len(content))
        header = reader.header(others[0]) if others else None
        if name in RULE_READERS:
            return checked(RULE_READERS[name](reader, classifier, header))
        return read_model(reader, classifier, header)
