"""Heavy work, done in a process of its own.

Python runs one thread at a time, so a thread that reads a large table makes every other visitor
wait. A process does not, and unlike a thread it can be ended at any moment.
"""

import os
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from subprocess import PIPE, Popen
from threading import Lock, Timer
from typing import Generic, TypeVar, cast

from playground.errors import BadInputError

T = TypeVar("T")

# Each thread watches one process. Jobs that train queue apart, so that they never hold up a table.
FILE_QUEUE, TRAINING_QUEUE = ThreadPoolExecutor(2), ThreadPoolExecutor(2)
DEADLINE_SECONDS = 300
ABANDONED_SECONDS = 3


class Job(Generic[T]):
    """Call `work`, which must be picklable, in a new process.

    Keep calling `wait`. A job that nobody waits for is cancelled: its tab has closed, its visitor
    has gone on to something else, or the server is stopping.
    """

    def __init__(self, work: Callable[[], T], queue: ThreadPoolExecutor = FILE_QUEUE) -> None:
        self.share = 0.0  # how much is done, if the work calls `report_progress`
        self.cancelled = False
        self._lock = Lock()
        self._process: Popen[bytes] | None = None
        self._abandonment = _after(ABANDONED_SECONDS, self.cancel)
        self._future = queue.submit(self._run, work)

    @property
    def is_queued(self) -> bool:
        return not (self._future.running() or self._future.done())

    def wait(self, seconds: float) -> bool:
        """Wait for up to this long. True once the job has finished or been cancelled."""
        self._abandonment.cancel()
        if self.cancelled or wait([self._future], seconds).done:
            return True
        self._abandonment = _after(ABANDONED_SECONDS, self.cancel)
        return False

    def result(self) -> T:
        """Return what the work returned, or raise what it raised."""
        return self._future.result()

    def cancel(self) -> None:
        """End the process. A job that has already finished keeps its result."""
        with self._lock:
            self.cancelled = self.cancelled or not self._future.done()
            self._future.cancel()
            if self._process:
                self._process.kill()

    def _run(self, work: Callable[[], T]) -> T:
        with self._lock:
            if self.cancelled:
                raise BadInputError("It was cancelled.")
            process = self._process = _start_worker()
        deadline = _after(DEADLINE_SECONDS, process.kill)
        try:
            outcome = self._talk_to(process, work)
        except (OSError, EOFError, pickle.UnpicklingError) as error:  # it was killed
            raise BadInputError(
                f"The server stopped this work: it took over {DEADLINE_SECONDS / 60:g} minutes, "
                "or needed too much memory."
            ) from error
        finally:
            deadline.cancel()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _talk_to(self, process: Popen[bytes], work: Callable[[], T]) -> T | Exception:
        """Send the work, and read reports of progress until its outcome arrives."""
        assert process.stdin
        assert process.stdout
        with process:
            with process.stdin:
                pickle.dump(work, process.stdin, pickle.HIGHEST_PROTOCOL)
            while True:
                kind, value = pickle.load(process.stdout)
                if kind == "outcome":
                    return cast(T | Exception, value)
                self.share = value


def report_progress(share: float) -> None:
    """Report the share of the work that is done. The work calls this in its own process."""
    tell_server("progress", share)


def tell_server(kind: str, value: object) -> None:
    pickle.dump((kind, value), sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
    sys.stdout.buffer.flush()


def _start_worker() -> Popen[bytes]:
    """Start worker.py. `multiprocessing` would import the main script first, and so Streamlit."""
    code = os.pathsep.join(map(os.path.abspath, sys.path))  # the same code as this process runs
    return Popen(
        [sys.executable, "-P", "-m", "playground.hosts.server.worker"],
        stdin=PIPE,
        stdout=PIPE,
        env=os.environ | {"PYTHONPATH": code, "OPENBLAS_NUM_THREADS": "1"},
    )


def _after(seconds: float, action: Callable[[], object]) -> Timer:
    timer = Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer
