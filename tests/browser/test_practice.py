"""Practice on a phone, worked from nothing but the numbers on screen."""

import re
from math import exp

import pytest
from playwright.sync_api import expect

ABOVE_THE_KEYBOARD = {"width": 390, "height": 664 - 280}
IN_VIEW = ("practice-question", "practice-given", "practice-feedback")


def given(tab):
    """Read the numbers above the box, by their symbols without subscripts."""
    text = "; ".join(tab.part("practice-given").locator("> span").all_text_contents())
    found = re.findall(r"(net|out|[xwθδŷyη])[jk\d]* = (−?[\d.]+(?:e−\d+)?)(?=[,;]|$)", text)
    numbers = {}
    for symbol, number in found:
        numbers.setdefault(symbol, []).append(float(number.replace("−", "-")))
    return numbers


def by_hand(question, n):
    """Work out a result of a sigmoid network with squared error, as a textbook says to."""
    inputs = n.get("x") or n.get("out") or [1]
    if "net input" in question:
        return sum(w * x for w, x in zip(n["w"], inputs, strict=True)) + n["θ"][0]
    if "Find the output" in question:
        return 1 / (1 + exp(-n["net"][0]))
    if "error" in question:
        return (n["y"][0] - n["ŷ"][0]) ** 2 / 2
    if "new" in question:
        return (n.get("w") or n["θ"])[0] + n["η"][0] * n["δ"][0] * inputs[0]
    if "y" in n:
        return (n["y"][0] - n["ŷ"][0]) * n["ŷ"][0] * (1 - n["ŷ"][0])
    return n["out"][0] * (1 - n["out"][0]) * n["δ"][0] * n["w"][0]


@pytest.mark.slow
@pytest.mark.both_hosts
def test_a_whole_update_is_finished_with_a_number_pad_and_all_stays_above_it(visit):
    tab = visit("step?data=practice", wait=False, viewport=ABOVE_THE_KEYBOARD)
    tab.part("walk").get_by_text("Practice", exact=True).click()
    tab.button("The network on screen").click()
    box = tab.page.get_by_role("textbox", name="Your answer", exact=True)
    question = tab.part("practice-question")
    for number in range(1, 20):
        expect(question).to_contain_text(f"{number} of 19")
        expect(box).to_be_focused()
        if number == 1:
            numbers = given(tab)
            box.fill(str(by_hand("net input", numbers) - numbers["θ"][0]))
            tab.button("Check").click()
            expect(tab.part("practice-feedback")).to_contain_text("bias")
        for each in (box, *map(tab.part, IN_VIEW)):
            expect(each).to_be_in_viewport(ratio=0.99)
        answer = by_hand(question.text_content(), given(tab))
        if answer < 0:
            tab.button("Minus").click()
        tab.page.keyboard.type(f"{abs(answer):.4f}")
        tab.button("Check").click()
    expect(tab.part("practice-end")).to_contain_text("18 of 19 right first time")
    tab.button("New problem").click()
    expect(question).to_contain_text("1 of 19")
    tab.button("Leave practice").click()
    expect(tab.part("formula")).to_be_visible()


@pytest.mark.slow
@pytest.mark.both_hosts
def test_results_come_back_after_leaving_and_after_starting_again(visit):
    tab = visit("step?data=practice&practice=1", wait=False, viewport={"width": 390, "height": 664})
    question = tab.part("practice-question")
    expect(question).to_contain_text("1 of 19")
    tab.field("Your answer").fill(str(by_hand("net input", given(tab))))
    tab.button("Check").click()
    expect(question).to_contain_text("2 of 19")
    tab.button("Leave practice").click()
    tab.part("walk").get_by_text("Practice", exact=True).click()
    expect(tab.page.locator(".practice-menu .primary")).to_have_text(["Carry on"])
    tab.button("Carry on").click()
    expect(question).to_contain_text("2 of 19")
    tab.field("Your answer").fill("0.12")
    tab.button("Start again").click()
    expect(question).to_contain_text("1 of 19")
    expect(tab.field("Your answer")).to_be_empty()
    undo = tab.part("walk").get_by_role("button", name="Undo")
    undo.click()
    expect(question).to_contain_text("2 of 19")
    expect(undo).to_be_hidden()


@pytest.mark.slow
@pytest.mark.both_hosts
def test_a_half_typed_answer_outlasts_a_reload_and_stays_with_its_question(visit):
    tab = visit("step?data=practice&practice=1", wait=False)
    question, box = tab.part("practice-question"), tab.field("Your answer")
    expect(question).to_contain_text("1 of 19")
    box.fill("0.2*1 + 0.4")
    tab.page.reload()
    expect(box).to_have_value("0.2*1 + 0.4")

    box.fill(str(by_hand("net input", given(tab))))
    tab.button("Check").click()
    expect(question).to_contain_text("2 of 19")
    expect(box).to_have_value("")
    box.fill("0.33")
    tab.open("step?data=xor&practice=1", wait=False)
    expect(question).to_contain_text("1 of ")
    expect(box).to_have_value("")
