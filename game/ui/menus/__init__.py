"""The menus: screens that lie over the title or a match."""
