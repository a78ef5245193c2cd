"""Which saves are deleted to make room. docs/saves.md states the rule."""

from collections.abc import Iterator, Sequence

from game.match.saving.library import MatchSaves, StoredFile

RECENT_MATCHES = 10
KEPT_OF_EACH_TYPE = 3


def expired_saves(matches: Sequence[MatchSaves]) -> Iterator[StoredFile]:
    """`matches` has the last played first. The editor's trials are counted apart, to displace no match."""
    for trial in (False, True):
        group = [each for each in matches if each.id and each.id.trial == trial]
        for place, match in enumerate(group):
            kept = _kept(match, recent=place < RECENT_MATCHES)
            yield from (save for save in match.saves if save.prunable and save not in kept)


def _kept(match: MatchSaves, recent: bool) -> list[StoredFile]:
    def newest(save_type: str, count: int) -> list[StoredFile]:
        return [save for save in match.saves if save.save_type == save_type][:count]

    kept = newest("quick", 1)
    if recent or not match.finished:
        kept += [match.saves[0], max(match.saves, key=lambda save: save.tick)]
    if recent:
        kept += [
            save for save_type in ("quick", "auto", "left") for save in newest(save_type, KEPT_OF_EACH_TYPE)
        ]
    # While any save stays, so does the newest, which says whether the match is finished.
    if kept or not all(save.prunable for save in match.saves):
        kept.append(match.saves[0])
    return kept
