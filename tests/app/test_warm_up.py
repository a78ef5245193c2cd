from tests.match.battles import in_new_process

WARM_UP_THEN_PLAY = """
import sys
from game.app.warm_up_match import warm_up_game
assert "pyglet" not in sys.modules, "A helper has no display."
import game.app.offscreen
from tests.app.user import User
from tests.match.golden import hashes
from game.compiled import kernels_called_from_python
from game.compiled.dispatchers import EntryKernel, Kernel

user = User(None, size=(320, 180))
warm_up_game()
ready = {each: len(each.signatures) for each in Kernel.every}
print(*(each.__name__ for each in kernels_called_from_python() if not ready[each]))
user.click("skirmish", "start")
user.press("ctrl+a", "a")
user.click_at(160, 90)
user.wait(10)
user.frame()
for span in (2, 1000):
    user.app.screens[-1].match_view.camera.look(span=span)
    user.frame()
hashes()
print(*(each.__name__ for each in Kernel.every if len(each.signatures) > ready.get(each, 0)))
entries = [each for each in Kernel.every if isinstance(each, EntryKernel)]
print(*(f"{it.__name__}'s annotations" for it in entries if it.signatures != [it.declared_types]))
"""


def test_the_warm_up_leaves_no_kernel_to_compile_in_a_match(graphics):
    assert in_new_process(WARM_UP_THEN_PLAY) == "", "See game/app/warm_up_match.py and view_jobs.py."
