"""Jobs in a process that exits or forks."""

import subprocess
import sys

import pytest

PRELUDE = """
import itertools, os, sys, threading, time
import plaudit, pyarrow as pa
table = pa.table({"id": [1, 2] * 500, "text": ["a fine view"] * 1000})
started = threading.Event()

def stream(batches):
    def each():
        for batch in batches:
            yield batch
            started.set()
    return pa.RecordBatchReader.from_batches(table.schema, each())
"""


def run_script(script):
    result = subprocess.run(
        [sys.executable, "-c", PRELUDE + script], capture_output=True, text=True, timeout=120
    )
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


@pytest.mark.parametrize(
    "call",
    [
        "plaudit.rank(stream(itertools.cycle(table.to_batches())), words='view')",
        "plaudit.rank(stream(iter(threading.Event().wait, 0)), words=started.set() or 'view')",
        "plaudit.score(table, words='view')",
        "plaudit.rank('reviews.csv', words='view')",
        "lexicon.score('a view ' * 10_000)",
    ],
)
def test_python_exits_while_a_daemon_thread_is_in_a_job(call):
    script = f"""
lexicon = plaudit.Lexicon(words="view")
def work():
    while True:
        {call}
        started.set()

class SlowToGo:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)

sys.modules["slow"] = SlowToGo()
threading.Thread(target=work, daemon=True).start()
started.wait()
time.sleep(0.1)
print("done")
"""
    assert run_script(script) == "done\n"


def test_a_job_still_runs_in_an_exit_handler():
    script = """
import atexit
atexit._run_exitfuncs()
print(plaudit.rank(table, words="view")["hits"].to_pylist())
"""
    assert run_script(script) == "[500, 500]\n"


@pytest.mark.parametrize("ending", ["go_on.set(); builder.join()", "os._exit(0)"])
def test_a_child_forked_during_a_build_does_not_keep_the_lock(ending):
    script = f"""
import fcntl, signal, warnings
warnings.simplefilter("ignore", DeprecationWarning)
go_on = threading.Event()
def batches():
    yield from table.to_batches()
    go_on.wait()

builder = threading.Thread(target=plaudit.Index.build, args=("index", stream(batches())))
builder.start()
started.wait()
parent = os.getpid()
if os.fork() == 0:
    while os.getppid() == parent:
        time.sleep(0.01)
    # A child is orphaned a moment before its parent's files close. A kept lock ends in the alarm.
    signal.alarm(30)
    folder = os.open("index", os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    os.close(folder)
    print(plaudit.Index.build("index", table).reviews, flush=True)
    os._exit(0)
{ending}
"""
    assert run_script(script) == "1000\n"
