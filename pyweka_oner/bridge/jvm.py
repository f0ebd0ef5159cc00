"""Real Weka, running inside this process through JPype."""

import atexit
import faulthandler
import importlib.util
import os
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import Any
lazy import resource

from pyweka_oner.errors import DataError

_INSTALL_EXTRA = "install pyweka-oner with its [conformance] extra"
_INSTALL_JAVA = "install one, such as Debian's default-jre-headless, or set JAVA_HOME"


class WekaUnavailableError(DataError):
    """Real Weka cannot be started; the message says what to install."""


@dataclass(frozen=True)
class Weka:
    """The Weka that runs in this process. `start_weka` makes it."""

    jars: tuple[Path, ...]
    #: A private folder, removed when the process ends.
    scratch: Path

    @cached_property
    def release(self) -> tuple[int, ...]:
        """The release, such as ``(3, 9, 7)``."""
        version = self.java("weka.core.Version")
        return int(version.MAJOR), int(version.MINOR), int(version.REVISION)

    @property
    def version(self) -> str:
        """The release, such as ``"3.9.7"``."""
        return ".".join(map(str, self.release))

    @cached_property
    def java_release(self) -> int:
        """The Java runtime's feature release, such as 17."""
        return int(
            float(str(self.java("java.lang.System").getProperty("java.specification.version")))
        )

    @property
    def java_version(self) -> str:
        """The release of the Java runtime, such as ``"17.0.15"``."""
        return str(self.java("java.lang.System").getProperty("java.version"))

    def java(self, class_name: str) -> Any:
        """Return the Java class with this full name."""
        return _java_class(class_name)

    def load(self, path: str | PathLike[str]) -> Any:
        """Return Weka's own reading of a whole file, as Instances with the class last."""
        loader = self.java("weka.core.converters.ConverterUtils").getLoaderForFile(str(path))
        if loader is None:
            raise DataError(f"{path}: Weka has no reader for this extension")
        loader.setFile(self.java("java.io.File")(str(path)))
        instances = loader.getDataSet()
        instances.setClassIndex(instances.numAttributes() - 1)
        return instances

    def run_main(self, java_class: str, args: Sequence[str | PathLike[str]]) -> tuple[str, str]:
        """Run a Weka command; return what it prints on stdout and on stderr."""
        with self.captured() as (stdout, stderr):
            self.java(java_class).main([str(argument) for argument in args])
        return _text(stdout), _text(stderr)

    @contextmanager
    def captured(self) -> Iterator[tuple[Any, Any]]:
        """Divert Java's stdout and stderr into two byte streams."""
        system, printer = self.java("java.lang.System"), self.java("java.io.PrintStream")
        stdout, stderr = (self.java("java.io.ByteArrayOutputStream")() for _ in range(2))
        previous = system.out, system.err
        system.setOut(printer(stdout, True, "UTF-8"))
        system.setErr(printer(stderr, True, "UTF-8"))
        try:
            yield stdout, stderr
        finally:
            system.setOut(previous[0])
            system.setErr(previous[1])


_running: list[Weka] = []


def start_weka(jar: str | PathLike[str] | None = None, *, max_heap: str | None = None) -> Weka:
    """Start Weka, or return the one that is running: a process has room for one JVM.

    Parameters
    ----------
    jar : path, optional
        A ``weka.jar``. The default is the Weka that is running, or else the one inside
        python-weka-wrapper3.
    max_heap : str, optional
        Java's memory limit, such as ``"8g"``. The default is three quarters of the machine's,
        or a third of any limit on the address space.

    Raises
    ------
    WekaUnavailableError
        If Java, JPype or the jar is missing, or another Weka is running.
    """
    if not _running:
        jars = _bundled_jars() if jar is None else (_checked_jar(Path(jar)),)
        _running.append(Weka(jars, _start_jvm(jars, max_heap)))
        _warm_up(_running[0])
    if jar is not None and Path(jar).resolve() not in _running[0].jars:
        raise WekaUnavailableError(f"{jar}: another Weka is already running; use a new process")
    return _running[0]


