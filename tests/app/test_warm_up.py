from tests.match.battles import in_new_process

WARM_UP_THEN_PLAY = """
import game.app.offscreen
from tests.app.user import User
from game.app.warm_up_match import warm_up_simulation
from game.app.warm_up_view import warm_up_view
from game.app.warm_up import kernels

user = User(None, size=(320, 180))
warm_up_view(user.app, warm_up_simulation())
ready = {each: len(each.signatures) for each in kernels()}
inner = {each.py_func.__globals__.get(name) for each in ready for name in each.py_func.__code__.co_names
         if callable(each.py_func.__globals__.get(name))}
user.click("skirmish", "start")
user.press("ctrl+a", "a")
user.click_at(160, 90)
user.wait(10)
user.frame()
print(*(each.__name__ for each in kernels() if len(each.signatures) > ready.get(each, 0)))
print(*(each.__name__ for each in ready if not ready[each] and each not in inner))
"""


def test_the_warm_up_leaves_no_kernel_to_compile_in_a_match(graphics):
    assert in_new_process(WARM_UP_THEN_PLAY) == "", "Have game/app/warm_up_match.py call these kernels."
