"""``pyweka-oner predict``."""

from pyweka_oner import progress
from pyweka_oner.cli import terminal
from pyweka_oner.commands.arguments import Parser, add_reading_options, column_keys
from pyweka_oner.commands.destinations import Output, writing
from pyweka_oner.commands.scoring import earlier_output_test, scored_rows
from pyweka_oner.errors import DataError
from pyweka_oner.io.files import extension, is_stream, replacing
from pyweka_oner.io.rows import csv_blocks, write_parquet

_DESCRIPTION = """\
Write the rows of a file, each with a model's prediction, as CSV or Parquet.
Cells stay as they were written, but in CSV an apostrophe goes before any that a spreadsheet
would run as a formula.

examples:
  pyweka-oner OneR -t segment-challenge -d model.json
  pyweka-oner predict model.json segment-test -o scored.csv
  pyweka-oner predict model.json segment-test --columns 1,class --probabilities"""


def main(arguments: list[str]) -> int:
    """Score a file, and write or print its rows."""
    options = _parser().parse_args(arguments)
    path = None if options.output == "-" else options.output
    ending = extension(path) if path and not is_stream(path) else ".csv"
    if ending not in (".csv", ".tsv", ".parquet"):
        raise DataError(f"the name after -o must end in .csv, .tsv or .parquet, unlike {path}")
    output = Output("-o", path, earlier_output_test(options.name))
    with writing([output], [options.model, options.file]):
        rows = scored_rows(options)
        progress.announce("Writing the results")
        if not path:
            for block in csv_blocks(rows):
                terminal.write(block)
            return 0
        with replacing(path) as stream:
            if ending == ".parquet":
                write_parquet(rows, stream)
            else:
                stream.writelines(map(str.encode, csv_blocks(rows, tabs=ending == ".tsv")))
    return 0


def _parser() -> Parser:
    parser = Parser("predict", _DESCRIPTION, usage="%(prog)s MODEL FILE [-o OUT] [options]")
    add = parser.add_argument
    add("model", metavar="MODEL", help="a JSON or Weka model file, as -d saves it")
    add("file", metavar="FILE", help="the rows, which need only the columns that the model uses")
    add("-o", "--output", metavar="OUT", help=".csv, .tsv or .parquet (default: print CSV)")
    add("--probabilities", action="store_true", help="add probability_LABEL for each class")
    add("--columns", type=column_keys, action="extend", help="write only these of the columns")
    add("--name", default="prediction", help="of the new column (default: prediction)")
    add_reading_options(parser)
    return parser
