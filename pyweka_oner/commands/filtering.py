"""``java weka.filters...``: data in, ARFF out."""

import argparse
from collections.abc import Sequence

from pyweka_oner import progress
from pyweka_oner.commands.arguments import (
    Parser,
    add_flag,
    add_reading_options,
    add_scheme_help,
    purpose_of,
    read_data,
)
from pyweka_oner.commands.destinations import Output, starts_like, writing
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.io.arff.weka_text import PLACES, weka_pieces
from pyweka_oner.io.files import replacing
from pyweka_oner.java.numbers import MOST_PLACES
from pyweka_oner.protocols.filter import Filter
from pyweka_oner.protocols.registry import find_scheme
from pyweka_oner.protocols.scheme import take_options

_DESCRIPTION = """\
{purpose}
The command prints the filtered data as ARFF. Flags with one dash are Weka's.

examples:
  pyweka-oner {name} -c last -i iris -o out.arff
  pyweka-oner {name} -c last -b -i segment-challenge -o a.arff -r segment-test -s b.arff"""

# Flag, name, help; then, unless it is a switch: value, type, default.
_FLAGS = (
    ("-i", "input", "the data (default: ARFF on standard input)", "FILE"),
    ("-o", "output", "where to write it (default: standard output)", "FILE"),
    ("-c", "target", "the class: a name, a number from 1, first or last (default: none)", "COLUMN"),
    ("-decimal", "places", f"the most decimals to write (default: {PLACES})", "N", int, PLACES),
    ("-b", "batch", "filter a second batch with what was learnt from the first"),
    ("-r", "second_input", "with -b: the second batch", "FILE"),
    ("-s", "second_output", "with -b: where to write it (default: standard output)", "FILE"),
)
_FILTERED = starts_like(rb"@relation .*-weka\.filters\.")
_NEEDS = (("-b", "-i"), ("-b", "-r"), ("-r", "-b"), ("-s", "-b"))


def run_filter(name: str, arguments: Sequence[str]) -> str:
    """Return what Weka prints for these flags, having written any files that they ask for.

    ``name`` is the filter's. Nothing is written unless every batch could be filtered.
    """
    settings, options = _parse(find_scheme(name, "filter"), arguments)
    names = {"-o": options.output, "-s": options.second_output}
    outputs = [
        Output(flag, None if name == "-" else name, _FILTERED) for flag, name in names.items()
    ]
    printed: list[str] = []
    with writing(outputs, (options.input or "-", options.second_input)):
        batches = _filtered(settings, options)
        progress.announce("Writing the results")
        for data, output in zip(batches, outputs, strict=False):
            pieces = weka_pieces(data, min(max(options.places, 0), MOST_PLACES))
            if output.path:
                with replacing(output.path) as stream:
                    stream.writelines(piece.encode() for piece in pieces)
            else:
                printed += pieces
    return "".join(printed)


def _parse(cls: type[Filter], arguments: Sequence[str]) -> tuple[Filter, argparse.Namespace]:
    name = cls.java_name.removeprefix("weka.filters.")
    description = _DESCRIPTION.format(name=name, purpose=purpose_of(cls))
    parser = Parser(name, description, usage="%(prog)s [-i FILE] [-o FILE] [options]")
    add_scheme_help(parser.add_argument_group("filtering"), cls)
    group = parser.add_argument_group("data")
    for flag in _FLAGS:
        add_flag(group, *flag)
    add_reading_options(parser)
    settings, _, others = take_options(cls, arguments)
    options, unknown = parser.parse_known_args(others, argparse.Namespace(typed={}))
    if "-z" in unknown:
        raise DataError("-z is not supported: it prints Java source; use fit in Python")
    if unknown:
        parser.error(f"unknown options: {' '.join(unknown)}")
    for given, needed in _NEEDS:
        if given in options.typed and needed not in options.typed:
            parser.error(f"{given} needs {needed}")
    return cls(**settings), options


def _filtered(settings: Filter, options: argparse.Namespace) -> list[Dataset]:
    files = (options.input or "-", options.second_input)
    # Weka counts from one, so 0 is its way of naming no class.
    target = None if options.target == "0" else options.target
    data = read_data(files[0], options, target, among=files)
    progress.announce("Filtering")
    first, fitted = settings.first_batch(data, has_class=target is not None, check_rows=False)
    if not options.batch:
        return [first]
    later = read_data(files[1], options, like=data.header, among=files)
    return [first, fitted.apply(later)]
