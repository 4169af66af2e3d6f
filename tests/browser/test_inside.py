"""Inside the run, as a learner uses it."""

import re

from playwright.sync_api import expect


def click_tab(tab, name):
    tab.page.get_by_role("radio", name=name, exact=True).click()


def wait_for_figure(tab, epoch):
    expect(tab.page.get_by_text(f"Showing epoch {epoch:,}.")).to_be_visible()
    tab.settle()


def first_against_last(tab):
    """The median ratio. The latest one, beside it, must be the one that the curves end on."""
    said = tab.page.get_by_text("Hidden layer 1's gradient is").text_content()
    ratio = float(re.search(r"is (\S+) times", said)[1])
    tab.page.wait_for_function(
        """ratio => {
            const all = document.querySelector('.st-key-inside-gradients .js-plotly-plot')?.data;
            const curves = all?.filter(curve => curve.hovertemplate);  // the bold ones
            const drawn = curves?.length === 5 && curves[0].y.at(-1) / curves[4].y.at(-1);
            return Math.abs(drawn / ratio - 1) < 0.01;
        }""",
        arg=ratio,
    )
    return float(re.search(r"median so far is (\S+)\.$", said)[1])


def test_gradients_vanish_on_a_plateau_with_logistic_units_and_not_with_tanh(visit):
    tab = visit("?data=spirals&hidden=8,8,8,8&epochs=100&decay=none")
    click_tab(tab, "Gradients")
    ratios, losses = {}, {}
    for activation in ("Sigmoid", "Tanh"):
        tab.choose("Activation", activation)
        tab.wait_for_link(activation=activation.lower())
        wait_for_figure(tab, 0)
        wait_for_figure(tab, tab.play_to_end())
        ratios[activation], losses[activation] = first_against_last(tab), tab.loss
    assert 0.68 < losses["Sigmoid"] < 0.71  # still guessing, which costs ln 2
    assert losses["Tanh"] < 0.65
    assert ratios["Sigmoid"] < 0.1
    assert ratios["Tanh"] > 0.3


def test_a_tab_follows_the_player_outlasts_a_change_of_page_and_closes(visit):
    tab = visit("?data=line")
    figure = tab.page.locator(".st-key-inside-landscape")
    click_tab(tab, "Loss landscape")
    wait_for_figure(tab, 0)
    wait_for_figure(tab, tab.play_until(20))
    tab.seek(12)
    wait_for_figure(tab, 12)

    tab.button("Show it unscaled").first.click()
    tab.wait_for_link(scale="none", epoch=12)
    tab.go_to("Compare")
    tab.go_to("Playground")
    wait_for_figure(tab, 12)
    expect(figure).to_contain_text("least squares")

    click_tab(tab, "Loss landscape")
    expect(figure).to_have_count(0)


def test_an_opened_tab_scrolls_into_view(visit):
    tab = visit("?epoch=20")
    tab.page.get_by_text("Gradients", exact=True).click()
    expect(tab.page.locator(".st-key-inside-gradients")).to_be_in_viewport(ratio=0.9)
