"""The manual's links lead somewhere, and its keys are the program's."""

import re
from pathlib import Path

import pytest

from dubeditor.ui.commands.table import Command

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.glob("*.md"), *ROOT.glob("dubeditor/models/*/*.md")])


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def links(page):
    """The file and the anchor of each relative link or picture."""
    for target in re.findall(r"\]\(([^)\s]+)\)", prose(page)):
        if not re.match(r"[a-z]+:", target):
            name, _, anchor = target.partition("#")
            yield (page.parent / name).resolve() if name else page.resolve(), anchor


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_to_a_file_and_its_heading(page):
    broken = [
        f"{path.name}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    linked = {path for path, _ in links(ROOT / "README.md")}
    assert [page.name for page in DOCS.glob("*.md") if page.resolve() not in linked] == []


def test_the_architecture_page_names_real_files():
    named = re.findall(r"`([\w/]+(?:/|\.py|\.toml))`", prose(DOCS / "architecture.md"))
    folders = (ROOT, ROOT / "dubeditor")
    assert named
    assert [name for name in named if not any((f / name).exists() for f in folders)] == []


def test_the_shortcuts_page_has_every_key_and_no_other():
    rows = [row.split("|") for row in prose(DOCS / "shortcuts.md").splitlines() if "| `" in row]
    listed = [
        (title.strip(), re.findall("`(.+?)`", keys), re.findall("`(.+?)`", mac))
        for _, _menu, title, keys, mac, _ in rows
    ]
    bound = [(c.title, c.value.keys.split(), c.value.mac.split()) for c in Command if c.value.keys]
    assert sorted(listed) == sorted(bound)


def test_every_benchmark_that_is_named_exists():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    named = set(re.findall(r"\bbenchmarks[./](\w+)", text))
    assert named
    assert named - {path.stem for path in (ROOT / "benchmarks").iterdir()} == set()
