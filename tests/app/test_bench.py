import json
from functools import partial

import pytest

from termrampage.app import bench
from termrampage.cli.main import main


@pytest.fixture(autouse=True)
def short_run(monkeypatch):
    monkeypatch.setattr(bench, "measure", partial(bench.measure, frames=12))


def test_json_has_every_stage_of_every_case(capsys):
    assert main(["bench", "--json"]) == 0
    cases = json.loads(capsys.readouterr().out)["cases"]
    assert len(cases) == len(bench.CASES)
    assert all(case[figure] > 0 for case in cases for figure in bench.Figures._fields)
    assert cases[0]["lossy_bytes"] < cases[0]["bytes"] < cases[1]["bytes"]


def test_the_table_has_a_row_for_each_case(capsys):
    assert main(["bench"]) == 0
    rows = capsys.readouterr().out.splitlines()[-len(bench.CASES) :]
    assert [row.split()[0] for row in rows] == [f"{it.columns}x{it.rows}" for it in bench.CASES]
