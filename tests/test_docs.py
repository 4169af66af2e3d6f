"""The manual's examples run, its links lead somewhere, and its reference is up to date."""

import re
from pathlib import Path

import pytest

from playground import Experiment, train
from playground.export.network_file import network_file
from playground.export.reference import reference_pages

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def found(pattern):
    return [
        pytest.param(page, text, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, text in enumerate(re.findall(pattern, page.read_text("utf-8")))
    ]


@pytest.mark.parametrize("name", ["settings.md", "glossary.md"])
def test_a_generated_page_is_what_make_docs_writes(name):
    assert (ROOT / "docs" / name).read_text("utf-8") == reference_pages()[name]


@pytest.mark.parametrize(("page", "code"), found(r"(?s)```python\n(.*?)```"))
def test_a_python_example_runs(page, code, tmp_path, monkeypatch):
    (tmp_path / "marks.csv").write_text("hours,result\n2,fail\n7,pass\n")
    (tmp_path / "network.py").write_bytes(network_file(train(Experiment()), 200))
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    exec(compile(code, page.name, "exec"), {})


@pytest.mark.parametrize(("page", "link"), found(r"(?m)^\?\S+$"))
def test_an_example_link_opens(page, link):
    assert Experiment.from_link(link) != Experiment()


def test_every_link_between_pages_leads_to_a_file_and_a_heading():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.is_file(), f"{page.name}: {path}"
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
                slugs = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
                assert anchor in slugs, f"{page.name}: {path}#{anchor}"
