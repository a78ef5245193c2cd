"""Reads the docstrings of a spec's keys, for the editor and the schemas.

pydantic could, but it would parse each spec's source at every start.
"""

import ast
import inspect
from functools import cache
from itertools import pairwise
from pathlib import Path

from game.content.files.documents import Spec


def key_descriptions(model: type[Spec]) -> dict[str, str]:
    """Keys without a docstring are left out."""
    specs = (each for each in reversed(model.__mro__) if issubclass(each, Spec))
    return {key: text for spec in specs for key, text in _own_descriptions(spec).items()}


@cache
def _own_descriptions(spec: type[Spec]) -> dict[str, str]:
    found = {}
    for pair in pairwise(_classes(inspect.getfile(spec))[spec.__name__].body):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=key)), ast.Expr(value=ast.Constant(value=str(text))):
                found[key] = inspect.cleandoc(text)
    return found


@cache
def _classes(file: str) -> dict[str, ast.ClassDef]:
    nodes = ast.walk(ast.parse(Path(file).read_bytes()))
    return {each.name: each for each in nodes if isinstance(each, ast.ClassDef)}
