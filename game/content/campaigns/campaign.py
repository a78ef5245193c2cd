"""What a campaign file may say, and how one is found and read."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from game.content.files.documents import ANY_TOML, Document, Name, Spec, fold_name
from game.content.files.sources import Folder
from game.content.levels.level import ColourName
from game.content.levels.veterans import MAX_VETERANS
from game.content.problems import ContentError, quoted

FOLDER = "campaigns"
MAX_MISSIONS = 200
MAX_LINES = 40
MAX_MEDALS = 4
VETERANS_REGION = "veterans"
"""The region of a level in which veterans arrive."""
SCORE = "score"
"""The variable of a level whose highest value is kept."""

Title = Annotated[str, Field(min_length=1, max_length=100)]


def _level_name(name: str) -> str:
    name = name.removesuffix(".toml")
    if not name or name.startswith(".") or any(each in name for each in "/\\:"):
        raise ValueError("this must be the name of a level in the assets, with no folder.")
    return name


class Line(Spec):
    """One speech of a briefing."""

    speaker: Title | None = None
    """Who says it; nobody, for narration. One of the `cast` has a picture."""
    text: str = Field(min_length=1, max_length=400)
    """The words."""


class Character(Spec):
    portrait: Name
    """The kind to picture, from the assets' rules."""
    colour: ColourName = "blue"
    """The colour of the kind's team markings."""


class Medal(Spec):
    objective: Name
    """The name of the level's objective that earns it, if that is done when the mission is won."""
    name: Title
    """What it is called."""
    text: str = Field(default="", max_length=200)
    """What it is given for."""


class Mission(Spec):
    level: Annotated[Name, AfterValidator(_level_name)]
    """The name of a level in the assets. Progress is kept by it, so missions can be added and reordered."""
    briefing: list[Line] = Field(default_factory=list, max_length=MAX_LINES)
    """The lines that are shown before it."""
    debriefing: list[Line] = Field(default_factory=list, max_length=MAX_LINES)
    """The lines that are shown once it is won."""
    medals: list[Medal] = Field(default_factory=list, max_length=MAX_MEDALS)
    """What can be earned in it."""
    veterans: int = Field(default=0, ge=0, le=MAX_VETERANS)
    """The most veterans that join it. They arrive round the level's region called "veterans"."""


class Campaign(Spec):
    format: Literal[1]
    """The version of the file format."""
    name: Title
    """The menu's heading."""
    description: str = Field(default="", max_length=300)
    """Shown under the chosen mission."""
    carry: list[Name] = Field(default_factory=list, max_length=1000)
    """Variables. A mission that has one begins with the value that the nearest earlier mission left."""
    cast: dict[str, Character] = Field(default_factory=dict, max_length=100)
    """The speakers' pictures, by their names."""
    missions: list[Mission] = Field(min_length=1, max_length=MAX_MISSIONS)
    """In order. Winning one opens the next."""
    challenges: list[Mission] = Field(default_factory=list, max_length=MAX_MISSIONS)
    """Levels that are always open. The best value of their variable `score` is kept for each difficulty, won,
    lost or left."""

    def mission(self, level: str) -> Mission | None:
        return next((each for each in (*self.missions, *self.challenges) if each.level == level), None)

    def character(self, speaker: str | None) -> Character | None:
        wanted = fold_name(speaker or "")
        return next((each for name, each in self.cast.items() if fold_name(name) == wanted), None)


def campaign_names(assets: Path) -> list[str]:
    return sorted(_campaign_files(assets))


def campaign_path(name: str, assets: Path) -> Path:
    return _campaign_files(assets).get(name, assets / FOLDER / f"{name}.toml")


def _campaign_files(assets: Path) -> dict[str, Path]:
    return {path.stem: path for path in assets.glob(f"{FOLDER}/{ANY_TOML}")}


def read_campaign(path: Path) -> tuple[Campaign, Document]:
    """Raises `ContentError`. Its levels are not read."""
    document = Document.read(Folder(path.parent), path.name)
    document.refuse_if_empty()
    campaign, seen, problems = document.validate(Campaign, document.data), set(), []
    for section in ("missions", "challenges"):
        for index, mission in enumerate(getattr(campaign, section)):
            if mission.level in seen:
                cause = f"{quoted(mission.level)} is listed twice, and progress is kept by level."
                problems.append(document.problem((section, index, "level"), cause, "Copy the level."))
            seen.add(mission.level)
    if problems:
        raise ContentError(*problems)
    return campaign, document
