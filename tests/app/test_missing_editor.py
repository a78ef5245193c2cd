import sys


def test_the_title_menu_says_how_to_get_the_editor(user, monkeypatch):
    monkeypatch.setitem(sys.modules, "imgui_bundle", None)
    for name in [
        each for each in sys.modules if each.startswith(("game.editor.panels", "game.editor.screen"))
    ]:
        monkeypatch.delitem(sys.modules, name)
    user.click("editor", "edit")
    assert "--extra editor" in user.text("message")
    user.click("ok", "back")
    assert "skirmish" in user.controls
