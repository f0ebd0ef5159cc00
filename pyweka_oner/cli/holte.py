"""``pyweka-oner holte``."""

from pathlib import Path

from pyweka_oner.cli import terminal
from pyweka_oner.commands.arguments import Parser, add_version_option
from pyweka_oner.errors import DataError, import_extra
from pyweka_oner.experiments.holte import download as holte_download
from pyweka_oner.experiments.holte.plot import save_plot
from pyweka_oner.experiments.holte.sets import RECIPES
from pyweka_oner.experiments.holte.study import run_study
from pyweka_oner.experiments.holte.table import study_text
from pyweka_oner.schemes.oner.learner import OneR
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
    downloader = None
    if options.download:
        downloader = holte_download.Downloader(options.mirror or holte_download.UCI, options.cache)
        # Pooch would name each file by an address that does not exist.
        import_extra("pooch", extra="download").get_logger().setLevel("WARNING")
    elif options.mirror or options.cache:
        raise DataError("--mirror and --cache need --download")
    results = run_study(OneR(weka_version=options.weka_version), options.data, downloader)
    if options.plot:
        save_plot([ours for ours in results.values() if ours], options.plot)
    terminal.write(study_text(results, options.format))
    return 2 if downloader and None in results.values() else 0


def _parser() -> Parser:
    parser = Parser("holte", _DESCRIPTION)
    add = parser.add_argument
    add("--data", type=Path, action="append", default=[], metavar="DIR", help="may be repeated")
    add("--download", action="store_true", help="fetch from UCI whatever is still absent")
    add(
        "--cache", type=Path, metavar="DIR", help="keep downloads here (default: your cache folder)"
    )
    add("--mirror", metavar="URL", help=f"in place of {holte_download.UCI}")
    add("--plot", type=Path, metavar="FILE", help="also draw a .png, .svg or .pdf")
    add("--format", choices=STYLES, default="text", help="of the table (default: text)")
    add_version_option(parser)
    return parser
