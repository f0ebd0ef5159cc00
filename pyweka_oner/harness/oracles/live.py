"""The oracle that asks real Weka."""

import re
import shutil
import tempfile
import weakref
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pyweka_oner.bridge.jvm import Weka
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.harness.answers import Answer, Versions, mask_timings
from pyweka_oner.harness.cases import Input, Run
from pyweka_oner.harness.known import Known
from pyweka_oner.harness.oracles import weka_data
from pyweka_oner.harness.oracles.weka_models import ALL_MISSING_MESSAGE, numbered
from pyweka_oner.harness.oracles.weka_runs import WekaRun, has_current_layout
from pyweka_oner.schemes.oner.releases import find_release

_HELD_OUT_HEADING = re.compile(r"(?m)^(?==== (?:.*ross-validation|Error on test split) ===$)")


class LiveWeka:
    """Answers from the Weka that runs in this process."""

    def __init__(self, weka: Weka) -> None:
        self._weka = weka
        self._loaded: _Loaded | None = None
        self.versions = Versions(weka.version, weka.java_version)

    def ask(self, given: Input, run: Run | None, ours: Dataset | None) -> Answer:
        """Return Weka's answer for a run or, with None, its reading of the file."""
        try:
            with self._weka.captured():
                if run is None or self._loaded is None or self._loaded.given != given:
                    self._loaded = _Loaded(self._weka, given, ours)
                return self._loaded.reading() if run is None else self._loaded.run(run)
        except self._weka.java("java.lang.OutOfMemoryError"):
            raise DataError("Weka ran out of memory") from None
        except self._weka.java("java.lang.Exception") as error:
            message = str(error.getMessage() or error)
        except DataError as error:
            message = str(error)
        return Answer(refusal=message.replace(str(given.path.absolute()), given.path.name))


class _Loaded:
    """One file in Weka's memory, for all the runs on it."""

    def __init__(self, weka: Weka, given: Input, ours: Dataset | None) -> None:
        self.given, self._weka = given, weka
        self._folder = Path(tempfile.mkdtemp(dir=weka.scratch))
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        self._path = weka_data.file_for_weka(given, ours, self._folder)
        self._data = weka_data.load(weka, self._path, given)
        self._on_training_data: dict[Run, WekaRun] = {}

    def reading(self) -> Answer:
        answer = weka_data.data_answer(self._data)
        if find_release(self._weka.version).pivot != "middle":
            spoilt = weka_data.columns_with_infinity_beside_missing(self._weka, self._data)
            answer.spoilt_columns = spoilt
        return answer

    def run(self, run: Run) -> Answer:
        data, twin, known = self._data, self._twin, []
        if run.learner == "OneR" and self._with_labels is not None:
            data, twin = self._with_labels
            known = [Known.WHOLE_NUMBER_CLASS]
        done = WekaRun(self._weka, run, data, twin)
        if has_current_layout(self._weka) and not self.given.spoilt:
            self._add_command(done, run, data, twin)
        return replace(done.answer, known=sorted({*known, *done.answer.known}))

    @cached_property
    def _twin(self) -> Any:
        return numbered(self._weka, self._data)

    @cached_property
    def _with_labels(self) -> tuple[Any, Any] | None:
        if not self.given.is_csv:
            return None
        data = weka_data.with_whole_numbers_as_labels(self._weka, self._data)
        return None if data is None else (data, numbered(self._weka, data))

    def _add_command(self, done: WekaRun, run: Run, data: Any, twin: Any) -> None:
        """Add what Weka's command line prints, which includes the test on the training data."""
        whole = Run(run.learner, run.bucket_size, "training")
        if run == whole:
            self._on_training_data[whole] = done
        elif whole not in self._on_training_data:
            self._on_training_data[whole] = WekaRun(self._weka, whole, data, twin)

        as_in_file = data is self._data and not self.given.ignore
        if Known.ALL_MISSING_COLUMN in done.answer.known:
            empty = weka_data.all_missing_columns(self._weka, data)
            data, as_in_file = weka_data.without(self._weka, data, empty), False
        text, errors = self._command(run, data, as_in_file)
        if as_in_file and self.given.is_csv and "Exception" in errors:
            # The command streams a CSV file, and stops at a label that its first rows lack.
            done.answer.known.append(Known.BAD_ROW)
            text, errors = self._command(run, data, as_in_file=False)
        if ALL_MISSING_MESSAGE in errors:  # In some training set only, so there is no way round.
            return
        # Two tests may print the same table and mean different ones, so each amends only its own.
        training, *held_out = _HELD_OUT_HEADING.split(text, maxsplit=1)
        text = done.amend(training, self._on_training_data[whole].amendments)
        text += done.amend("".join(held_out), done.amendments)
        done.answer.add("report", "command line", mask_timings(text) or errors)

    def _command(self, run: Run, data: Any, as_in_file: bool) -> tuple[str, str]:
        path = self._path
        if not as_in_file:
            path = self._folder / "adapted.bsi"
            self._weka.java("weka.core.SerializationHelper").write(str(path), data)
        flags = ["-t", str(path), "-c", str(data.classIndex() + 1), *run.flags]
        return self._weka.run_main(f"weka.classifiers.rules.{run.learner}", flags)
