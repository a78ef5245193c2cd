"""Which missions are open, and the variables and veterans that each gets from those before it."""

from collections import Counter

from game.content.campaigns.campaign import VETERANS_REGION, Campaign, Mission
from game.content.campaigns.progress import Ending, Progress, Veteran
from game.content.levels.level import Level
from game.content.levels.scenario import Overrides, Scenario
from game.content.levels.seats import faction_of
from game.content.levels.start_forces import Obstacles, free_places
from game.content.levels.veterans import VeteranPlacement


def is_open(campaign: Campaign, progress: Progress, mission: Mission) -> bool:
    """A mission that is put in later shuts none that the player has reached."""
    if mission not in campaign.missions:
        return True
    onward = campaign.missions[max(campaign.missions.index(mission) - 1, 0) :]
    return mission == campaign.missions[0] or any(progress.won(each.level) for each in onward)


def next_mission(campaign: Campaign, progress: Progress) -> Mission:
    return next((each for each in campaign.missions if not progress.won(each.level)), campaign.missions[-1])


def human_of(level: Level) -> int:
    return next((number for number, each in enumerate(level.players, 1) if each.control == "human"), 0)


def carried_overrides(
    plain: Scenario, name: str, campaign: Campaign, progress: Progress, mission: Mission
) -> Overrides:
    """`plain` is the level as its file has it. Saves and replays keep the overrides, and so all of this."""
    endings = _endings_before(campaign, progress, mission)
    values = {key: value for ending in endings for key, value in ending.variables.items()}
    variables = {
        key: values[key]
        for key, own in plain.level.variables.items()
        if key in campaign.carry and key in values and isinstance(values[key], bool) == isinstance(own, bool)
    }
    veterans = _placed_veterans(plain, _available_veterans(endings), mission.veterans)
    return Overrides(campaign=name, difficulty=progress.difficulty, variables=variables, veterans=veterans)


def _endings_before(campaign: Campaign, progress: Progress, mission: Mission) -> list[Ending]:
    earlier = campaign.missions[: campaign.missions.index(mission)] if mission in campaign.missions else []
    return [progress.record(each.level).ending for each in earlier]


def _available_veterans(endings: list[Ending]) -> list[Veteran]:
    """Those that sat a mission out wait for a later one."""
    veterans = Counter[Veteran]()
    for ending in endings:
        veterans = veterans - Counter(ending.joined) + Counter(ending.survivors)
    return list(veterans.elements())


def _placed_veterans(plain: Scenario, veterans: list[Veteran], limit: int) -> list[VeteranPlacement]:
    """The best of the player's faction, on free ground round the middle of the level's region."""
    level, rules, player = plain.level, plain.rules, human_of(plain.level)
    region = next((each for each in level.regions if each.name == VETERANS_REGION), None)
    if region is None or not player:
        return []
    factions = (None, faction_of(level, rules, player) or rules.default_faction)
    known = [(each, rules.kinds[each.kind]) for each in veterans if each.kind in rules.kinds]
    able = [(each, kind) for each, kind in known if kind.mobile and kind.ranks and kind.faction in factions]
    able.sort(key=lambda it: (-it[0].rank, -it[1].cost, it[0].kind))
    chosen, obstacles = able[:limit], Obstacles.of(level.entities, rules.kinds)
    places = free_places(region.at, [kind for _, kind in chosen], plain.terrain, obstacles)
    return [
        VeteranPlacement(
            kind=each.kind, player=player, at=at, facing=facing, rank=min(each.rank, len(kind.ranks))
        )
        for (each, kind), (at, facing) in zip(chosen, places, strict=False)
    ]
