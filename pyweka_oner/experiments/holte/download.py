"""Fetch UCI's raw files into a cache, keeping only those with the right checksum."""

import io
import zipfile
import zlib
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

lazy import requests

from pyweka_oner import progress
from pyweka_oner.errors import DataError, import_extra
from pyweka_oner.experiments.holte.files import MAX_RAW_BYTES
from pyweka_oner.experiments.holte.sets import Recipe
from pyweka_oner.io.files import FilePath

UCI = "https://archive.ics.uci.edu/static/public/"
MAX_ARCHIVE_BYTES = 32 << 20
TIMEOUT_SECONDS = 20


class Downloader:
    """A cache of raw files, filled from the archives under ``base_url``."""

    def __init__(self, base_url: str, folder: FilePath | None = None) -> None:
        self._pooch = import_extra("pooch", extra="download")
        self._base_url = base_url.rstrip("/")
        self._archives: dict[str, _Archive] = {}
        self._unreachable = False
        self.folder = Path(folder or self._pooch.os_cache("pyweka-oner"))

    def fetch(self, recipe: Recipe) -> None:
        """Make sure that the folder holds a set's files, and that they are intact."""
        # The checksums are those of the members, so Pooch is given each as a file of its own.
        files = self._pooch.Pooch(self.folder, f"{self._base_url}/", recipe.members)
        for member in recipe.members:
            try:
                files.fetch(member, downloader=partial(self._extract, recipe.archive, member))
            except DataError:
                raise
            except OSError as error:
                raise DataError(f"cannot use the cache {self.folder}: {error}") from error
            except ValueError:
                raise DataError(f"{member} does not have the recorded checksum") from None

    def _extract(self, archive: str, member: str, _url: str, destination: str, _: Any) -> None:
        try:
            with zipfile.ZipFile(self._archive(archive)) as packed:
                names = {PurePosixPath(name).name: name for name in packed.namelist()}
                with packed.open(names[member]) as stream:
                    content = stream.read(MAX_RAW_BYTES)
        except zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, KeyError:
            raise DataError(f"{archive} is not a zip archive that holds {member}") from None
        Path(destination).write_bytes(content)

    def _archive(self, archive: str) -> _Archive:
        if archive in self._archives:
            return self._archives[archive]
        # One timeout is enough to wait for.
        if not self._unreachable:
            progress.announce(f"Downloading {archive}")
            get, content = self._pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS), _Archive()
            try:
                get(f"{self._base_url}/{archive}", content, None)
                return self._archives.setdefault(archive, content)
            except requests.ConnectionError, requests.Timeout:
                self._unreachable = True
            except requests.RequestException as error:
                raise DataError(str(error)) from error
        raise DataError(f"{self._base_url} cannot be reached")


class _Archive(io.BytesIO):
    """A download in memory, refused once it is too large to be what was asked for."""

    def write(self, block: Any, /) -> int:
        if self.tell() + len(block) > MAX_ARCHIVE_BYTES:
            raise DataError(f"the archive is larger than {MAX_ARCHIVE_BYTES >> 20} MiB")
        return super().write(block)
