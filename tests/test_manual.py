"""The manual's references are complete, and its pages lead to one another."""

import re
from pathlib import Path

import pytest

from slsm_cli.app import _COMMANDS
from slsm_memory.config.file import _TOP_LEVEL

DOCS = Path(__file__).parent.parent / "docs"
PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {"", *(re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings)}


@pytest.mark.parametrize(("page", "names"), [("commands.md", _COMMANDS), ("configuration.md", _TOP_LEVEL)])
def test_a_reference_has_a_row_for_every_name(page, names):
    first_cells = " ".join(re.findall(r"(?m)^\| (.*?) \| ", (DOCS / page).read_text()))
    assert set(names) - set(re.findall(r"`(\w+)", first_cells)) == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_to_a_heading(page):
    for name, anchor in re.findall(r"\]\(((?:docs/)?[a-z-]+\.md|(?=#))#?([\w-]*)\)", page.read_text()):
        assert anchor in anchors(page.parent / name if name else page), f"{name}#{anchor}"
