"""The `backprop-playground` command."""

import runpy
import sys
from pathlib import Path

PACKAGE = Path(__file__).parents[2]


def main() -> None:
    """Serve the app, passing any options, such as --server.port, on to Streamlit.

    Streamlit reads the .streamlit/config.toml beside the script, so a wheel carries both.
    """
    folder = PACKAGE / "launch"
    script = (folder if folder.is_dir() else PACKAGE.parent) / "app.py"  # or else a checkout's
    sys.argv[1:1] = ["run", str(script)]
    runpy.run_module("streamlit", run_name="__main__")  # as `python -m streamlit` does
