"""The reference page of the settings, made from their declarations. `make docs` writes it."""

import sys

from playground.experiment.settings import SETTINGS
from playground.experiment.view import VIEW
from playground.values.declaration import Declaration

PAGE = """\
# Settings

<!-- Written by `make docs` from experiment/settings.py and view.py. -->

A setting has the same name in Python and in a [link](links.md). One that is left out takes the
dataset's preset, or in a link with `v`, its neutral value. A *live* setting continues the run.

| Name | Accepts | Neutral | Meaning |
|---|---|---|---|
{settings}

## The view

These keys of a link change what is shown, and never what is learned.

| Name | Accepts | Neutral | Meaning |
|---|---|---|---|
{view}
"""


def reference_page() -> str:
    return PAGE.format(settings=_rows(SETTINGS), view=_rows(VIEW))


def _rows(declarations: dict[str, Declaration]) -> str:
    return "\n".join(
        f"| `{name}`{' (live)' * each.live} | {each.kind.accepts} "
        f"| {each.kind.spell(each.neutral)} | {each.help} |"
        for name, each in declarations.items()
    )


if __name__ == "__main__":
    sys.stdout.buffer.write(reference_page().encode())
