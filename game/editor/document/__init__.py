"""The level that is open for editing: its data, the edits that can be made to it, undo, and its files."""
