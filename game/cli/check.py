"""`isofront check`: reports the problems of levels and assets."""

import argparse
import json
import os
from dataclasses import asdict, replace
from pathlib import Path

from game.content.files.sources import Folder, require_assets
from game.content.problems import ContentError, Problem, counted, in_order


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "levels",
        nargs="*",
        metavar="LEVEL",
        help="a level's name or path, or a campaign's; by default, all the assets",
    )
    parser.add_argument("--json", action="store_true", help="print the problems as JSON")


def run(options: argparse.Namespace) -> int:
    checked, found = _check(options.levels, options.assets)
    problems = [replace(each, file=_short(each.file)) for each in in_order(found)]
    errors = sum(each.severity == "error" for each in problems)
    warnings = len(problems) - errors
    if options.json:
        report = {
            "ok": not errors,
            "errors": errors,
            "warnings": warnings,
            "levels": list(map(_short, checked)),
        }
        print(json.dumps(report | {"problems": list(map(asdict, problems))}, indent=2))
    else:
        outcome = (
            f"{counted(errors, 'error')} and {counted(warnings, 'warning')}" if problems else "no problems"
        )
        print(*problems, f"Checked {counted(len(checked), 'level')}: {outcome}.", sep="\n")
    return 1 if errors else 0


def _check(levels: list[str], root: Path) -> tuple[list[str], list[Problem]]:
    from game.checks.campaigns import check_campaign, find_campaign, levels_of
    from game.checks.models import ModelCheck
    from game.checks.playable import check_level
    from game.checks.triggers import wording_problems
    from game.content.campaigns.campaign import campaign_names, campaign_path
    from game.content.files.documents import ANY_TOML
    from game.content.levels.paths import find_level
    from game.content.levels.scenario import Scenario
    from game.content.rules.reading import read_rules
    from game.content.rules.ruleset import Rules
    from game.content.sounds import sound_problems, voice_problems
    from game.ui.input.actions import ACTIONS
    from game.ui.input.bindings import controls_problems

    assets, check_models = Folder(root), ModelCheck()

    def check_rules(rules: Rules) -> list[Problem]:
        return [*check_models(rules), *voice_problems(rules, assets)]

    def check_assets(scenario: Scenario) -> list[Problem]:
        return [*check_rules(scenario.rules), *wording_problems(scenario, root, ACTIONS)]

    checked: list[str] = []
    problems: list[Problem] = []
    try:
        require_assets(root)
    except ContentError as error:
        return checked, list(error.problems)
    if not levels:
        problems += [*controls_problems(assets), *sound_problems(root)]
        for name in campaign_names(root):
            problems += check_campaign(campaign_path(name, root), root)
        try:
            rules, faults = read_rules(assets, assets)
            problems += [*faults, *check_rules(rules)]
        except ContentError as error:
            problems += error.problems
    everything = sorted(str(it) for it in root.glob(f"levels/**/{ANY_TOML}") if it.parent.name[0] != ".")
    named: list[str] = []
    for name in levels:
        campaign = find_campaign(name, root)
        problems += check_campaign(campaign, root) if campaign else []
        named += levels_of(campaign, root) if campaign else [name]
    for level in named if levels else everything:
        try:
            path = find_level(level, root)
        except ContentError as error:
            problems += error.problems
            continue
        checked.append(str(path))
        problems += check_level(path.name, Folder(path.parent), assets, check_assets)
    return checked, problems


def _short(file: str) -> str:
    return file.removeprefix(f"{Path.cwd()}{os.sep}")
