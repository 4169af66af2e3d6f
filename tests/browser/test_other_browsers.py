"""The app and the static site both play in Firefox and in WebKit."""

import pytest

from tests.browser.other_browsers import firefox, webkit
from tests.browser.readings import ENDLESS, assert_loss_is_that_of, run_of, shown

pytestmark = pytest.mark.slow

ETA = "Learning rate η"
LINK = f"?data=circle&eta=0.03&speed=10&{ENDLESS}"


@pytest.fixture(params=[firefox, webkit])
def tab(request, tmp_path):
    with request.param(tmp_path) as opened:
        yield opened


@pytest.fixture(params=["server", "site"])
def url(request):
    return request.getfixturevalue(request.param).url


def test_a_link_plays_takes_a_typed_number_and_outlasts_a_reload(tab, url, tmp_path):
    tab.open(f"{url}/{LINK}")
    assert tab.epoch == 0
    assert_loss_is_that_of(tab, LINK)
    paused = tab.play_until(5)
    assert_loss_is_that_of(tab, LINK)

    tab.enter(ETA, 0.01)
    change = f"{paused}:eta:0.01"
    tab.wait_until(lambda: tab.keys.get("changes") == change, "the change in the address")
    changed = f"{LINK}&changes={change}"
    last = tab.play_until(paused + 5)
    assert_loss_is_that_of(tab, changed)
    assert tab.loss != shown(run_of(LINK).metrics(last).loss)
    assert tab.alerts() == []

    tab.reload()
    assert tab.epoch == last
    assert_loss_is_that_of(tab, changed)
    tab.wait_until(lambda: tab.field(ETA).get_property("value") == "0.01", "η in its field")
    tab.play_until(last + 5)
    assert_loss_is_that_of(tab, changed)
    tab.save_screenshot(tmp_path / "screen.png")
    assert tab.blank_figures() == []
    assert tab.alerts() == []
