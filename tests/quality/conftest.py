import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data():
    """The folder that holds `corpora/` and `pages/`."""
    folder = Path(os.environ.get("KLAUSEL_DATA", "data")).resolve()
    if not (folder / "corpora").is_dir():
        pytest.fail(f"The quality floors need the corpora. {folder} has none: point KLAUSEL_DATA at their folder.")
    return folder
