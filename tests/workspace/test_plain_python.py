"""The workspace and the player's Python need no interface library, and no threads' clock."""

import subprocess
import sys
from pathlib import Path

SCRIPT = """
import sys, time
sys.modules.update(dict.fromkeys(["streamlit", "starlette", "plotly", "pandas"]))  # unimportable
del time.thread_time
from tests.workspace.whole_visit import visit
visit()
print("done")
"""


def test_a_whole_visit_runs_without_streamlit_starlette_plotly_or_pandas():
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=root, text=True) == "done\n"
