"""The table among a file's rows: its names and its body, without titles, notes or totals."""

import re
from random import Random
from typing import NamedTuple

from playground.data.own import MAX_NAME, MAX_ROWS
from playground.data.tables.cells import is_gap, is_word
from playground.data.tables.header import Shape, find_header, is_comment
from playground.data.tables.reading import Reading, Report, at_lines, counted
from playground.data.tables.rows import TOO_MANY_ROWS, Row, TooManyRowsError, tidy
from playground.errors import BadInputError

RULE = re.compile(r"[-=:+_]{3,}|")
SUMMARY = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|mean|average):?", re.IGNORECASE)
NOTE = "a title or note"
NOT_SAMPLED = "not in the random sample"


class Layout(NamedTuple):
    names: list[str]
    columns: list[tuple[str, ...]]
    lines: list[int]
    header: int  # its line; 0 if there is none
    has_row_labels: bool  # the first column has no name, and tells the rows apart


def lay_out(rows: list[Row], reading: Reading, aligned: bool, report: Report) -> Layout:
    header_line = reading.header
    if not rows:
        raise BadInputError("There is no table here: it is empty.")
    shape = Shape.of([row for row in rows if row.line > (header_line or 0)] or rows)
    if header_line is None:
        header = find_header(rows, shape)
    else:
        header = next((row for row in rows if row.line == header_line), None)
        if header_line and header is None:
            raise BadInputError(f"Line {header_line} is empty, so it cannot be the header.")
    names = _names(header, shape)
    width = max(shape.width, len(names))
    body = _body(rows, header, shape, report)
    body = _fitted(body, width, aligned, report)
    if not body:
        raise BadInputError("There are no rows of data. Check the header and the separator.")
    body = _within_limit(body, reading.sample_seed, report)

    columns = list(zip(*(row.cells for row in body), strict=True))
    unnamed = sum(map(any, columns[len(names) :]))
    could_label = _could_label_rows(columns[0])
    if header and unnamed == 1 and could_label:  # as R and pandas print a table
        names.insert(0, "")
        report.notes.append("The header is one name short, so the first column labels the rows.")
    elif header and unnamed:
        report.doubts.append(
            f"The header on line {header.line} has {counted(len(names), 'name')}, but the rows "
            f"have {len(names) + unnamed} cells. Check the separator and the header."
        )
    names += [""] * (width - len(names))
    has_row_labels = bool(header) and not names[0] and could_label
    if has_row_labels:
        names[0] = "row"
    kept = [index for index in range(width) if names[index] or any(columns[index])]
    if len(kept) < 2:
        raise BadInputError(
            "Only one column was found, and a table needs an input and a target. "
            "Check the separator."
        )
    return Layout(
        _distinct([names[index] for index in kept], report),
        [columns[index] for index in kept],
        [row.line for row in body],
        header.line if header else 0,
        has_row_labels,
    )


def declared_layout(names: list[str], body: list[Row], reading: Reading, report: Report) -> Layout:
    """Lay out a file that says itself what its names and its rows are."""
    if not body:
        raise BadInputError("There are no rows of data.")
    body = _within_limit(body, reading.sample_seed, report)
    columns = list(zip(*(row.cells for row in body), strict=True))
    names = _distinct([tidy(name) for name in names], report)
    return Layout(names, columns, [row.line for row in body], header=0, has_row_labels=False)


def _within_limit(body: list[Row], seed: int | None, report: Report) -> list[Row]:
    """Keep every row, or a random sample in the file's order if there are too many."""
    if len(body) <= MAX_ROWS:
        return body
    if seed is None:
        raise TooManyRowsError(TOO_MANY_ROWS)
    draw = Random(seed).random  # the one method whose numbers Python keeps in every release
    shuffled = sorted(body, key=lambda _: draw())
    report.skipped[NOT_SAMPLED] = sorted(row.line for row in shuffled[MAX_ROWS:])
    report.notes.append(
        f"This is a random sample of {MAX_ROWS:,} of the {len(body):,} rows, with seed {seed}."
    )
    return sorted(shuffled[:MAX_ROWS])