def _bundled_jars() -> tuple[Path, ...]:
    # Importing the wrapper would add a handler to the root logger.
    wrapper = importlib.util.find_spec("weka")
    folders = (wrapper and wrapper.submodule_search_locations) or []
    jars = tuple(jar.resolve() for folder in folders for jar in Path(folder).glob("lib/*.jar"))
    if not jars:
        raise WekaUnavailableError(f"real Weka needs python-weka-wrapper3; {_INSTALL_EXTRA}")
    return jars


def _checked_jar(jar: Path) -> Path:
    try:
        with zipfile.ZipFile(jar) as archive:
            archive.getinfo("weka/classifiers/rules/OneR.class")
    except OSError as error:
        raise WekaUnavailableError(f"{jar}: {error.strerror}") from None
    except zipfile.BadZipFile, KeyError:
        raise WekaUnavailableError(f"{jar} is not a weka.jar: it has no OneR") from None
    return jar.resolve()


def _start_jvm(jars: Sequence[Path], max_heap: str | None) -> Path:
    """Start Java, and return the private folder that it was given."""
    try:
        import jpype
    except ImportError:
        raise WekaUnavailableError(f"real Weka needs JPype; {_INSTALL_EXTRA}") from None
    if jpype.isJVMStarted():
        raise WekaUnavailableError("this process already runs another JVM; use a new process")

    # The JVM uses SIGSEGV in its normal work; pytest's handler would later displace Java's.
    faulthandler.disable()
    private = tempfile.mkdtemp(prefix="pyweka-oner-")
    atexit.register(shutil.rmtree, private, ignore_errors=True)
    # The time zone is left alone: Java and Python both take the system's.
    properties = {
        "file.encoding": "UTF-8",
        "user.language": "en",
        "user.country": "US",
        "user.home": private,
        "WEKA_HOME": private,
        "java.io.tmpdir": private,
        "java.awt.headless": "true",
        "weka.packageManager.offline": "true",
        "weka.packageManager.loadPackages": "false",
    }
    try:
        jpype.startJVM(
            *_memory_options(max_heap),
            f"-XX:ErrorFile={private}/crash.log",
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:-OmitStackTraceInFastThrow",  # A frequent exception would lose its message.
            "-Xrs",  # Java would turn a request to stop into exit status 0, or a crash.
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            *(f"-D{name}={value}" for name, value in properties.items()),
            classpath=[str(jar) for jar in jars],
            convertStrings=False,
            interrupt=False,
        )
    except jpype.JVMNotFoundException, jpype.JVMNotSupportedException, OSError:
        raise WekaUnavailableError(f"real Weka needs a Java runtime; {_INSTALL_JAVA}") from None
    return Path(private)


def _memory_options(max_heap: str | None) -> list[str]:
    """Under ``ulimit -v``, leave room beside the heap: Java aborts when it finds none."""
    if sys.platform != "win32":
        limit = resource.getrlimit(resource.RLIMIT_AS)[0]
        if limit != resource.RLIM_INFINITY:
            small = ["-XX:CompressedClassSpaceSize=64m", "-XX:ReservedCodeCacheSize=64m"]
            return [f"-Xmx{max_heap or limit // 3}", "-XX:+UseSerialGC", *small]
    return [f"-Xmx{max_heap}" if max_heap else "-XX:MaxRAMPercentage=75"]


@cache
def _java_class(name: str) -> Any:
    import jpype

    return jpype.JClass(name)


def _warm_up(weka: Weka) -> None:
    """Let Weka print its start-up remarks where nobody mistakes them for a result."""
    weka.run_main("weka.classifiers.rules.ZeroR", ["-h"])
    with weka.captured():
        weka.java("weka.core.converters.ConverterUtils").getLoaderForFile("warm.arff")


def _text(stream: Any) -> str:
    return str(stream.toString("UTF-8")).replace(os.linesep, "\n")
