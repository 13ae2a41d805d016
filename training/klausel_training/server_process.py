"""`klausel serve` in a process of its own, for the benchmarks and the browser tests."""

import re
import subprocess
import sys


class Server:
    """Takes a free port at first, and the same one after a stop."""

    def __init__(self) -> None:
        self.port = 0
        self.pid = 0
        self._process: subprocess.Popen[str] | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        if self._process:
            return
        command = [sys.executable, "-m", "klausel", "serve", "--port", str(self.port)]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        assert self._process.stdout
        ready = re.search(r"127\.0\.0\.1:(\d+)", self._process.stdout.readline())
        if not ready:
            self.stop()
            raise RuntimeError("`klausel serve` did not start.")
        self.port, self.pid = int(ready[1]), self._process.pid

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()
        self._process = None
