"""A number that is typed into a menu arrives as it was typed, whatever the menu held."""

from playwright.sync_api import expect

ETA, ALPHA, BATCH = "Learning rate η", "Momentum α", "Batch size"


def enter(tab, typed, key="Enter", **expected):
    tab.page.keyboard.type(typed)
    tab.page.keyboard.press(key)
    tab.wait_for_link(**expected)
    tab.settle()


def test_a_number_that_contains_the_present_one_is_taken_whole(visit):
    tab = visit("?data=circle&eta=0.5&alpha=0.9&batch=10")
    keyboard = tab.page.keyboard
    tab.menu(BATCH).click()
    enter(tab, "100", batch=100)
    tab.menu(BATCH).click()  # it still has the focus
    enter(tab, "10", batch=10)
    enter(tab, "16", batch=16)  # Enter left it selected
    tab.menu(ALPHA).click()
    enter(tab, "0.99", alpha=0.99)
    tab.menu(ETA).click()
    enter(tab, "0.55", eta=0.55)
    tab.menu(ETA).click()
    keyboard.insert_text("0.055")  # pasted
    enter(tab, "", eta=0.055)

    tab.menu(ETA).click()
    keyboard.press("End")
    keyboard.type("1")
    keyboard.press("ArrowLeft")
    enter(tab, "23", eta=0.055231)


def test_a_menu_that_is_left_takes_its_number_unless_it_is_empty_or_escaped(visit):
    tab = visit("?data=circle&eta=1&alpha=0.9&batch=1")
    keyboard = tab.page.keyboard
    tab.menu(BATCH).select_text()  # as Tab does, it focuses the menu without opening it
    enter(tab, "16", "Tab", batch=16)
    expect(tab.menu(BATCH)).not_to_be_focused()
    tab.menu(BATCH).select_text()
    enter(tab, "20", "Tab", batch=20)  # one of its options
    tab.menu(ETA).select_text()
    keyboard.type("1.5")
    tab.part("status").click()
    tab.wait_for_link(eta=1.5)
    tab.settle()

    for keys in (["Backspace", "Enter"], ["Backspace", "Tab"], ["0", "Escape", "Tab"]):
        tab.menu(ALPHA).click()
        for key in keys:
            keyboard.press(key)
        expect(tab.menu(ALPHA)).to_have_value("0.9")
        tab.part("status").click()  # Tab went to a help button, whose tooltip covers the menus
    tab.menu(ETA).click()
    keyboard.type("0.0")
    tab.page.get_by_role("option", name="0.03", exact=True).click()
    tab.part("status").click()
    tab.wait_for_link(eta=0.03, alpha=0.9, batch=20)
