import pytest

from tests.input.windows import windows_input


@pytest.fixture
def windows(window):
    with windows_input(window.shell) as windows:
        yield windows


@pytest.mark.parametrize(
    ("virtual_key", "scan_code", "typed", "name"),
    [
        (0xDE, 0x28, "'", "apostrophe"),
        (0xC0, 0x29, "`", "grave"),
        (0x34, 0x05, "'", "4"),  # French
        (0x41, 0x10, "A", "a"),
        (0xDB, 0x0C, ")", "minus"),
        (0xBE, 0x34, "ю", "period"),
        (0xDB, 0x1A, "ъ", "bracketleft"),
        (0xBB, 0x1B, "+", "plus"),  # German
        (0xAD, 0x120, "", "unknown"),  # Mute, which has D's scan code but for the extended bit
    ],
)
def test_a_key_is_named_by_its_layout_or_else_by_its_place(
    windows, recorder, virtual_key, scan_code, typed, name
):
    windows.tap(virtual_key, scan_code, typed)
    assert recorder.keys() == f"+{name} -{name}"


def test_two_fingers_scroll_both_ways(windows, recorder):
    windows.scroll(right=-2, up=1)
    assert [(each.sideways, each.steps) for each in recorder.events] == [(-2, 0), (0, 1)]
