"""Hand-ins made on the site, whose Python rounds differently, are marked fairly in the app."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_sharing import turn_to, write

pytestmark = pytest.mark.slow

EXERCISE = "?data=circle&tolerance=0&patience=0&goal=units:6"


def test_honest_chaotic_hand_ins_are_not_called_edited_and_an_edited_stable_one_is(visit, site):
    student, links = visit(EXERCISE, on=site), {}
    for eta in (0.03, 0.3, 1):
        student.open(f"{EXERCISE}&eta={eta}&epoch=100")
        student.wait_for_epoch(100)
        student.button("Hand in").click()
        expect(student.field("The link")).to_have_value(re.compile("weights=100:"))
        links[eta] = student.field("The link").input_value()
    edited = links[0.03].replace("&eta=0.03", "&eta=0.031")

    teacher = visit("compare", wait=False)
    turn_to(teacher, "Class")
    write(teacher, "Your link", f"{site.url}/{EXERCISE}")
    teacher.settle()
    write(teacher, "Hand-ins", "\n".join([*links.values(), edited]))
    teacher.settle()
    teacher.button("Mark").click()
    chaotic = r"met, but unconfirmed.*cannot tell: chaotic run; 4 of 4 retrainings meet the goal"
    rows = r"^Line 1\s*yes", chaotic, chaotic, "no: not reproduced"
    expect(teacher.page.locator("tbody tr")).to_have_text([re.compile(r, re.S) for r in rows])
    expect(teacher.page.get_by_text("This is no sign of cheating")).to_be_visible()
