import json
import re

import nbformat
import pytest

from notebooks.refresh import NOTEBOOKS, executed


def kinds_of_output(notebook):
    cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    return [[(output.output_type, "<img" in str(output)) for output in cell.outputs] for cell in cells]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_is_saved_with_its_pictures(path, shared_url, tmp_path):
    saved = nbformat.read(path, as_version=4)
    assert kinds_of_output(executed(path, shared_url, tmp_path)) == kinds_of_output(saved)
    text = json.dumps(saved)
    assert "data:image/svg+xml" in text
    assert not re.search(r"\W/(tmp|home|root|Users)/|postgresql://|https?://", text)
