"""What the Share dialog offers for tables, long links and bad pastes."""

import json

import pytest
from streamlit.testing.v1 import AppTest

from playground.experiment.links import comparison_in, read_link
from playground.hosts.server.visit import Visit
from playground.workspace.own_data import open_table
from tests.awkward import awkward_table


def page():
    from playground.ui.share.menu import share_menu  # noqa: PLC0415 (AppTest runs this on its own)

    share_menu()


def opened(visit, tab, on=""):
    app = AppTest.from_function(page, default_timeout=60)
    for name, value in {"visit": visit, "page": on, "share-dialog": "share"}.items():
        app.session_state[name] = value
    app.session_state["share-tab"] = tab
    assert not app.run().exception
    return app


def copy_fields(app):
    return [each for each in app.get("bidi_component") if each.proto.component_name == "copy_field"]


def link_in(app):
    return json.loads(copy_fields(app)[0].proto.json)["text"]


def test_a_table_goes_into_the_link_by_a_switch_and_stays_out_of_the_address_bar():
    visit = Visit("")
    open_table(visit.workspace, awkward_table())
    app = opened(visit, "This moment")
    assert "own=" not in link_in(app)
    app.toggle[0].set_value(True).run()
    assert read_link(link_in(app)).experiment.own == awkward_table()
    assert "own=" not in visit.workspace.link()


def test_the_comparison_is_shared_from_the_compare_page_alone():
    visit = Visit("?compare=abc")
    links = [link_in(opened(visit, "This moment", on)) for on in ("compare", "step")]
    assert [(link.partition("?")[0], comparison_in(link)) for link in links] == [
        ("/compare", "abc"),
        ("/step", ""),
    ]


def test_a_long_link_says_why_it_has_no_qr_code():
    app = opened(Visit("?note=" + "x" * 900), "This moment")
    assert "past 1 kB" in app.caption[0].value


def test_a_hand_in_too_long_for_a_link_is_a_file_and_a_missed_goal_is_named():
    app = opened(Visit("?hidden=32,32&goal=units:4,layers:2"), "Hand in")
    assert app.warning[0].value.endswith("It needs at most 4 hidden units.")
    assert "Send the saved experiment instead" in app.info[0].value
    assert (len(copy_fields(app)), len(app.get("download_button"))) == (0, 1)


def test_a_bad_paste_leaves_the_experiment_as_it_was():
    visit = Visit("?data=sine")
    app = opened(visit, "Open a link")
    app.text_input[0].set_value("?data=moons&eta=99")
    app.session_state["share-tab"] = "Open a link"
    app.button[-1].click().run()
    assert "eta must be" in app.error[0].value
    assert visit.workspace.settings.data == "sine"


def with_limit_typed(label, text):
    app = opened(Visit("?goal=accuracy:95,units:4,epochs:100"), "For students")
    next(field for field in app.text_input if field.label == label).set_value(text)
    app.session_state["share-tab"] = "For students"
    return app.run()


def test_a_goals_limit_is_taken_as_typed():
    assert "epochs:1000" in link_in(with_limit_typed("At most … epochs", "1,000"))


@pytest.mark.parametrize(
    ("label", "text", "allowed"),
    [
        ("At most … hidden units", "2.5", "a whole number from 0 to 256"),
        ("Accuracy of at least …%", "101", "a number from 0 to 100"),
    ],
)
def test_a_bad_limit_is_refused_by_label_and_range_and_gives_no_link(label, text, allowed):
    app = with_limit_typed(label, text)
    assert f"“{label}” must be {allowed}" in app.error[0].value.replace("\\", "")
    assert not copy_fields(app)
