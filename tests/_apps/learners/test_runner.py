"""The one way to run a learner's code."""

import inspect
import os
import signal
import socket
import sys
import time

import pytest

from teaching._apps.learners.blame import Crash, Result, Stuck
from teaching._apps.learners.runner import Runner
from tests._apps.learners.jobs import Relu

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")


@pytest.fixture
def start(tmp_path):
    runners = []

    def runner_of(source, limit=30, **settings):
        (tmp_path / "mïne.py").write_text(inspect.cleandoc(source), encoding="utf-8")
        runners.append(Runner(Relu([tmp_path / "mïne.py"]), 30, **settings))
        assert runners[-1].call("load") == Result([])
        runners[-1].limit = limit
        return runners[-1]

    yield runner_of
    for runner in runners:
        runner.close()


def test_an_answer_is_a_result_or_a_crash_and_the_process_lives_on(start, tmp_path):
    runner = start("""
        def relu(z):
            print("é" * 600)
            return 1 / z
        def sigmoid(z): return 0
    """)
    crash = runner.call("of", 0)
    assert isinstance(crash, Crash) and (crash.file, crash.line) == (tmp_path / "mïne.py", 3)
    assert runner.call("of", 2, 50) == Result(0.5) and runner.progress == ("calling", 0.5)
    assert runner.call("use").value[:2] == (["relu"], ["sigmoid"])
    assert runner.printed.startswith("é" * 600 + "\n") and len(runner.printed) < 1100
    assert runner.receive(0) is None


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "time.sleep(600)",
        pytest.param("sum(itertools.count())", marks=posix_only),
    ],
)
@pytest.mark.slow
def test_code_that_is_stuck_is_ended_at_its_line(start, loop):
    runner = start(f"import itertools, time\ndef relu(z):\n    {loop}\npass", limit=0.2)
    runner.call("be_impatient")
    stuck = runner.call("of", 1)
    assert isinstance(stuck, Stuck) and stuck.line == 3
    assert runner.call("of", 1) is stuck is runner.ended


def test_a_long_call_can_let_a_later_one_go_first(start):
    runner = start("def relu(z): return z")
    runner.send("until_wanted")
    assert [runner.call("of", 7), runner.wait()] == [Result(7), Result(None)]


@pytest.mark.slow
def test_a_slow_run_is_not_stuck_while_its_calls_return(start):
    source = """
        from time import process_time
        def relu(z):
            end = process_time() + 0.05
            while process_time() < end: pass
            return z
    """
    assert start(source, limit=0.3).call("of", 1, 12) == Result(1)


@posix_only
@pytest.mark.slow
def test_time_for_which_the_process_is_stopped_does_not_count(start):
    stops = "import os, signal\ndef relu(z): return os.kill(os.getpid(), signal.SIGSTOP) or z"
    runner = start(stops, limit=0.1)
    runner.call("be_impatient")
    runner.send("of", 1, limit=0.3)
    time.sleep(0.9)
    os.kill(runner.process.pid, signal.SIGCONT)
    assert runner.wait() == Result(1)


@pytest.mark.skipif(sys.platform != "linux", reason="macOS and Wine have no such limit")
def test_memory_is_capped(start):
    crash = start("def relu(z): return len(bytes(z))", memory=200 << 20).call("of", 300 << 20)
    assert "MemoryError" in crash.message and crash.line == 1


@pytest.mark.parametrize("ending", ["return 1", "os._exit(0)"])
def test_nothing_that_the_code_starts_outlives_it(start, ending):
    runner = start(f"""
        import os, subprocess, sys
        HOLD = "import socket, time; s = socket.create_connection(('127.0.0.1', %d)); "
        def relu(port):
            code = HOLD % port + "print(flush=True); time.sleep(60)"
            subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE).stdout.readline()
            {ending}
    """)
    with socket.create_server(("127.0.0.1", 0)) as server:
        runner.call("of", server.getsockname()[1])
        with server.accept()[0] as connection:
            runner.close()
            connection.settimeout(10)
            try:
                assert connection.recv(1) == b""
            except ConnectionResetError:  # how Windows closes the socket of a process that it ends
                assert sys.platform == "win32"
