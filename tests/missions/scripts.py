"""Writes small missions."""

GROUND = """
[terrain]
size = [60, 40]
[[regions]]
name = "Yard"
at = [30, 10]
size = [6, 4]
"""


def trigger(when="", do="{ grant = 1 }", more=""):
    return f"[[triggers]]\nwhen = [{when}]\ndo = [{do}]\n{more}\n"


def on(event, do="{ grant = 1 }", when="", more=""):
    return trigger(when, do, f"on = {{ {event} }}\n{more}")


def failures(game):
    return [each.text for each in game.events("action_failed")]


def said(game):
    return [each.text for each in game.events("message")]
