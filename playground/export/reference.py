"""The manual's pages that are made from data: the settings and the glossary.

`make docs` writes them.
"""

from pathlib import Path

from playground.experiment.settings import SETTINGS
from playground.experiment.view import VIEW
from playground.lessons.glossary import GLOSSARY
from playground.values.declaration import Declaration

SETTINGS_PAGE = """\
# Settings

<!-- Written by `make docs` from experiment/settings.py and view.py. -->

A setting has the same name in Python and in a [link](formats.md#links). If you leave one out, it
takes the value that suits the dataset (its preset). In a link that has `v=1`, it takes the
*neutral* value below instead. Changing a *live* setting continues the run, and changing any other
starts it again.

| Name | Accepts | Neutral | Meaning |
|---|---|---|---|
{settings}

## The view

These *view keys* of a link say how an experiment is shown, and what an exercise asks.

| Name | Accepts | Neutral | Meaning |
|---|---|---|---|
{view}
"""
GLOSSARY_PAGE = """\
# Glossary

<!-- Written by `make docs` from lessons/glossary.py. -->

The terms are in the order in which you need them. [The maths](maths.md) has the formulas.

| Term | Meaning |
|---|---|
{terms}
"""


def reference_pages() -> dict[str, str]:
    """Return each page's text, by the name of its file."""
    terms = "\n".join(f"| **{term}** | {meaning} |" for term, meaning in GLOSSARY.items())
    return {
        "settings.md": SETTINGS_PAGE.format(settings=_rows(SETTINGS), view=_rows(VIEW)),
        "glossary.md": GLOSSARY_PAGE.format(terms=terms),
    }


def _rows(declarations: dict[str, Declaration]) -> str:
    return "\n".join(
        f"| `{name}`{' (live)' * each.live} | {each.kind.accepts} "
        f"| {each.kind.spell(each.neutral)} | {each.help} |"
        for name, each in declarations.items()
    )


if __name__ == "__main__":
    for name, page in reference_pages().items():
        Path("docs", name).write_bytes(page.encode())