def _could_label_rows(cells: tuple[str, ...]) -> bool:
    return len(set(cells)) == len(cells) and all(cell.isdigit() or is_word(cell) for cell in cells)


def _names(header: Row | None, shape: Shape) -> list[str]:
    if header is None:
        return []
    first, *rest = header.cells
    if first == "#" and len(rest) == shape.width:
        return rest
    names = [re.sub(r"^# (?!of )", "", first), *rest]
    while len(names) > shape.width and not names[-1]:
        names.pop()
    return names


def _body(rows: list[Row], header: Row | None, shape: Shape, report: Report) -> list[Row]:
    body: list[Row] = []
    names = [cell.casefold() for cell in header.cells] if header else None
    for row in rows:
        if row is header:
            continue
        if header and row.line < header.line:
            report.skipped["above the header"].append(row.line)
        elif [cell.casefold() for cell in row.cells] == names and not shape.numbers(row):
            report.skipped["the header again"].append(row.line)
        elif all(cell in ("", "-") for cell in row.cells) and shape.numeric:
            report.skipped["only dashes"].append(row.line)
        elif _is_note(row, shape, is_first=not body):
            report.skipped[NOTE].append(row.line)
        else:
            body.append(row)
    while len(body) > 2 and _is_summary(body[-1], body[:-1]):
        report.skipped["a total or an average"].insert(0, body.pop().line)
    return body


def _is_note(row: Row, shape: Shape, *, is_first: bool) -> bool:
    if all(RULE.fullmatch(cell) for cell in row.cells):
        return True
    if is_comment(row) and (len(row.cells) != shape.width or shape.words(row)):
        return True
    if row.filled == 1 and shape.width > 1:
        alone = len(row.cells) == 1 or shape.filled > 2 or shape.words(row) > 0
        return alone and not shape.numbers(row) and not is_gap(max(row.cells))
    is_units = is_first and (shape.words(row) > 1 or row.filled < shape.filled)
    is_sentence = len(row.cells) != shape.width
    return (is_units or is_sentence) and shape.words(row) > 0 and not shape.numbers(row)


def _is_summary(row: Row, above: list[Row]) -> bool:
    """Tell whether a row is a total or an average.

    A class may be called "average" too, but then it is not only on the last row.
    """
    index, label = next((index, cell) for index, cell in enumerate(row.cells) if cell)
    return bool(SUMMARY.fullmatch(label)) and all(
        other.cells[index : index + 1] != [label] for other in above
    )


def _fitted(body: list[Row], width: int, aligned: bool, report: Report) -> list[Row]:
    """Bring rows to one width. Between spaces, nothing shows which cell a short row lacks."""
    fitted, misfits, short = [], [], []
    for line, cells in body:
        if any(cells[width:]) or (aligned and len(cells) < width):
            misfits.append(line)
            continue
        if len(cells) < width:
            short.append(line)
        fitted.append(Row(line, cells[:width] + [""] * (width - len(cells))))
    if misfits:
        report.skipped[f"not {width} cells wide"] = misfits
        report.doubts.append(
            f"The table has {width} columns, but not on {at_lines(misfits)}. "
            "Mend the file there, or choose another separator."
        )
    if short:
        report.notes.append(f"The last cells are taken as missing on {at_lines(short)}.")
    return fitted


def _distinct(names: list[str], report: Report) -> list[str]:
    distinct: list[str] = []
    for place, given in enumerate(names, 1):
        name = given[: MAX_NAME // 2] or f"column {place}"
        while name in distinct:
            name += f" ({place})"
        if given and name != given:
            report.notes.append(f"Column {place}'s name was too long or taken, and is now {name}.")
        distinct.append(name)
    return distinct
