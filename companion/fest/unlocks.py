"""Lets the time slots and the mud follow a token that is corrected.

A stored `set amenities 3` moves only the token. So a new one that opens or closes something is saved with the key
`tokens.amenities`, which does both.
"""

from companion.core.box import Box
from companion.core.corrections import SET
from companion.fest import changes
from companion.fest.state import Play
from companion.fest.sums import TRACKS, UNLOCKS, Track, Unlock

TOKENS = "tokens."


def follow_correction(play: Play) -> None:
    """Unlock what the corrected token has reached, and lock again what it has gone back over."""
    if play.move.verb is not SET:
        return
    key = play.move["key"]
    track = key.removeprefix(TOKENS)
    if track not in TRACKS or not (play.is_new or key.startswith(TOKENS)):
        return
    player = play.state.players[play.seat]
    for unlock, step in _unlock_steps(play.box, track).items():
        is_reached = getattr(player, track) >= step
        if (is_reached or play.state.corrected_step >= step) and getattr(player, unlock) != is_reached:
            changes.set_unlocked(play, player, unlock, is_unlocked=is_reached)
            play.infer(key=TOKENS + track)
    if play.move["key"].startswith(TOKENS):
        play.receipt.format = 3


def _unlock_steps(box: Box, track: Track) -> dict[Unlock, int]:
    """Return the lowest step of a track that is known to give each unlock, with no choice."""
    steps: dict[Unlock, int] = {}
    for step, benefit in sorted(box.known(("tracks", track, "benefits")).values.items()):
        for gain in benefit[0] if step and len(benefit) == 1 else ():
            if gain.kind in UNLOCKS:
                steps.setdefault(gain.kind, step)
    return steps
