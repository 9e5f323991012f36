"""Worker processes."""

import gc
import multiprocessing
import multiprocessing.connection
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def mapped(function: Callable[[T], R], inputs: Iterable[T], jobs: int) -> Iterator[R]:
    """A function's results in order, from `jobs` processes, with only a few inputs in flight."""
    from graticule.authoring import registry

    if jobs == 1:
        yield from map(function, inputs)
        return
    others = multiprocessing.active_children()
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), start, (registry.files,))
    try:
        flying: deque[Future[R]] = deque()
        for each in inputs:
            with _interrupts_held():  # a worker that starts here inherits that
                flying.append(pool.submit(function, each))
            if len(flying) > 3 * jobs:
                yield flying.popleft().result()
        yield from (future.result() for future in flying)
    except BaseException:
        for process in multiprocessing.active_children():
            if process not in others:  # a long unit of work would keep Ctrl-C waiting
                process.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def start(task_files: Sequence[Path]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and stops us
    from graticule.authoring import registry

    for file in task_files:
        registry.load_file(file)
    collect_rarely()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def collect_rarely() -> None:
    """For a process of our own. Instances leave no cycles, and the search for them is slow."""
    gc.set_threshold(50_000)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        multiprocessing.connection.wait([parent.sentinel])
        os._exit(1)


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
