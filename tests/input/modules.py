import sys
from contextlib import contextmanager

PLATFORM_PACKAGES = ("pyglet.", "game.app.platform.")


@contextmanager
def mocked_modules(mocks, afresh):
    """Modules whose names begin with one of `afresh` are imported anew, on top of the mocks.

    `patch.dict` would empty all of `sys.modules` as it ends, while another thread may be importing.
    """
    before = sys.modules.copy()
    for name in before:
        if name.startswith(afresh):
            del sys.modules[name]
    sys.modules.update(mocks)
    try:
        yield
    finally:
        for name in sys.modules.copy().keys() - before.keys():
            if name.startswith(PLATFORM_PACKAGES):
                del sys.modules[name]
        sys.modules.update(before)
