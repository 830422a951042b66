"""Where a run is recorded as it goes."""

from __future__ import annotations

import os
import pathlib
import shutil
import tempfile
import weakref

from . import _core
from ._spec import Path


class Recording:
    """In the user's file, or for True in a temporary one, which lasts until the result has its bytes."""

    def __init__(self, record: Path | bool) -> None:
        _core.forget_inputs()  # Those of earlier calls, which may be replaced now.
        self._folder = tempfile.mkdtemp(prefix="heuriscope-") if record is not False else ""
        self.discard = weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        self._own = os.path.join(self._folder, "run.hsrun")
        self.path = (self._own if record else "") if isinstance(record, bool) else os.path.abspath(record)

    def take(self) -> bytes | None:
        """The whole file, with whatever its write-ahead log holds."""
        try:
            if not self.path or not os.path.exists(self.path):
                return None
            if self.path != self._own:
                _core.export_run(self.path, self._own)
            return pathlib.Path(self._own).read_bytes()
        finally:
            self.discard()
