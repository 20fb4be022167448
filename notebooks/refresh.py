"""Run the notebooks on a temporary store and save their output: `python -m notebooks.refresh`."""

import os
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = sorted(Path(__file__).parent.glob("*.ipynb"))


def executed(path: Path, store: str, folder: str | Path) -> nbformat.NotebookNode:
    """Return a notebook with fresh output, and without progress lines or anything else about this machine."""
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(notebook, timeout=1800, record_timing=False, coalesce_streams=True)
    client.execute(cwd=str(folder), env=os.environ | {"CORRELATOR_STORE": store})
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    return notebook


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for path in NOTEBOOKS:
            nbformat.write(executed(path, str(Path(folder, "store")), folder), path)
            print(path.name)


if __name__ == "__main__":
    main()
