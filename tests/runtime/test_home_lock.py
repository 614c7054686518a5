import subprocess
import sys
from concurrent.futures import wait

import pytest

from graphrec.errors import SetupError
from graphrec.runtime.home_lock import HomeLock
from graphrec.runtime.threads import in_thread

HOLD = """
import pathlib, sys
from graphrec.runtime.home_lock import HomeLock
(lock := HomeLock(pathlib.Path(sys.argv[2]))).acquire()
print(flush=True)
input()
"""


def test_another_process_is_named_until_it_is_killed(tmp_path):
    (script := tmp_path / "nightly.py").write_text(HOLD)
    (ours := HomeLock(tmp_path)).acquire()
    command = [sys.executable, script, "https://me:secret@example.org/", tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        with pytest.raises(SetupError, match=rf"in use by nightly.py \(process {other.pid}\)\."), ours.exclusive():
            pass
        other.kill()
    with ours.exclusive():
        ours.release()
    assert list((tmp_path / "open").iterdir()) == []


def test_whoever_opens_the_home_meanwhile_waits(tmp_path):
    late = HomeLock(tmp_path)
    with HomeLock(tmp_path).exclusive():
        opening = in_thread(late.acquire)
        assert not wait([opening], 0.2).done
    opening.result()
    late.release()
