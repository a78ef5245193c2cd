"""Whether a campaign's file agrees with its levels."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from game.content.campaigns.campaign import (
    FOLDER,
    SCORE,
    VETERANS_REGION,
    Campaign,
    Mission,
    campaign_names,
    campaign_path,
    read_campaign,
)
from game.content.campaigns.carrying import human_of
from game.content.files.documents import Document, fold_name
from game.content.files.sources import Folder
from game.content.files.toml_positions import KeyPath
from game.content.levels.level import Level
from game.content.levels.paths import level_names
from game.content.levels.scenario import open_scenario
from game.content.levels.trigger_actions import SetObjective
from game.content.problems import ContentError, Problem, quoted, suggest
from game.content.rules.reading import read_rules

_MISSIONS = re.compile(rb"^[ \t]*\[\[ *missions *\]\]", re.MULTILINE | re.IGNORECASE)


def find_campaign(name: str, assets: Path) -> Path | None:
    """The file that `name` means, if it has [[missions]] or lies in the campaigns' folder."""
    if name in campaign_names(assets) and name not in level_names(assets):
        return campaign_path(name, assets)
    path = Path(name)
    with suppress(ContentError):
        if path.suffix and (
            path.absolute().parent.name == FOLDER or _MISSIONS.search(Folder(path.parent).read(path.name))
        ):
            return path
    return None


def levels_of(path: Path, assets: Path) -> list[str]:
    """Those of a campaign's levels that exist."""
    with suppress(ContentError):
        campaign = read_campaign(path)[0]
        return [name for name in level_names(assets) if campaign.mission(fold_name(name))]
    return []


def check_campaign(path: Path, assets: Path) -> list[Problem]:
    """A level's own problems are left to the check of that level."""
    try:
        campaign, document = read_campaign(path)
    except ContentError as error:
        return list(error.problems)
    names, problems = {fold_name(each) for each in level_names(assets)}, list[Problem]()
    levels: dict[str, Level] = {}
    for section in ("missions", "challenges"):
        for index, mission in enumerate(getattr(campaign, section)):
            if mission.level not in names:
                problems.append(document.unknown((section, index, "level"), mission.level, names, "no level"))
                continue
            with suppress(ContentError):
                levels[mission.level] = level = open_scenario(mission.level, assets).level
                problems += _mission_problems(document, (section, index), mission, level)
    if all(each.level in levels for each in campaign.missions):
        problems += _carry_problems(document, campaign, [levels[each.level] for each in campaign.missions])
    with suppress(ContentError):
        kinds = read_rules(Folder(assets), Folder(assets))[0].kinds
        problems += [
            document.unknown(("cast", name, "portrait"), each.portrait, kinds, "no kind in the assets' rules")
            for name, each in campaign.cast.items()
            if each.portrait not in kinds
        ]
    return problems


def _mission_problems(document: Document, at: KeyPath, mission: Mission, level: Level) -> Iterator[Problem]:
    name, place = quoted(mission.level), (*at, "level")
    if not human_of(level):
        yield document.problem(place, f"{name} has no seat for a person.", 'Give a player control = "human".')
    if at[0] == "missions" and level.victory == "none":
        yield document.problem(place, f"{name} can't be won.", 'Give it victory = "hq" or "triggers".')
    if at[0] == "challenges" and isinstance(level.variables.get(SCORE, False), bool):
        yield document.problem(place, f"{name} keeps no score.", f"Add {SCORE} = 0 to its [variables].")
    if mission.veterans and at[0] == "challenges":
        yield document.problem((*at, "veterans"), "no veterans join a challenge.", "Delete this.")
    elif mission.veterans and all(each.name != VETERANS_REGION for each in level.regions):
        cause = f"{name} has no place for them to arrive."
        yield document.problem(
            (*at, "veterans"), cause, f'Give it a region called "{VETERANS_REGION}".', severity="warning"
        )
    objectives = [each for each in level.actions if isinstance(each, SetObjective)]
    done = {fold_name(each.objective) for each in objectives if each.status == "done"}
    for index, medal in enumerate(mission.medals):
        if medal.objective not in done:
            cause = f"no trigger of {name} marks an objective called {quoted(medal.objective)} as done."
            yield document.problem(
                (*at, "medals", index, "objective"), cause, suggest(medal.objective, done), severity="warning"
            )


def _carry_problems(document: Document, campaign: Campaign, levels: list[Level]) -> Iterator[Problem]:
    known = {name for level in levels for name in level.variables}
    for index, name in enumerate(campaign.carry):
        types = {isinstance(level.variables[name], bool) for level in levels if name in level.variables}
        if not types:
            yield document.unknown(("carry", index), name, known, "no variable of any mission")
        elif len(types) > 1:
            cause = f"{quoted(name)} is a number in one mission, and true or false in another."
            yield document.problem(("carry", index), cause, "Make them alike.")
