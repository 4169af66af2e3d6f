"""A number that is typed into a menu arrives as it was typed, whatever the menu held."""

from playwright.sync_api import expect

ETA = "Learning rate η"


def test_a_number_that_contains_the_present_one_is_taken_whole(visit):
    tab = visit("?eta=0.5&alpha=0.9&data=circle&batch=10")
    keyboard = tab.page.keyboard

    def enter(**expected):
        keyboard.press("Enter")
        tab.wait_for_link(**expected)
        tab.settle()

    for label, name, typed in [
        ("Batch size", "batch", "100"),
        ("Batch size", "batch", "10"),  # the menu still has the focus
        (ETA, "eta", "0.55"),
        ("Momentum α", "alpha", "0.99"),
    ]:
        tab.menu(label).click()
        keyboard.type(typed)
        enter(**{name: typed})

    tab.menu(ETA).click()
    keyboard.insert_text("0.055")  # pasted
    enter(eta=0.055)

    keyboard.press("End")
    keyboard.type("1")
    keyboard.press("ArrowLeft")
    keyboard.type("23")
    expect(tab.menu(ETA)).to_have_value("0.055231")
    enter(eta=0.055231)
