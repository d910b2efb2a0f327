import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from termrampage.cli.main import COMMANDS, main
from tests.support.programs import needs

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


@needs("mandoc")
def test_the_man_pages_are_clean():
    pages = sorted((ROOT / "man").glob("*.6"))
    done = subprocess.run(["mandoc", "-T", "lint", *pages], capture_output=True, text=True)
    # mandoc also looks cross-references up in this machine's pages, which may be missing or stale.
    lookup = re.compile("referenced manual not found|outdated mandoc.db")
    faults = [it for it in (done.stdout + done.stderr).splitlines() if not lookup.search(it)]
    assert (len(pages), faults) == (3, [])


@pytest.mark.parametrize("command", COMMANDS)
def test_the_man_page_has_every_command_and_option(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    options = set(re.findall(r"(?<= -)-[a-z-]+", capsys.readouterr().out))
    page = (ROOT / "man" / "termrampage.6").read_text()
    assert f".Ss {command}\n" in page
    assert options - set(page.split()) == set()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings}


def test_each_page_starts_with_a_plain_title():
    assert [it.name for it in PAGES if not re.match(r"# [\w ]+\n\n", it.read_text())] == []


def test_links_between_the_docs_lead_somewhere():
    links = [
        (page.parent / (file or page.name), anchor)
        for page in PAGES
        for file, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text())
    ]
    assert links
    assert [path for path, _ in links if not path.exists()] == []
    assert [(path.name, it) for path, it in links if it and it not in anchors(path)] == []


@needs("bash")
@pytest.mark.parametrize("words", ["play --skill h", "--skill h"])
def test_bash_completes_an_option(capsys, words):
    main(["completion", "bash"])
    script = capsys.readouterr().out + (
        f"\nCOMP_WORDS=(termrampage {words}); COMP_CWORD={len(words.split())}\n"
        '_shtab_termrampage; echo "${COMPREPLY[@]}"'
    )
    assert subprocess.run(["bash"], input=script, capture_output=True, text=True).stdout == "hard\n"


@pytest.mark.parametrize("page", ["autopilot.md", "sound.md"])
def test_the_manuals_python_runs(page):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)
    names = {}
    exec(example, names)
    assert names["samples"].any() if page == "sound.md" else names["game"].progress.outcome == "won"


def test_the_functions_that_the_architecture_names_exist():
    source = "".join(path.read_text() for path in (ROOT / "termrampage").rglob("*.py"))
    named = re.findall(r"`(_?[A-Z]\w+)\.(\w+)", (ROOT / "docs" / "architecture.md").read_text())
    bodies = dict(re.findall(r"^class (\w+)(.*?)(?=^\S|\Z)", source, re.S | re.M))
    assert len(named) > 15
    assert [(cls, name) for cls, name in named if f"def {name}(" not in bodies[cls]] == []


def test_no_two_classes_share_a_name():
    source = "".join(path.read_text() for path in (ROOT / "termrampage").rglob("*.py"))
    names = Counter(re.findall(r"^class (\w+)", source, re.M))
    assert [name for name, count in names.items() if count > 1] == []
