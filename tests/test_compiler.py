"""Whatever state Numba's cache is in, the answer is the same."""

import os
import subprocess
import sys

import numpy as np
import pytest
from numba.core import config

from pyweka_oner.compiler import compile_loop


def total(values):
    result = 0
    for value in values:
        result += value
    return result


def flipped(content):
    middle = len(content) // 3
    return content[:middle] + bytes(byte ^ 1 for byte in content[middle:])


@pytest.mark.parametrize("suffix", ["nbi", "nbc", "sha256"])
@pytest.mark.parametrize("damage", [lambda _: b"", lambda content: content[:40], flipped])
def test_a_damaged_cache_is_mended(suffix, damage, tmp_path, monkeypatch):
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))
    values = np.arange(5)
    compile_loop(total, [], [values])
    file = next(tmp_path.rglob(f"*.{suffix}"))
    file.write_bytes(damage(file.read_bytes()))
    mended, loaded = (compile_loop(total, [], [values]) for _ in range(2))
    assert (mended(values), loaded(values)) == (10, 10)
    assert (bool(mended.stats.cache_hits), bool(loaded.stats.cache_hits)) == (False, True)


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
@pytest.mark.parametrize(
    ("setting", "start"),
    [
        ({"NUMBA_DISABLE_JIT": "1"}, ""),
        ({}, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100));"),
    ],
    ids=["switched off", "full disk"],
)
def test_without_a_cache(setting, start, tmp_path):
    script = (
        f"{start}import numpy as np; from pyweka_oner import fastpaths;"
        "from pyweka_oner.java.random import JavaRandom; rows = np.arange(10)\n"
        "with fastpaths.forced(True): JavaRandom(1).shuffle(rows); print(*rows)"
    )
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)} | setting
    done = subprocess.run([sys.executable, "-Bc", script], env=environment, capture_output=True)
    assert (done.stdout.strip(), done.stderr) == (b"6 9 7 8 4 2 0 3 1 5", b"")
