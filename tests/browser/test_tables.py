"""A user's table, from the file or the clipboard to the player, and back after a reload."""

import pytest
from playwright.sync_api import expect

from playground.data.own import fingerprint
from playground.experiment.links import write_link
from playground.experiment.view import View
from playground.workspace.own_data import on_table
from tests.awkward import HTML, MARKDOWN, awkward_table

PETS = "Pets\nid;kg;coat;kind\n" + "".join(
    f"{100 + 7 * k};{2 + k % 2 * 9},{k};{'short' if k % 3 else 'long'};{('cat', 'dog')[k % 2]}\n"
    for k in range(20)
)
HOSTILE = ["<b>x</b>", "![a](b)", "%{y}", "=1+1", '"""', "<img src=b>"]


def open_dialog(tab):
    if not tab.page.get_by_role("button", name="Upload or paste a table").is_visible():
        tab.unfold("Your own data")
    tab.page.get_by_role("button", name="Upload or paste a table").click()
    dialog = tab.page.get_by_role("dialog")
    expect(dialog).to_contain_text("Or paste cells")
    return dialog


def upload(tab, text):
    file = {"name": "pets.csv", "mimeType": "text/csv", "buffer": text.encode()}
    tab.part("stFileUploaderDropzoneInput").first.set_input_files(file)


def paste(tab, text):
    box = tab.page.get_by_role("textbox", name="Or paste cells")
    box.fill(text)
    box.blur()


def use_table(tab):
    tab.settle()
    tab.button("Use this table").click()
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    tab.wait_for_link(data="table")
    tab.settle()


def test_an_upload_trains_and_after_a_reload_only_the_same_file_will_do(visit):
    tab = visit()
    dialog = open_dialog(tab)
    upload(tab, PETS + "900;?;long;cat\n")
    expect(dialog).to_contain_text("pets.csv: 21 rows, 4 columns, header on line 2.")
    expect(dialog).to_contain_text("Switched off: “id” (an id).")
    expect(dialog).to_contain_text("20 rows will be used, in 2 classes.")
    expect(dialog).to_contain_text("1 row left out: no value for “kg” (line 23).")
    use_table(tab)
    start = tab.loss
    epoch = tab.play_until(20)
    tab.wait_for_link(epoch=epoch, own=None)
    loss = tab.loss
    assert loss < start

    tab.page.reload()
    expect(tab.page.get_by_role("heading", name="Open your table again")).to_be_visible()
    paste(tab, PETS.replace("11,1;", "11,2;"))
    expect(tab.page.get_by_role("alert")).to_contain_text("not the table that the link was made")
    expect(tab.part("epoch")).to_have_count(0)
    upload(tab, PETS)
    expect(tab.part("epoch")).to_have_text(str(epoch))
    assert tab.loss == loss


@pytest.mark.slow
def test_pasted_cells_show_xors_trap_and_the_choices_can_be_changed_later(visit):
    tab = visit()
    dialog = open_dialog(tab)
    paste(tab, "a\tb\tout\n0\t0\t0\n0\t1\t1\n1\t0\t1\n1\t1\t0\n")
    tab.unfold("Which inputs tell most?")
    expect(dialog).to_contain_text("“a” and “b” tell little or nothing alone, but 1.00 bits")
    use_table(tab)
    assert tab.keys["loss"] == "cross-entropy"

    expect(open_dialog(tab)).to_contain_text("Pasted cells: 4 rows")
    dialog.get_by_text("Regression", exact=True).click()
    expect(dialog).to_contain_text("4 rows will be used.")
    use_table(tab)
    tab.wait_for_link(loss="squared")


@pytest.mark.slow
def test_a_refused_file_changes_nothing_and_a_doubt_can_be_settled(visit):
    tab = visit("?data=circle")
    dialog = open_dialog(tab)
    upload(tab, "x,y\n" + "1,2\n" * 20_001)
    expect(dialog).to_contain_text("The limit is 20,000 rows")
    expect(tab.button("Use this table")).to_have_count(0)
    assert tab.keys["data"] == "circle"

    paste(tab, "x;y\n1,250;3\n2,500;4\n")
    expect(dialog).to_contain_text("1,250 could be 1.25 or 1250")
    tab.settle()
    tab.choose("Decimal mark", "Point: 1,234.5")
    expect(dialog).not_to_contain_text("could be")
    expect(dialog.locator("td").filter(has_text="2500")).to_have_count(1)


