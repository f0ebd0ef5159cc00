"""``pyweka-oner holte``."""

from pathlib import Path

from pyweka_oner.cli import terminal
from pyweka_oner.cli.pictures import picture_output, save_picture
from pyweka_oner.commands.arguments import Parser, add_version_option
from pyweka_oner.commands.destinations import Output, starts_like, writing
from pyweka_oner.errors import import_extra
from pyweka_oner.experiments.holte.download import UCI
from pyweka_oner.experiments.holte.results import CSV_HEADING
from pyweka_oner.experiments.holte.sets import RECIPES
from pyweka_oner.experiments.holte.study import holte
from pyweka_oner.text.tables import STYLES

_DESCRIPTION = """\
Repeat Holte's 1993 study of sixteen data sets with Weka's OneR, beside his figures.

Seven sets are bundled. --data looks for the other nine under these names:
""" + "".join(
    f"  {code}  {', '.join(recipe.arff)}, or {' with '.join(recipe.members)}\n"
    for code, recipe in RECIPES.items()
)


def main(arguments: list[str]) -> int:
    """Run the study and print its table. The status is 2 if a download failed."""
    options = _parser().parse_args(arguments)
    if options.download:
        # Pooch would name each file by an address that does not exist.
        import_extra("pooch", extra="download").get_logger().setLevel("WARNING")
    table = Output("--csv", options.csv, starts_like(",".join(CSV_HEADING).encode()))
    with writing([table, picture_output(options.plot)], options.data):
        study = holte(
            options.data,
            download=options.download,
            cache=options.cache,
            mirror=options.mirror,
            j48=options.j48,
            weka_version=options.weka_version,
        )
        terminal.write(study.table(options.format))
        if options.csv:
            study.write_csv(options.csv)
        if options.plot:
            save_picture(study, options.plot)
    return 2 if options.download and study.absent else 0


def _parser() -> Parser:
    parser = Parser("holte", _DESCRIPTION)
    add = parser.add_argument
    add("--data", type=Path, action="append", default=[], metavar="DIR", help="may be repeated")
    add("--download", action="store_true", help="fetch from UCI whatever is still absent")
    add("--cache", metavar="DIR", help="keep downloads here (default: your cache folder)")
    add("--mirror", metavar="URL", help=f"in place of {UCI}")
    add("--j48", action="store_true", help="run real Weka's J48 in place of the quoted C4")
    add("--format", choices=STYLES, default="text", help="of the table (default: text)")
    add("--csv", metavar="FILE", help="also write the figures, with every digit")
    add("--plot", metavar="FILE", help="also draw a .png, .svg or .pdf")
    add_version_option(parser)
    return parser
