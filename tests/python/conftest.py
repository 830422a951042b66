import os
import pathlib
import subprocess

import pytest

os.environ.update(MPLBACKEND="Agg", QT_QPA_PLATFORM="offscreen")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))


@pytest.fixture
def program():
    """Runs heuriscope or heuriscope-cli."""

    def run(name, *arguments):
        path = pathlib.Path(os.environ.get("HEURISCOPE_BIN", "/"), name)
        if not path.is_file():
            pytest.skip(f"HEURISCOPE_BIN has no {name}")
        return subprocess.run([path, *map(str, arguments)], capture_output=True, text=True, timeout=120)

    return run
