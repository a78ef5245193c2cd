"""People at offscreen windows, who host and join over loopback."""

import time

from tests.app.user import User


class Person(User):
    """Time passes for them in earnest, since the host's clock is a real one."""

    def __init__(self, folder, **options):
        super().__init__(folder, **options)
        self.clipboard = ""
        self.app.devices.read_clipboard = lambda: self.clipboard
        self.app.devices.write_clipboard = lambda text: setattr(self, "clipboard", text)

    def type(self, text):
        for letter in text:
            self.shell.on_text(letter)

    def until(self, condition, within=60):
        deadline = time.monotonic() + within
        while not condition():
            assert time.monotonic() < deadline, "It never happened."
            time.sleep(0.01)
            self.shell.advance(0.1)

    def until_shown(self, name):
        self.until(lambda: name in self.controls)

    def host(self, name, level):
        """Returns the invite."""
        self.click("host")
        self.type(name)
        self.click("port")
        self.press("ctrl+backspace")
        self.type("0")
        self.click("next", f"level.{level}", "choose")
        self.until_shown("copy")
        self.click("copy")
        return self.clipboard

    def join(self, name, invite, how="join"):
        self.clipboard = invite
        self.click("join", "paste", "name")
        self.type(name)
        self.click(how)
