"""Widgets that show a value of the workspace, which may also change behind their backs.

These rules keep every edit, and invent none, however reruns overlap:

- An edit is found by comparing values at the start of a run. A callback could be cut short.
- To show another value, a menu or a switch is replaced by one with a new key. Setting the old key's
  value would race with messages on their way, and the stale value would look like an edit.
- A text field is not replaced to show a value, since someone may be typing in it. Its value is set,
  so a text that it has held before may be stale. That is an edit only if reported as entered.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from secrets import randbits
from typing import Any

import streamlit as st

from playground.workspace.workspace import Workspace

Action = Callable[[Workspace], object]


@dataclass
class Binding:
    name: str
    generation: int
    initial: Any  # what to create the widget with
    seen: Any  # what it held when last looked at
    value: Any  # what the workspace held
    apply: Callable[[Workspace, Any], object]
    cleared: Any = None  # what clearing it enters; with None, it just gets its value back

    @property
    def key(self) -> str:
        return f"{self.name}-{self.generation}"


@dataclass
class TextBinding:
    key: str
    text: str
    apply: Callable[[Workspace, str], object]
    held: set[str] = field(default_factory=set)

    def enter(self, workspace: Workspace, text: str) -> None:
        if text.strip() and text != self.text:  # a cleared field just gets its value back
            self.apply(workspace, text)
            self.text = text


def _bindings() -> dict[str, Binding]:
    bindings: dict[str, Binding] = st.session_state.setdefault("bindings", {})
    return bindings


def _text_bindings() -> dict[str, TextBinding]:
    bindings: dict[str, TextBinding] = st.session_state.setdefault("text-bindings", {})
    return bindings


def bind(
    name: str, value: object, apply: Callable[[Workspace, Any], object], *, keep: bool = False
) -> Binding:
    """Bind a widget to a value.

    Give the widget `key` and `initial`; an edit calls `apply(workspace, new)`.

    With `keep`, text that was refused stays in the widget, to be mended.
    """
    binding = _bindings().get(name)
    is_kept = keep and binding is not None and binding.value == value
    if (
        binding is None
        or binding.key not in st.session_state
        or not (is_kept or binding.seen == value)
    ):
        # After a restart of the server the browser sends its old keys, so never use those again.
        generation = binding.generation + 1 if binding else randbits(48)
        binding = _bindings()[name] = Binding(name, generation, value, value, value, apply)
    binding.value, binding.apply = value, apply
    return binding


def bind_text(name: str, text: str, apply: Callable[[Workspace, str], object]) -> TextBinding:
    """Bind a text field to `text`.

    Give the field `key`; an entry calls `apply(workspace, entered)`.
    """
    new = TextBinding(f"typed-{randbits(48)}", text, apply)  # page-input.js knows the prefix
    binding = _text_bindings().setdefault(name, new)
    binding.text, binding.apply = text, apply
    binding.held.add(text)
    st.session_state[binding.key] = text
    return binding


def forget_text_fields() -> None:
    """Replace every text field, so that what was being typed in one is never entered."""
    _text_bindings().clear()


def entry(key: str, text: str, *, cancelled: bool) -> list[Action]:
    """Return the edit, if any, for a text that the browser reports as entered in this field."""
    fields = [binding for binding in _text_bindings().values() if binding.key == key]
    for binding in fields:
        binding.held.add(text)
    return [] if cancelled else [partial(binding.enter, text=text) for binding in fields]


def edits() -> Iterator[Action]:
    """Yield an action for each widget that the user changed since the last run."""
    for typed in list(_text_bindings().values()):
        if (text := st.session_state.get(typed.key, typed.text)) not in typed.held:
            typed.held.add(text)
            yield partial(typed.enter, text=text)
    for binding in list(_bindings().values()):
        if (value := st.session_state.get(binding.key, binding.seen)) != binding.seen:
            binding.seen = value
            if (entered := binding.cleared if value is None else value) is not None:
                yield partial(_apply, binding, entered)


def _apply(binding: Binding, entered: object, workspace: Workspace) -> None:
    binding.apply(workspace, entered)
