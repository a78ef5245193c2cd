"""Model files that are missing or can't be drawn. It is slow, so `find_problems` leaves it out."""

from collections.abc import Iterator
from dataclasses import replace

from game.content.models.kind_meshes import read_mesh
from game.content.problems import ContentError, Problem
from game.content.rules.ruleset import Rules


class ModelCheck:
    """Reads each kind's model once, however many levels use it."""

    def __init__(self) -> None:
        self._seen: set[tuple[str, str]] = set()

    def __call__(self, rules: Rules) -> Iterator[Problem]:
        for name, kind in rules.kinds.items():
            source = rules.model_sources[name]
            label = source.label(kind.model)
            if not kind.model or (key := (label, repr(kind))) in self._seen:
                continue
            self._seen.add(key)
            try:
                read_mesh(kind, source)
            except ContentError as error:
                for problem in error.problems:
                    document, path = rules.origin(("kinds", name, *(problem.field or "model").split(".")))
                    if problem.file != label:
                        problem = replace(problem, cause=f"it needs {problem.file}, but {problem.cause}")
                    yield from document.unusable(path, kind.model, ContentError(problem))
