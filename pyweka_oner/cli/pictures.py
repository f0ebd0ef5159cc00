"""``--plot``, which loads Matplotlib only when it is given."""

import io
from pathlib import Path
from typing import Any

lazy from matplotlib import pyplot

from pyweka_oner.commands.destinations import Output, starts_like
from pyweka_oner.errors import DataError, import_extra
from pyweka_oner.io.files import replacing
lazy from pyweka_oner.plotting import plot


def picture_output(path: str | None) -> Output:
    """Describe the file, and refuse now a picture that could not be written after the work."""
    if path:
        if Path(path).suffix.lower() not in (".png", ".svg", ".pdf"):
            raise DataError(f"the name of the plot must end in .png, .svg or .pdf, unlike {path}")
        import_extra("matplotlib", extra="plot").use("agg")
    return Output("--plot", path, starts_like(rb"\x89PNG|%PDF|<\?xml[\s\S]*<svg"))


def save_picture(subject: Any, path: str) -> None:
    """Write what `plot` draws, in the format that the file's name asks for."""
    figure: Any = plot(subject).figure
    picture = io.BytesIO()  # Matplotlib would hide a failure to write behind one of its own.
    # Publishers refuse the Type 3 fonts that Matplotlib would embed.
    with pyplot.rc_context({"pdf.fonttype": 42}):
        figure.savefig(picture, format=Path(path).suffix.lower().removeprefix("."), dpi=200)
    pyplot.close(figure)
    with replacing(path) as stream:
        stream.write(picture.getvalue())
