"""What a form offers for a field: the names that the level knows, and their titles."""

import re
from functools import cache

from game.content.files.documents import Spec, fold_name
from game.content.files.sources import Folder
from game.content.levels.expressions import BUILT_IN, FUNCTIONS
from game.content.sounds import EFFECTS, MUSIC, sound_names
from game.editor.context import EditorContext
from game.editor.document.references import RULE_SORTS, names_in

MODEL_TYPES = (".glb", ".gltf", ".obj")
PARTS = {
    "place": ("region", "entity"),
    "technology": ("kind", "upgrade", "ability"),
    "kind or upgrade": ("kind", "upgrade"),
}
SECTION_OF = {sort: section for section, sort in RULE_SORTS.items()}


def known_names(context: EditorContext, sort: str) -> list[str]:
    document, draft = context.document, context.draft
    if sort in PARTS:
        return [name for part in PARTS[sort] for name in known_names(context, part)]
    if section := SECTION_OF.get(sort):
        return sorted({*getattr(document.rules, section), *map(fold_name, getattr(draft, section))})
    if sort == "armour":
        return sorted({kind.armour for kind in document.rules.kinds.values()})
    if sort == "model":
        files = (name for folder in ("", "models") for name in Folder(document.path.parent).names(folder))
        return [name for name in files if name.casefold().endswith(MODEL_TYPES)]
    if sort == "sound":
        return sorted(sound_names(document.assets)[EFFECTS])
    if sort == "music":
        return [*sorted(sound_names(document.assets)[MUSIC]), "auto", "none"]
    if sort == "expression":
        return [*draft.variables, *BUILT_IN, *(function.example for function in FUNCTIONS.values())]
    return sorted(set(names_in(draft, sort)))


def player_titles(context: EditorContext, neutral: bool) -> dict[int, str]:
    seats = enumerate(context.draft.players, 1)
    titles = {number: f"Player {number}{f': {seat.name}' if seat.name else ''}" for number, seat in seats}
    return {0: "Neutral", **titles} if neutral else titles


@cache
def model_title(model: type[Spec]) -> str:
    return " ".join(re.findall("[A-Z][a-z]*", model.__name__.removesuffix("Effect"))).capitalize()
