"""The level editor.

`document/` holds the open level, `tools/` edit it from the map, and `panels/` from controls and dialogs.
"""
