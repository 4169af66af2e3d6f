"""The Step by step page, read as a visitor reads it."""

import re

from playwright.sync_api import expect


def step_tab(visit, link=""):
    tab = visit(link)
    tab.go_to("Step by step")
    expect(tab.part("working")).to_contain_text("Compute the output")
    return tab


def expect_answers(tab, *answers):
    expect(tab.part("working").locator(".answer")).to_have_text(list(answers))
    tab.settle()


def load_mazur(tab):
    tab.button("Mazur's example").click()
    expect_answers(tab, "0.3775", "0.593269992")


def test_mazurs_numbers_can_be_read_off_the_page(visit):
    tab = step_tab(visit)
    load_mazur(tab)
    expect(tab.page.get_by_text("Mazur leaves the biases fixed")).to_be_visible()
    for key, answers in (
        ("ArrowRight", ["1.10590597", "0.75136507"]),
        ("PageDown", ["0.298371109"]),
        ("PageDown", ["0.186815602", "−0.138498562"]),
        ("PageUp", ["0.298371109"]),
        ("PageDown", ["0.186815602", "−0.138498562"]),
        ("PageDown", ["0.241300709", re.compile("^−0.00877135")]),
        ("PageDown", [re.compile("^0.08216704")] * 2),  # the gradient and its estimate
        ("PageDown", [re.compile("^−0.04108352")]),
        ("PageDown", ["0.35891648", re.compile("^−0.0177"), "−0.017899662"]),
    ):
        tab.page.keyboard.press(key)
        expect_answers(tab, *answers)
    network = tab.page.locator(".st-key-step-network")
    for weight in ("0.149780716", "0.199561432", "0.249751144", "0.299502287", "0.561370121"):
        expect(network).to_contain_text(weight)
    expect(tab.part("working")).to_be_in_viewport(ratio=1)

    tab.choose("Weight", "bias θ")
    expect(tab.part("working")).to_contain_text("0.530750719")
    tab.button("6 Repeat").click()
    expect_answers(tab, "0.298371109", "0.280471447")


def test_the_playground_follows_the_walk_and_returning_loses_nothing(visit):
    tab = step_tab(visit, "?data=xor&batch=2&epoch=3")
    for place in ("3 · update 2", "4 · update 1", "4 · update 2"):
        tab.button("One update").click()
        expect(tab.page.get_by_text(f"From epoch {place} of 2")).to_be_visible()
    tab.wait_for_link(epoch=4)
    tab.look_away()
    tab.choose("Unit", "hidden unit 3")
    expect(tab.part("working")).to_contain_text("hidden unit 3")
    left = tab.part("working").text_content()

    tab.go_to("Playground")
    expect(tab.part("epoch")).to_have_text("4")
    tab.go_to("Step by step")
    expect(tab.part("working")).to_have_text(left)


def test_a_class_gets_answers_one_by_one_a_worksheet_and_a_probe(visit):
    tab = step_tab(visit)
    load_mazur(tab)
    tab.page.get_by_text("Hide the answers").click()
    expect_answers(tab, "?", "?")
    expect(tab.part("working")).not_to_contain_text("0.3775")
    tab.page.keyboard.press("ArrowRight")  # though the switch has the focus
    expect_answers(tab, "0.3775", "?")

    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Worksheet").click()
    assert "0.149780716" in download.value.path().read_text("utf-8")

    tab.page.get_by_text("Hide the answers", exact=True).click()
    tab.unfold("Probe an input")
    expect(tab.page.get_by_text("ŷ₁ = 0.75136507, ŷ₂ = 0.772928465")).to_be_visible()
    tab.enter("x₁", 1)
    expect(tab.part("stDataFrame")).to_contain_text("0.52")  # 0.15 × 1 + 0.2 × 0.1 + 0.35