@pytest.mark.slow
def test_a_long_table_offers_a_sample_and_a_reload_gets_the_same_rows(visit):
    tab = visit()
    dialog = open_dialog(tab)
    long = "x,y\n" + "".join(f"{k % 101},{k % 97}.5\n" for k in range(20_640))
    upload(tab, long)
    dialog.get_by_role("button", name="Take a random sample of 20,000 rows").click()
    expect(dialog).to_contain_text("a random sample of 20,000 of the 20,640 rows")
    expect(dialog).to_contain_text("640 rows left out: not in the random sample")
    use_table(tab)
    loss = tab.loss
    tab.page.reload()
    expect(tab.page.get_by_role("heading", name="Open your table again")).to_be_visible()
    upload(tab, long)
    expect(tab.part("epoch")).to_have_text("0")
    assert tab.loss == loss


@pytest.mark.slow
def test_na_can_be_kept_and_a_header_line_is_never_rounded(visit):
    tab = visit()
    dialog = open_dialog(tab)
    paste(tab, "x\tregion\n1.5\tEU\n2\tNA\n7\tAS\n4\tNA\n")
    expect(dialog).to_contain_text("2 rows left out: no value for “region”")
    tab.settle()
    tab.unfold("How it is read")
    tab.choose("Keep NA in", "region")
    expect(dialog).to_contain_text("4 rows will be used, in 3 classes.")
    tab.enter("Header line", "2.6")
    expect(dialog.get_by_role("alert")).to_contain_text("Header line must be a whole number")
    expect(dialog).to_contain_text("header on line 1")
    tab.enter("Header line", "0")
    expect(dialog).to_contain_text("no header")


def test_names_that_look_like_markup_stay_text_and_fetch_nothing(visit):
    tab, requested = visit(), []
    tab.page.on("request", lambda request: requested.append(request.url))
    dialog = open_dialog(tab)
    cells = ['"' + name.replace('"', '""') + '"' for name in HOSTILE]
    rows = [f"{k * k},same,{k % 4},{k % 5},{cells[k % 3]},{cells[k % 6]}" for k in range(12)]
    upload(tab, "\n".join([",".join(cells), *rows, "![a](b),same,1,1,=1+1,=1+1"]))
    expect(dialog).to_contain_text("Switched off: “![a](b)” (the same in every row)")
    expect(dialog.get_by_role("alert")).to_contain_text("![a](b)” would count as missing")
    expect(dialog).to_contain_text("no value for “<b>x</b>”")
    tab.unfold("Which inputs tell most?")
    expect(dialog).to_contain_text("“<img src=b>” has an entropy of 2.58 bits")
    expect(dialog.locator("b, img")).to_have_count(0)
    use_table(tab)
    expect(tab.part("surface")).to_contain_text("<b>x</b>")
    assert not [url for url in requested if url.endswith("/b")]


def test_inputs_can_be_chosen_on_a_table_that_came_in_the_link(visit):
    table = awkward_table()
    view = View(shared_table=fingerprint(table)).but(goal="inputs:1", controls="columns,transport")
    tab = visit(write_link(on_table(table), view))
    verdict = tab.page.locator("[data-part=verdict]")
    expect(verdict).to_have_text("Goal not met yet")
    for column, left in ((f"3. {MARKDOWN}", "1,2"), (f"1. {HTML}", "2")):
        tab.button(f"Remove {column}").click()
        tab.wait_for_link(columns=left)
        tab.settle()
    expect(verdict).to_have_text("Goal met")


@pytest.mark.slow
def test_taking_an_input_out_in_the_dialog_keeps_the_network(visit):
    tab = visit()
    open_dialog(tab)
    upload(tab, PETS)
    use_table(tab)
    tab.choose("Activation", "ReLU")
    tab.wait_for_link(activation="relu")
    before = tab.keys["table"]
    dialog = open_dialog(tab)
    expect(dialog).to_contain_text("Your network and settings are kept.")
    dialog.get_by_role("button", name="Remove coat").click()
    expect(dialog.get_by_role("button", name="Remove coat")).to_have_count(0)
    use_table(tab)
    tab.page.wait_for_function("before => !location.search.includes(before)", arg=before)
    assert tab.keys["activation"] == "relu"


@pytest.mark.slow
def test_numbers_that_could_mean_two_things_wait_for_their_decimal_mark(visit):
    tab = visit()
    dialog = open_dialog(tab)
    upload(tab, "price\tkind\n" + "".join(f"1,{234 + k}\t{'ab'[k % 2]}\n" for k in range(20)))
    expect(dialog).to_contain_text("1,234 could be 1234 or 1.234")
    expect(tab.button("Use this table")).to_be_disabled()
    tab.choose("Decimal mark", "Comma: 1.234,5")
    expect(tab.button("Use this table")).to_be_enabled()
