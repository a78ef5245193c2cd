import sys
from contextlib import suppress

import pytest


def link_or_skip(path, target):
    """Windows makes a symbolic link only for an administrator, or in its developer mode."""
    if sys.platform != "win32":
        path.symlink_to(target)
        return
    with suppress(OSError):
        path.symlink_to(target)
    if not path.is_symlink():
        pytest.skip("needs symbolic links")
