"""Jobs on several cores give the results of one, and no worker is ever left behind."""

import _thread
import math
import os
import signal
import subprocess
import sys
import threading
import time
import timeit
from functools import partial
from pathlib import Path

import pytest

from teaching._apps.cli.workers import cores, run_in_parallel
from teaching.errors import UserError

ROOT = Path(__file__).parents[3]
ENDLESS = """
import os, sys
from teaching._apps.cli.console import command, progress
from teaching._apps.cli.workers import run_in_parallel

def work(job):
    os.write(1, b"working\\n")
    for _ in range(10**9):
        pass

if __name__ == "__main__":
    sys.exit(command(lambda _: run_in_parallel(work, range(4), 2, progress))(None))
"""


def quiet(task, done):
    pass


@pytest.mark.parametrize("count", [1, 2])
def test_results_come_in_the_order_of_the_jobs(count):
    shown = []
    results = run_in_parallel(math.factorial, [5, 3, 4], count, lambda _, done: shown.append(done))
    assert results == [120, 6, 24] and shown == sorted(shown) and shown[0] == 0 < shown[-1]
    assert run_in_parallel(math.factorial, [], count, quiet) == []


def test_one_core_or_one_job_needs_no_other_process():
    assert run_in_parallel(lambda _: os.getpid(), "ab", 1, quiet) == [os.getpid()] * 2
    assert run_in_parallel(lambda _: os.getpid(), "a", 8, quiet) == [os.getpid()]


def test_a_failed_job_raises_its_own_error_and_a_dead_worker_a_plain_one():
    with pytest.raises(ValueError, match="negative"):
        run_in_parallel(math.factorial, [3, -1], 2, quiet)
    with pytest.raises(UserError, match="--jobs 1"):
        run_in_parallel(os._exit, [1, 1], 2, quiet)


def test_ctrl_c_does_not_wait_for_a_job_to_end(tmp_path):
    """Like Ctrl-C on Windows, `interrupt_main` is noticed only when the present wait is over."""

    def interrupt():
        while not (tmp_path / "begun").exists():
            time.sleep(0.02)
        _thread.interrupt_main()

    mark = f"open({str(tmp_path)!r} + '/%s', 'w')"
    jobs = [f"import time; {mark % 'begun'}; time.sleep(30); {mark % 'ended'}"] * 2
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            run_in_parallel(partial(timeit.timeit, number=1), jobs, 2, quiet)
    finally:
        signal.signal(signal.SIGINT, before)
    assert not (tmp_path / "ended").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot hold a signal back")
def test_ctrl_c_cannot_reach_a_worker_that_is_still_starting():
    blocked = partial(signal.pthread_sigmask, signal.SIG_BLOCK)
    assert all(signal.SIGINT in found for found in run_in_parallel(blocked, [[], []], 2, quiet))
    assert signal.SIGINT not in blocked([])


def test_only_the_cores_that_may_be_used_are_counted(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {3, 5}, raising=False)
    assert cores() == 2
    monkeypatch.delattr(os, "sched_getaffinity")
    monkeypatch.delattr(os, "process_cpu_count", raising=False)
    assert cores() == 64


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
@pytest.mark.slow
def test_workers_end_with_their_parent(name, tmp_path):
    (tmp_path / "endless.py").write_text(ENDLESS)
    with subprocess.Popen(
        [sys.executable, tmp_path / "endless.py"],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background, or under nohup, would pass on its own deafness.
        preexec_fn=lambda: name == "SIGKILL" or signal.signal(signal.Signals[name], signal.SIG_DFL),
    ) as parent:
        assert [parent.stdout.readline() for _ in range(2)] == [b"working\n"] * 2
        (os.killpg if name == "SIGINT" else os.kill)(parent.pid, signal.Signals[name])
        try:
            _, errors = parent.communicate(timeout=10)  # the pipes close with the last worker
        except subprocess.TimeoutExpired:
            os.killpg(parent.pid, signal.SIGKILL)
            raise
    if name != "SIGKILL":
        assert parent.returncode == 128 + signal.Signals[name]
        assert errors == b"Interrupted.\n" * (name == "SIGINT")
