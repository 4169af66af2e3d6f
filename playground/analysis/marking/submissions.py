"""Reads what a class sent in: pasted lines, saved experiments, tables and ZIP files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from playground.analysis.marking.archive import files_by_student, is_archive
from playground.analysis.marking.found_links import INNER_PAIR, hand_ins_among, links_in
from playground.data.tables.grid import Grid, cell_text, read_grids
from playground.data.tables.rows import MAX_BYTES
from playground.data.tables.text_file import decode
from playground.errors import BadInputError
from playground.experiment.formats.pasted import split_lines

MAX_HAND_INS = 500
NO_LINK = "There is no link."  # the problem of a student who sent nothing
NAME_CELLS = 3  # a row is listed under this many of its first cells
LONGEST_LABEL = 200  # a longer cell is prose, which names nobody
JSON_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{(?!\\rtf)")
ENDING = re.compile(r"\.(\w+)(?: \(\d+\))?$")  # a second file of one name has a number after it


@dataclass(frozen=True, eq=False)
class ClassTable:
    """A table that is given back with the grades added."""

    file_name: str
    grid: Grid
    header: int | None  # the row that names the columns, counted from 0


class Place(NamedTuple):
    table: ClassTable
    row: int


@dataclass(frozen=True)
class Submission:
    name: str
    link: str = ""
    saved: bytes | None = None  # a saved experiment, in place of a link
    problem: str = ""  # why there is nothing to mark
    labels: tuple[str, ...] = ()  # what the teacher's side says about whose it is
    place: Place | None = None


def read_submissions(lines: str, files: Sequence[tuple[str, bytes]]) -> list[Submission]:
    """Make one submission for each line, row, student's folder or file, in their order."""
    found = list(_pasted(lines))
    for name, raw in files:
        try:
            found += _from_file(name, raw)
        except BadInputError as error:
            found.append(Submission(name, problem=str(error)))
    _check_count(len(found))
    return found


def _check_count(count: int) -> None:
    if not 0 < count <= MAX_HAND_INS:
        raise BadInputError(f"Give from 1 to {MAX_HAND_INS} hand-ins, not {count:,}.")


def _pasted(lines: str) -> Iterator[Submission]:
    """Whatever is not the link is the name, so two columns copied from a spreadsheet will do."""
    for number, (before, link, after) in split_lines(lines):
        others = links_in(after)
        words = f"{before} {after}"
        for each in (link, *others):
            words = words.replace(each, "")
        name = " ".join(words.split()).strip(" ,;:")
        if name.count('"') % 2 or re.fullmatch(r'"[^"]*"', name):  # a CSV line's own quotes
            name = name.strip(' ,;:"')
        blank = Submission(name or f"Line {number}", link, labels=(name,) if name else ())
        yield _holding(blank, [link, *others]) if others else blank


def _holding(blank: Submission, links: list[str], saved: Sequence[bytes] = ()) -> Submission:
    """Take the one hand-in among these, or say why there is not just one."""
    links, saved = hand_ins_among(links), list(dict.fromkeys(saved))
    if saved:
        links = [link for link in links if "weights=" in link]
    if (count := len(links) + len(saved)) > 1:
        return replace(blank, link="", problem=f"There are {count} different hand-ins here.")
    if saved:
        return replace(blank, saved=saved[0])
    return replace(blank, link=links[0]) if links else replace(blank, problem=NO_LINK)


def _from_file(name: str, raw: bytes) -> list[Submission]:
    if _is_saved(name, raw) or _ending(name) in ("html", "htm"):
        return [_from_files(name, [(name, raw)])]
    if is_archive(raw):
        return _from_archive(name, raw)
    if _ending(name) == "txt" and len(links_in(_text(raw))) == 1:
        return [_from_files(name, [(name, raw)])]
    return _from_table(name, raw)


def _ending(name: str) -> str:
    return found[1].lower() if (found := ENDING.search(name)) else ""


def _is_saved(name: str, raw: bytes) -> bool:
    return _ending(name) == "json" or bool(JSON_START.match(raw))


def _text(raw: bytes) -> str:
    if len(raw) > MAX_BYTES:
        raise BadInputError("The limit for a text file is 5 MB.")
    return decode(raw, None)[0] if raw else ""


def _from_files(student: str, files: Sequence[tuple[str, bytes | None]]) -> Submission:
    """Find the hand-in among one student's files. One that could not be unpacked is None."""
    links, saved, unread = [], [], []
    for name, raw in files:
        if raw is None:
            unread.append(name)
        elif _is_saved(name, raw):
            saved.append(raw)
        else:
            try:
                links += links_in(_text(raw))
            except BadInputError:
                unread.append(name)
    blank = Submission(student, labels=(student,))
    if unread and not (links or saved):
        names = ", ".join(unread)
        return replace(blank, problem=f"There is no link. Could not be read as text: {names}.")
    return _holding(blank, links, saved)


def _from_archive(name: str, raw: bytes) -> list[Submission]:
    students = files_by_student(raw)
    _check_count(len(students))
    table = ClassTable(name, Grid([[each] for each in ("Student", *students)]), header=0)
    return [
        replace(_from_files(student, files), place=Place(table, row))
        for row, (student, files) in enumerate(students.items(), 1)
    ]


def _from_table(name: str, raw: bytes) -> list[Submission]:
    """Read each sheet that holds a link. Every row under its header is a submission."""
    found = []
    for grid in read_grids(raw, INNER_PAIR):
        texts = [[cell_text(cell).strip() for cell in row] for row in grid.rows]
        links = [[links_in(text) for text in row] for row in texts]
        if not any(map(any, links)):
            continue
        table = ClassTable(name, grid, _header(texts, links))
        for row in range(0 if table.header is None else table.header + 1, len(texts)):
            if any(texts[row]):
                found.append(_from_row(texts[row], links[row], Place(table, row)))
    if not found:
        raise BadInputError("No row of this table holds a link. A link must be the cell's text.")
    _check_count(len(found))
    return found


def _header(texts: list[list[str]], links: list[list[list[str]]]) -> int | None:
    """Find the fullest row above the first hand-in, leaving out students who sent nothing.

    A form's header may hold the exercise's own link, which is no hand-in.
    """
    rows = [row for row, cells in enumerate(links) if any(cells)]
    first = next((row for row in rows if "weights=" in "".join(texts[row])), rows[0])

    def is_student(row: int) -> bool:
        pairs = zip(texts[row], texts[first], strict=False)
        return any(a and _pattern(a) == _pattern(b) != a for a, b in pairs)

    column = next(column for column, found in enumerate(links[first]) if found)
    above = (row for row in range(first) if any(texts[row][column:]) and not is_student(row))
    return max(above, key=lambda row: sum(map(bool, texts[row])), default=None)


def _pattern(text: str) -> str:
    """Blank out the numbers, and a mail address's user, so that two students' ids look alike."""
    return re.sub(r"^[^@\s]+@|\d+", "#", text)


def _from_row(texts: list[str], links: list[list[str]], place: Place) -> Submission:
    labels = tuple(
        "" if found or len(text) > LONGEST_LABEL else text
        for text, found in zip(texts, links, strict=True)
    )
    name = ", ".join([*filter(None, labels)][:NAME_CELLS]) or f"Row {place.row + 1}"
    blank = Submission(name, labels=labels, place=place)
    return _holding(blank, [link for found in links for link in found])
