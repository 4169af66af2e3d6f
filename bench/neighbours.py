"""Heavy jobs at the limits, each done in Chromium as a person would do it.

Each function gets a tab ready, and returns a step that does the job once and waits for its end.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from bench.harness import ENDLESS
from playground import Run
from playground.data.dataset import Column, Dataset
from playground.data.own import MAX_INPUTS, MAX_ROWS
from playground.experiment.formats.saved import write_saved
from playground.experiment.view import View
from playground.workspace.own_data import on_table
from tests.browser.driver import Tab
from tests.browser.test_tables import open_dialog

Step = Callable[[], None]
Neighbour = Callable[[Tab, Path], Step]  # the path is a folder for its files


def reading(rows: int, columns: int, tab: Tab, folder: Path) -> Step:
    """Read a table of nearly 5 MB, and rank its inputs."""
    cells = np.random.default_rng(0).integers(100, size=(rows, columns)) / 10
    header = ",".join(f"c{index}" for index in range(columns))
    np.savetxt(folder / "table.csv", cells, "%g", ",", header=header, comments="")
    dialog, turns = open_dialog(tab.open()), []

    def step() -> None:
        turns.append(name := f"table-{len(turns)}.csv")
        file = {"name": name, "mimeType": "text/csv", "buffer": (folder / "table.csv").read_bytes()}
        dialog.locator("input[type=file]").set_input_files(file)
        dialog.get_by_text(f"{name}: {rows:,} rows").wait_for()
        tab.settle()
        if len(turns) == 1:
            dialog.get_by_text("Which inputs tell most?").click()
        dialog.get_by_text("has an entropy of").wait_for()

    return step


def opening(tab: Tab, folder: Path) -> Step:
    """Open the largest table's saved experiment, with every number at its longest."""
    numbers = np.random.default_rng(0).normal(size=(MAX_ROWS, MAX_INPUTS + 12)) * 1e-30
    columns = tuple(Column(f"x{index}") for index in range(MAX_INPUTS))
    targets = tuple(f"y{index}" for index in range(12))
    table = Dataset(numbers[:, :MAX_INPUTS], numbers[:, MAX_INPUTS:], columns, targets)
    (folder / "experiment.json").write_bytes(write_saved(Run(on_table(table)), View()))
    tab.open()

    def step() -> None:
        tab.button("Save").click()
        tab.page.locator("input[type=file]").set_input_files(folder / "experiment.json")
        tab.page.get_by_text("Reading the file").wait_for()
        tab.page.get_by_text("Reading the file").wait_for(state="hidden")
        tab.wait_for_link(data="table")
        tab.settle()

    return step


def saving(tab: Tab, folder: Path) -> Step:
    """Save that experiment, and its predictions."""
    opening(tab, folder)()
    tab.button("Save").click()

    def step() -> None:
        _download(tab, "Experiment, to open again", "Download experiment.json")
        _download(tab, "Predictions", "Download predictions.csv")

    return step


def replaying(tab: Tab, _folder: Path) -> Step:
    """Make a replay of nearly the most numbers that one may hold."""
    tab.open(f"?data=xor&hidden=12,11&{ENDLESS}")

    def step() -> None:
        tab.button("Save").click()
        _download(tab, "Make a replay of this run", "Download the replay")
        tab.page.keyboard.press("Escape")
        tab.part("stPopoverBody").wait_for(state="hidden")
        tab.settle()

    return step


def _download(tab: Tab, make: str, take: str) -> None:
    tab.page.get_by_role("button", name=make).click()
    with tab.page.expect_download() as started:
        tab.page.get_by_role("button", name=take).click()
    started.value.path()  # waits for the last byte
    started.value.delete()
