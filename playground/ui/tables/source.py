"""Where a table comes from, and what is kept of it while this tab is open."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import streamlit as st

from playground.data.dataset import Dataset
from playground.data.tables.origin import Choices, read_origin
from playground.data.tables.reader import Table, read
from playground.data.tables.reading import Reading
from playground.data.tables.reopening import reopen
from playground.data.tables.workbook import is_workbook
from playground.hosts.server.jobs import report_progress
from playground.ui.widgets.progress import forget_job, job_result
from playground.ui.widgets.uploads import uploader

T = TypeVar("T")

JOB = "table-job"
SMALL_BYTES = 20_000  # read in a few hundredths of a second, sooner than a job could start


@dataclass
class Draft:
    """The last table given, and what the user has settled. Only this tab's state holds it."""

    source: bytes | str  # a file, or pasted text
    name: str
    number: int  # in widgets' keys, so that each table starts from its own guesses
    reading: Reading = field(default_factory=Reading)
    choices: Choices | None = None
    last_read: Table | None = None

    def table(self) -> Table:
        """Return the table, reading it again only if the reading has changed.

        Other columns need other choices.
        """
        before = self.last_read
        if before and before.asked == self.reading:
            return before
        self.last_read = self._run(partial(read, self.source, self.reading), self.reading)
        if before and before.names != self.last_read.names:
            self.choices = None
        return self.last_read

    def reopen(self, origin: str, fingerprint: str) -> Dataset:
        """Read the table as a link says, and take on that reading and its choices."""
        table, dataset = self._run(partial(reopen, self.source, origin, fingerprint), origin)
        self.reading, self.choices, self.last_read = table.asked, read_origin(origin)[1], table
        return dataset

    def _run(self, work: Callable[..., T], request: object) -> T:
        """Call `work` here if the table is small, or else in a job that reports its progress."""
        # A small workbook can stand for millions of cells.
        is_packed = isinstance(self.source, bytes) and is_workbook(self.source)
        if len(self.source) <= SMALL_BYTES and not is_packed:
            return work()
        work, label = partial(work, report_progress), "Reading the table"
        return job_result(JOB, (self.number, request), work, label, self._cancel, in_dialog=True)

    def _cancel(self) -> None:
        """Go back to the last reading that was finished, or else to having no table."""
        if self.last_read:
            self.reading = self.last_read.asked
        else:
            del st.session_state.table_draft


def table_source() -> Draft | None:
    """Show an upload and a box to paste in. The one that was used last counts."""
    upload, paste = st.columns(2)
    with upload:
        uploader(
            "Upload a file: CSV, TSV, text, xlsx, xls, ods or ARFF",
            "table-file",
            _take,
            max_upload_size=5,
            help="The server keeps the file in memory for this visit, and never stores it.",
        )
    paste.text_area(
        "Or paste cells",
        key="table-cells",
        on_change=_take_cells,
        height=68,
        placeholder="Paste, then click outside this box",
        help="Copy the cells in a spreadsheet, with their header if they have one.",
    )
    draft: Draft | None = st.session_state.get("table_draft")
    return draft


def _take_cells() -> None:
    if cells := st.session_state["table-cells"]:
        _take("Pasted cells", cells)


def _take(name: str, source: bytes | str) -> None:
    forget_job(JOB)
    st.session_state.tables_given = number = st.session_state.get("tables_given", -1) + 1
    st.session_state.table_draft = Draft(source, name, number)
