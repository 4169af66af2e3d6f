"""Writes a lesson's file, which `read_lesson` reads back."""

from dataclasses import asdict

import tomli_w

from playground.lessons.lesson import Lesson, Step, page_of


def write_lesson(lesson: Lesson) -> bytes:
    """Write the TOML file. A key that has its default value is left out."""
    heading = {"title": lesson.title} | ({"summary": lesson.summary} if lesson.summary else {})
    steps = (f"[[steps]]\n{tomli_w.dumps(_keys(step))}" for step in lesson.steps)
    return "\n".join([tomli_w.dumps(heading), *steps]).encode()


def _keys(step: Step) -> dict[str, object]:
    defaults = asdict(Step("", page=page_of(step.link)))
    return {key: value for key, value in asdict(step).items() if value != defaults[key]}
