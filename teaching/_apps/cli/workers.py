"""Running jobs on several cores, in worker processes that never outlive this one."""

import gc
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from teaching.errors import UserError

Job = TypeVar("Job")
Result = TypeVar("Result")
MOST_WORKERS = 61  # Windows can wait for no more
# Each worker has its own copy of the data and its own model: up to 45 bytes for each character.
MOST_CHARACTERS = 48_000_000  # in all the workers together


def cores() -> int:
    """Return how many cores this process may use, which on a shared server is not all of them."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return getattr(os, "process_cpu_count", os.cpu_count)() or 1


def cores_for(characters: int, most: int) -> int:
    """Return how many cores, at `most`, can work on so much text and still fit in 4 GB.

    >>> cores_for(500_000, most=8), cores_for(16_000_000, most=8), cores_for(60_000_000, most=8)
    (8, 3, 1)
    """
    return max(1, min(most, MOST_CHARACTERS // max(characters, 1)))


@contextmanager
def ctrl_c_held_back() -> Iterator[None]:
    """Put off Ctrl-C. A worker started meanwhile inherits that, so it never shows a traceback."""
    with ExitStack() as undo:
        if hasattr(signal, "pthread_sigmask"):
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def collect_rarely() -> None:
    """Look for garbage cycles less often: the models make millions of objects, and no cycles."""
    gc.set_threshold(100_000)


def start_worker() -> None:
    """Leave Ctrl-C to the parent, and end when it does: a killed parent can stop no one."""
    import multiprocessing
    import threading

    def end_with(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    collect_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with, args=[multiprocessing.parent_process()], daemon=True).start()


def run_in_parallel(
    function: Callable[[Job], Result],
    jobs: Sequence[Job],
    cores: int,
    progress: Callable[[str, float], None],
) -> list[Result]:
    """Return `function(job)` for each job. They start in order, so put the slowest first.

    With one core or one job, they run in this process. Otherwise the function, the jobs and the
    results are pickled.
    """

    def show(done: int) -> None:
        progress(f"{done} of {len(jobs)} runs", done / len(jobs))

    count = min(cores, len(jobs), MOST_WORKERS)
    if count <= 1:
        results = []
        for done, job in enumerate(jobs):
            show(done)
            results.append(function(job))
        return results

    import multiprocessing  # here, so that a command with no workers does not wait for it
    from concurrent.futures import FIRST_EXCEPTION, wait
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    spawn = multiprocessing.get_context("spawn")  # the one start method that every system has
    others = multiprocessing.active_children()
    with ProcessPoolExecutor(count, spawn, start_worker) as pool:
        try:
            show(0)
            with ctrl_c_held_back():
                futures = [pool.submit(function, job) for job in jobs]
            waiting = set(futures)
            while waiting:  # in short waits, because on Windows Ctrl-C cannot interrupt one
                ended, waiting = wait(waiting, 0.1, FIRST_EXCEPTION)
                for future in ended:
                    future.result()  # so that one job's error stops the others at once
                show(len(jobs) - len(waiting))
        except BaseException as error:
            for worker in set(multiprocessing.active_children()).difference(others):
                worker.terminate()
            if isinstance(error, BrokenProcessPool):
                raise UserError("a worker died, perhaps out of memory. Try --jobs 1.") from None
            raise
    return [future.result() for future in futures]
