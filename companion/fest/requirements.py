"""The requirements on artists and projects."""

from collections import Counter
from collections.abc import Sequence

from companion.core.benefits import Gain, Gains, GainType
from companion.core.box import Box
from companion.core.values import ListOf
from companion.fest.rulebook import CONSTRUCTIONS, TRACKS
from companion.fest.state import Player, track_value

_SORTS = {kind: GainType(label, range(1, 4)) for kind, label in CONSTRUCTIONS.items()}
_SORTS.update((track, GainType(label, range(1, 10))) for track, label in TRACKS.items())
NEEDS = ListOf(Gains(_SORTS, "need"), "need")


def unmet_requirements(box: Box, player: Player, needs: Sequence[Gain]) -> list[str]:
    """Describe each of `needs` that the player fails. `wc,wc` needs two WCs; tracks are compared by printed value."""
    wanted: Counter[str] = Counter()
    for kind, amount, _ in needs:
        wanted[kind] = max(wanted[kind], amount) if kind in TRACKS else wanted[kind] + amount
    gaps = []
    for kind, amount in wanted.items():
        has = track_value(box, player, kind) if kind in TRACKS else player.constructions[kind]
        if has < amount:
            gaps.append(f"{amount} {_SORTS[kind].label} ({player.name} has {has})")
    return gaps
