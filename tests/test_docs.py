import re
import subprocess
from pathlib import Path

import pytest

from termrampage.cli.main import COMMANDS, main
from tests.support.programs import needs

ROOT = Path(__file__).parents[1]


@needs("mandoc")
def test_the_man_pages_are_clean():
    pages = sorted((ROOT / "man").glob("*.6"))
    done = subprocess.run(["mandoc", "-T", "lint", *pages], capture_output=True, text=True)
    assert (len(pages), done.stdout + done.stderr) == (3, "")


@pytest.mark.parametrize("command", COMMANDS)
def test_the_man_page_has_every_command_and_option(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    options = set(re.findall(r"(?<= -)-[a-z-]+", capsys.readouterr().out))
    page = (ROOT / "man" / "termrampage.6").read_text()
    assert f".Ss {command}\n" in page
    assert options - set(page.split()) == set()


def test_links_between_the_docs_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        (page, it) for page in pages for it in re.findall(r"\]\(([^):#]+)[)#]", page.read_text())
    ]
    assert links
    assert [(page.name, it) for page, it in links if not (page.parent / it).exists()] == []


@needs("bash")
def test_bash_completes_an_option(capsys):
    main(["completion", "bash"])
    script = capsys.readouterr().out + (
        "\nCOMP_WORDS=(termrampage play --skill h); COMP_CWORD=3\n"
        '_shtab_termrampage; echo "${COMPREPLY[@]}"'
    )
    assert subprocess.run(["bash"], input=script, capture_output=True, text=True).stdout == "hard\n"
