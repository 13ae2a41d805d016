"""How a batch's worker process starts. It imports nothing slow, since until it has run, Ctrl+C prints a traceback."""

import multiprocessing
import os
import signal
import threading


def start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
