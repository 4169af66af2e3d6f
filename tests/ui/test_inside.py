"""Every tab of Inside the run draws, or says why not, for every kind of run."""

import json
from unittest.mock import patch

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from playground import Experiment, Run, Settings
from playground.data.dataset import Column, Dataset
from playground.experiment.view import View
from playground.hosts.server.visit import Visit
from playground.ui.inside.tabs import TABS


def page():
    from playground.ui.inside.tabs import inside_tabs  # noqa: PLC0415 (AppTest runs this on its own)

    inside_tabs()


def opened(visit, tab):
    app = AppTest.from_function(page, default_timeout=60)
    app.session_state.visit = visit
    app.session_state.inside = tab
    assert not app.run().exception
    return app


def words(app):
    return " ".join(each.value for each in (*app.markdown, *app.caption, *app.info))


def test_nothing_is_worked_out_until_a_tab_is_opened():
    visit = Visit("?data=xor&epoch=50")
    with patch.object(Run, "seek") as seek:
        app = opened(visit, None)
    assert not seek.called
    assert not visit.follows_epoch
    assert not app.get("plotly_chart")
    assert "Showing epoch 50" in words(opened(visit, "Mistakes"))
    assert visit.follows_epoch


@pytest.mark.parametrize(
    ("link", "without"),
    [
        ("data=xor&init=zeros&epoch=5", ()),
        ("data=mazur&epoch=3", ()),
        ("data=sine&hidden=3,1&epoch=1", ()),
        ("data=line&eta=10&epoch=100", ("Hidden space",)),  # it diverges on the way
        ("data=and&hidden=none&output=step&epoch=9", ("Gradients", "Hidden space")),
        ("data=xor&activation=step", ("Gradients",)),
    ],
)
def test_each_tab_draws_or_says_why_it_cannot(link, without):
    visit = Visit(f"?{link}")
    assert visit.workspace.bad_link is None
    for tab in TABS:
        app = opened(visit, tab)
        assert bool(app.info) == (tab in without) != bool(app.get("plotly_chart"))


def test_a_slice_says_so_and_never_has_one_weight_on_both_axes():
    app = opened(Visit("?data=xor&epoch=20"), "Loss landscape")
    assert "**slice** of a landscape over 17 weights" in words(app)
    app.radio[0].set_value("Two weights").run().selectbox[0].set_value(1).run()
    layout = json.loads(app.get("plotly_chart")[0].proto.spec)["layout"]
    assert [layout[axis]["title"]["text"] for axis in ("xaxis", "yaxis")] == [
        "w1.1.2: x₂ → layer 1, unit 1",
        "w1.1.1: x₁ → layer 1, unit 1",
    ]


def test_a_large_table_is_sampled_openly_and_its_names_stay_text():
    random = np.random.default_rng(0)
    columns = tuple(Column(f"<b>列{n}") for n in range(64))
    classes = tuple(f"<b>{k}" for k in range(12))
    inputs, labels = random.normal(size=(5000, 64)), random.integers(12, size=(5000, 1))
    dataset = Dataset(inputs, labels.astype(float), columns, classes=classes)
    settings = Settings(data="table", hidden=(4,), output="softmax", train_share=0.8)
    visit = Visit("")
    visit.workspace.open(Experiment(settings, own=dataset), View())
    for tab in TABS:
        app = opened(visit, tab)
        figures = [json.loads(chart.proto.spec) for chart in app.get("plotly_chart")]
        assert "<b>" not in str(figures)
        assert ("&lt;b&gt;" in str(figures)) == (tab != "Gradients")
        assert ("of the 4,000 training examples" in words(app)) == (tab != "Mistakes")
