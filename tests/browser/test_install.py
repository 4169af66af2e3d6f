"""The wheel, installed away from the checkout, serves the same app with the same defaults."""

import os
import subprocess
import sys

import pytest

from tests.browser.driver import ROOT, Server
from tests.browser.readings import assert_loss_is_that_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder with the wheel installed in it. The dependencies are this environment's."""
    folder = tmp_path_factory.mktemp("installed")
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "wheel", *offline, "--wheel-dir", folder, ROOT], check=True)
    (wheel,) = folder.glob("backprop_playground-*.whl")
    subprocess.run([*pip, "install", *offline, "--target", folder / "site", wheel], check=True)
    return folder / "site"


def test_the_wheel_holds_every_file_of_the_package(site):
    def files(root):
        paths = (path for path in (root / "playground").rglob("[!.]*") if path.is_file())
        return {path.relative_to(root) for path in paths if path.suffix != ".pyc"}

    assert files(ROOT) <= files(site)


def test_the_command_serves_the_app_with_the_checkouts_defaults(site, visit, tmp_path):
    command = [site / "bin" / "backprop-playground"]
    env = {**os.environ, "PYTHONPATH": str(site)}
    with Server(tmp_path / "log", command=command, cwd=tmp_path, env=env) as installed:
        tab = visit("?data=sine", on=installed)  # usage statistics would go to another host
        tab.play_until(5)
        assert_loss_is_that_of(tab, "?data=sine")
        assert tab.button("Deploy").count() == 0
        tab.button("Save").click()
        tab.button("Make a replay of this run").click()  # in a process of its own
        tab.page.get_by_role("button", name="Download the replay").wait_for()
        assert tab.close() == []
    # Bound to every interface, Streamlit would name a local and a network address instead.
    assert f"URL: {installed.url}" in installed.output
    assert "Network URL" not in installed.output
