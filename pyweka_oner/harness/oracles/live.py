"""The oracle that asks real Weka, inside this process."""

import re
import shutil
import tempfile
import weakref
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pyweka_oner.bridge.jvm import Weka
from pyweka_oner.errors import DataError
from pyweka_oner.harness.answers import Answer, NoAnswerError, Versions, mask_timings
from pyweka_oner.harness.cases import Input, Run
from pyweka_oner.harness.known import Known
from pyweka_oner.harness.oracles import weka_data, weka_oner
from pyweka_oner.harness.oracles.weka_digits import add_text
from pyweka_oner.harness.oracles.weka_filters import filter_answer
from pyweka_oner.harness.oracles.weka_models import new_scheme, numbered
from pyweka_oner.harness.oracles.weka_runs import WekaRun, has_current_layout

_HELD_OUT_HEADING = re.compile(r"(?m)^(?==== (?:.*ross-validation|Error on test split) ===$)")
_EQUAL_BOUNDS = re.compile(r'-P \\*"\w+ ([\d.]+) \1 (?!1(\.0)?\b(?!\.))')
# The schemes that sort a column as OneR does, and OneR inside another, where we cannot reach it.
_SORTS_UNSTEERED = re.compile(r" .*OneR|\.supervised\S*Discretize|Discretize.* -F |InfoGain|Cfs")


class LiveWeka:
    """Answers from the Weka that runs in this process."""

    def __init__(self, weka: Weka) -> None:
        self._weka = weka
        self._loaded: _Loaded | None = None
        self.versions = Versions(weka.version, weka.java_version)

    def ask(self, given: Input, run: Run | None) -> Answer:
        """Return Weka's answer for a run or, with None, its reading of the file."""
        try:
            with self._weka.captured():
                if run is None or self._loaded is None or self._loaded.given != given:
                    self._loaded = None  # Make room.
                    self._loaded = _Loaded(self._weka, given)
                return self._loaded.reading() if run is None else self._loaded.answer(run)
        except self._weka.java("java.lang.OutOfMemoryError"):
            raise NoAnswerError("Weka ran out of memory") from None
        except self._weka.java("java.lang.VirtualMachineError") as error:
            raise NoAnswerError(f"Weka crashed: {error}") from None
        except self._weka.java("java.lang.Throwable") as error:
            message = str(error.getMessage() or error)
        except DataError as error:
            message = str(error)
        return Answer(refusal=message.replace(str(given.path.absolute()), given.path.name))


class _Loaded:
    """One file in Weka's memory, for all the runs on it."""

    def __init__(self, weka: Weka, given: Input) -> None:
        self.given, self._weka = given, weka
        self._folder = Path(tempfile.mkdtemp(dir=weka.scratch))
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        self._path = weka_data.file_for_weka(given, self._folder)
        self._data = weka_data.load(weka, self._path, given)
        self._on_training_data: dict[Run, WekaRun] = {}

    def reading(self) -> Answer:
        return Answer.of_reading(weka_data.table(self._data))

    def answer(self, run: Run) -> Answer:
        if _EQUAL_BOUNDS.search(run.command):
            return Answer(refusal="its tuning would never end")
        if _SORTS_UNSTEERED.search(run.command) and self._spoilt_columns:
            return Answer(spoilt_columns=self._spoilt_columns)
        data, known = self._data, []
        if run.test != "no class" and self._with_labels is not None and self._needs_labels(run):
            data, known = self._with_labels, [Known.WHOLE_NUMBER_CLASS]
        answer = self._filter(run, data) if run.is_filter else self._learn(run, data)
        return replace(answer, known=sorted({*known, *answer.known}))

    @cached_property
    def _spoilt_columns(self) -> list[str]:
        columns = weka_oner.columns_with_infinity_beside_missing(self._weka, self._data)
        return [str(self._data.attribute(index).name()) for index in columns]

    @cached_property
    def _with_labels(self) -> Any | None:
        if self.given.declares_kinds:
            return None
        return weka_data.with_whole_numbers_as_labels(self._weka, self._data)

    def _needs_labels(self, run: Run) -> bool:
        numeric_class = self._weka.java("weka.core.Capabilities$Capability").NUMERIC_CLASS
        return not new_scheme(self._weka, run).getCapabilities().handles(numeric_class)

    def _filter(self, run: Run, data: Any) -> Answer:
        answer = filter_answer(self._weka, run, data)
        if run.test != "two batches" and (text := self._command(run, data, answer)) is not None:
            add_text(self._weka, answer, "report", "command line", text)
        return answer

    def _learn(self, run: Run, data: Any) -> Answer:
        twin = numbered(self._weka, data)
        done = WekaRun(self._weka, run, data, twin)
        if (text := self._command(run, data, done.answer)) is None:
            return done.answer
        # Two tests may print the same table and mean different ones, so each amends only its own.
        training, *held_out = _HELD_OUT_HEADING.split(text, maxsplit=1)
        if done.has_unlabelled_rows and not text.startswith("refused"):
            whole = Run(run.command, "training")
            if whole not in self._on_training_data:
                self._on_training_data[whole] = WekaRun(self._weka, whole, data, twin)
            training = self._on_training_data[whole].amend_curves(training, done.answer)
        text = training + done.amend_curves("".join(held_out), done.answer)
        add_text(self._weka, done.answer, "report", "command line", mask_timings(text))
        return done.answer

    def _command(self, run: Run, data: Any, answer: Answer) -> str | None:
        """Return what Weka's command line prints, if ours should print the same."""
        # Weka's command cannot be steered round a spoilt column, nor ours made to leave it out.
        if "OneR" in run.command and self._spoilt_columns:
            answer.known.append(Known.INFINITY_BESIDE_MISSING)
            return None
        if self.given.spoilt or not has_current_layout(self._weka):
            return None
        as_in_file = data is self._data and not self.given.ignore
        if Known.ALL_MISSING_COLUMN in answer.known:
            empty = weka_oner.all_missing_columns(data)
            data, as_in_file = weka_data.without(self._weka, data, empty), False
        text, errors = self._run_main(run, data, as_in_file)
        if as_in_file and "Exception" in errors and self._outgrows_csv_buffer():
            answer.known.append(Known.CSV_BUFFER)
            text, errors = self._run_main(run, data, as_in_file=False)
        if weka_oner.ALL_MISSING_MESSAGE in errors:
            answer.known.append(Known.ALL_MISSING_COLUMN)
            return None
        if run.is_filter and not (text or errors or answer.facts["filtered"]["number of rows"]):
            answer.known.append(Known.FILTER_OUTPUT)
            return None
        return text or f"refused: {errors}"

    def _outgrows_csv_buffer(self) -> bool:
        """The command streams a CSV file, and stops at a label that its first rows lack."""
        return self._path.suffix in (".csv", ".tsv") and self._data.numInstances() > 100

    def _run_main(self, run: Run, data: Any, as_in_file: bool) -> tuple[str, str]:
        path = self._path
        if not as_in_file:
            path = self._folder / "adapted.bsi"
            classless = self._weka.java("weka.core.Instances")(data)
            classless.setClassIndex(-1)
            self._weka.java("weka.core.SerializationHelper").write(str(path), classless)
        flags = ["-i", str(path)] if run.is_filter else ["-t", str(path), *run.flags]
        flags += [] if run.test == "no class" else ["-c", str(data.classIndex() + 1)]
        return self._weka.run_main(run.java_name, [*flags, *run.options])
