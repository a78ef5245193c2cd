"""Takes the pictures in docs/images, through the game's own screens. It needs OpenGL, but no display."""

import argparse

from pictures import editing, play, staged
from pictures.taking import IMAGES

PICTURES = {
    each.__name__.replace("_", "-"): each
    for each in (
        *(play.hud, play.icons, play.campaign),
        *(staged.units, staged.colony, staged.brood, staged.atmosphere, staged.mechanics, staged.painted_map),
        *(editing.editor_generate, editing.editor_sculpt, editing.editor_place),
        *(editing.editor_triggers, editing.editor_trial, editing.editor_kinds),
    )
}
FILMS = {"battle": play.battle}

if __name__ == "__main__":
    names = [*PICTURES, *FILMS]
    parser = argparse.ArgumentParser(description="Takes the pictures in docs/images.")
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    for name in parser.parse_args().only:
        if name in FILMS:
            (IMAGES / f"{name}.webp").write_bytes(FILMS[name]())
        else:
            PICTURES[name]().save(IMAGES / f"{name}.jpg", quality=82, optimize=True)
