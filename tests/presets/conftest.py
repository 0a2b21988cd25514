import shutil
import tempfile
from pathlib import Path

import pytest


@pytest.fixture
def bare_path():
    """A PATH with the programs that Proofrange needs, and no agent of this machine's."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # Root starts bubblewrap as another user.
        for name in ("bwrap", "setpriv", "git", "node", "npm"):
            Path(folder, name).symlink_to(shutil.which(name))
        yield folder
