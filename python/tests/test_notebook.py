"""What a notebook shows, the example notebook, and the examples of the manual."""

import doctest
import re
from pathlib import Path

import nbclient
import nbformat
import pytest
from IPython.core.formatters import DisplayFormatter

import wych


def shown(value):
    formats, _ = DisplayFormatter().format(value)
    return formats


def test_plots_are_the_commands(demo, command):
    plots = {
        "compare demo": demo.compare().plot(),
        "compare demo 0 1 --plot-kind armour": demo.compare(0, 1).plot("armour"),
        "sweep demo monster 0 --vary defender.body=all": demo.sweep("monster", 0, vary="defender.body=all").plot(),
        "campaign demo --runs 5": demo.campaign(runs=5).plot(),
        "show demo map": demo.show("map").plot(),
    }
    for arguments, plot in plots.items():
        assert shown(plot)["image/svg+xml"] == command.run(arguments + " --plot -").stdout


def test_results_draw_themselves(demo):
    for result in (demo.compare(0, 1), demo.campaign(runs=5)):
        assert result.plot().svg in shown(result)["text/html"] and "<table" in shown(result)["text/html"]
        assert shown(result)["text/plain"] == str(result)
    assert set(shown(demo.show("map"))) == {"text/plain", "image/svg+xml"}
    assert shown(demo.portrait(0))["image/png"].startswith(b"\x89PNG")
    for result in (demo, demo.show("items"), demo.sweep(0, 1, vary="defender.body=all"), demo.patch(set="0:level=9")):
        assert "<table" in shown(result)["text/html"]
    assert "srcdoc" in shown(demo.report())["text/html"]


def test_text_from_a_file_stays_text(demo):
    Path("<b>.hunk").write_bytes(bytes(demo))
    scenario = Path("in/ambush.toml").read_text().replace('"Ambush"', '"<b>"').encode()
    for result in (wych.open("<b>.hunk"), demo.skirmish(scenario), wych.open("<b>.hunk").report()):
        markup = shown(result)["text/html"]
        assert "<b>" not in markup and "lt;b&" in markup


def test_the_example_notebook_runs_and_is_stored_without_outputs(project):
    notebook = nbformat.read(project / "python" / "example.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert all(cell.outputs == [] and cell.execution_count is None for cell in cells)
    nbclient.NotebookClient(notebook).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert "image/png" in outputs[-1].data


@pytest.mark.parametrize("page", ["docs/guides/studying.md", "docs/reference/python.md"])
def test_the_examples_of_a_page_run_and_print_what_it_says(project, page, capsys):
    blocks = re.findall(r"```python\n(.*?)```", (project / page).read_text(), re.DOTALL)
    assert blocks
    code = "".join(blocks)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^ *print\(.*\) +# (.*)$", code, re.MULTILINE)


def test_the_packages_own_example_runs():
    assert doctest.testmod(wych) == (0, 3)
