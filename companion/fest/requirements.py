"""What an artist or a project asks of a festival."""

from collections import Counter
from collections.abc import Sequence

from companion.core.benefits import Gain, Gains, Sort
from companion.core.box import Box
from companion.core.values import ListOf
from companion.fest.state import Player, printed
from companion.fest.sums import CONSTRUCTIONS, TRACKS

_SORTS = {kind: Sort(label, range(1, 4)) for kind, label in CONSTRUCTIONS.items()}
NEEDS = ListOf(Gains(_SORTS | {track: Sort(label, range(1, 10)) for track, label in TRACKS.items()}, "need"), "need")


def unmet(box: Box, player: Player, needs: Sequence[Gain]) -> list[str]:
    """Each gap, in words. Constructions add up (`wc,wc` is two), and a track counts by its printed value."""
    wanted: Counter[str] = Counter()
    for kind, amount, _ in needs:
        wanted[kind] = max(wanted[kind], amount) if kind in TRACKS else wanted[kind] + amount
    have = {kind: printed(box, player, kind) if kind in TRACKS else player.constructions[kind] for kind in wanted}
    labels = CONSTRUCTIONS | TRACKS
    return [
        f"{amount} {labels[kind]} ({player.name} has {have[kind]})"
        for kind, amount in wanted.items()
        if have[kind] < amount
    ]
