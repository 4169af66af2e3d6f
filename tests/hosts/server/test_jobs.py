"""Work that is done in a process of its own."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest

from playground.data.tables.reader import read
from playground.data.tables.reading import Reading
from playground.errors import BadInputError
from playground.hosts.server import jobs
from playground.hosts.server.jobs import Job, report_progress

ENDLESS = partial(time.sleep, 3600)


def finished(job):
    while not job.wait(0.1):
        pass
    return job.result()


@pytest.fixture
def queue():
    with ThreadPoolExecutor(1) as one_at_a_time:
        yield one_at_a_time


def started(work, queue):
    """The job, and its process."""
    before = set(psutil.Process().children())
    job = Job(work, queue)
    while not (new := set(psutil.Process().children()) - before):
        job.wait(0.01)
    return job, new.pop()


def test_a_table_is_read_with_reports_of_progress():
    job = Job(partial(read, b"a,b\n1,2\n3,4\n", Reading(), report_progress))
    assert finished(job).frame.to_dict("list") == {"a": [1, 3], "b": [2, 4]}
    assert job.share > 0.5


def test_a_refusal_arrives_with_its_own_words():
    with pytest.raises(BadInputError) as refusal:
        finished(Job(partial(read, b"", Reading(encoding="ascii"))))
    assert str(refusal.value) == "There is no table here: it is empty."


def test_cancelling_ends_the_process_and_lets_the_next_job_start(queue):
    first, process = started(ENDLESS, queue)
    second = Job(os.getpid, queue)
    assert not second.wait(0.1)
    assert second.is_queued
    first.cancel()
    assert finished(second) not in (os.getpid(), process.pid)
    assert not process.is_running()


def test_a_job_that_nobody_waits_for_is_ended(queue, monkeypatch):
    job, process = started(ENDLESS, queue)
    monkeypatch.setattr(jobs, "ABANDONED_SECONDS", 0.01)
    job.wait(0)
    queue.shutdown()
    assert job.cancelled
    assert not process.is_running()


def test_a_job_past_its_deadline_is_stopped_and_says_so(monkeypatch):
    monkeypatch.setattr(jobs, "DEADLINE_SECONDS", 0.1)
    with pytest.raises(BadInputError, match="The server stopped this work"):
        finished(Job(ENDLESS))
