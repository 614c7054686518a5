"""A small disk that can be filled or made read-only. It needs no privileges, and only its own commands see it."""

import errno
import subprocess
from pathlib import Path

import pytest


class Disk:
    def __init__(self, path, megabytes):
        self.path = path
        path.mkdir()
        mount = f'mount -t tmpfs -o size={megabytes}m small "$0" && echo mounted && exec cat'
        self._holder = subprocess.Popen(
            ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._holder.stdout.readline(), "These tests need Linux, and leave to make a user namespace."

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._holder.communicate()

    def start(self, *command, **options):
        inside = ["nsenter", "--target", self._holder.pid, "--user", "--mount", "--preserve-credentials"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(list(map(str, [*inside, *command])), **pipes | options)

    def run(self, *command, **options):
        """The exit status, and what it complained of."""
        process = self.start(*command, **options)
        _, said = process.communicate()
        return process.returncode, said

    def seen(self, path):
        """The name by which this process reaches a file on the disk."""
        return Path(f"/proc/{self._holder.pid}/root{path}")

    def fill(self, leaving=0):
        with self.seen(self.path / "ballast").open("ab", buffering=0) as ballast:
            with pytest.raises(OSError) as full:
                while True:
                    ballast.write(bytes(2**20))
            assert full.value.errno == errno.ENOSPC
            ballast.truncate(ballast.tell() - leaving)

    def free(self):
        self.seen(self.path / "ballast").unlink()

    def show_read_only(self, folder, place):
        place.mkdir()
        assert self.run("mount", "--bind", "--read-only", folder, place) == (0, "")
