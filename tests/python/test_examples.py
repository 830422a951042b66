import pathlib

import pytest

PROJECT = pathlib.Path(__file__).parents[2]


def test_the_notebook_runs(tmp_path, monkeypatch):
    nbclient = pytest.importorskip("nbclient")
    import nbformat

    monkeypatch.delenv("MPLBACKEND")
    notebook = nbformat.read(PROJECT / "examples" / "quickstart.ipynb", as_version=4)
    # A socket file, rather than a port.
    client = nbclient.NotebookClient(notebook, timeout=300, startup_timeout=300)
    client.km = client.create_kernel_manager()
    client.km.transport, client.km.ip = "ipc", "kernel"
    client.execute(cleanup_kc=True)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 3
    assert (tmp_path / "deliveries.hsrun").exists()
