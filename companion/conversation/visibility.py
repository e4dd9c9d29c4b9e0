"""Decides what a device may see of a game. Every page and download that could show a secret asks `may_see`."""

from typing import Literal

from companion.conversation.place import BaseDevice
from companion.conversation.shared_game import SharedGame
from companion.core.undo_history import KeptPlan


def may_see(secret: Literal["totals"] | KeptPlan, shared: SharedGame, device: BaseDevice | None) -> bool:
    """Return whether a device may see a secret. With no device, return whether everyone may, as in a download.

    - A kept plan is for its player's own device. One that was kept on the table's device shows there too.
    - In a game with final scoring, the totals are for everyone once the winner is revealed. Before that a player can
      look them up, and during the scoring has to ask for them first.
    """
    if secret == "totals" and (shared.type.ends_with_result or (shared.result and not shared.is_revealing)):
        return True
    if device is None or device.only_watches:
        return False
    if isinstance(secret, KeptPlan):
        return device.holder == secret.player if device.holder else not secret.is_private
    return not shared.has_secret_totals or device.has_asked_for_totals(shared)


def visible_plan(player: str | None, shared: SharedGame, device: BaseDevice) -> str | None:
    """Return the moves of `player`'s kept plan in notation, or None if there is none or `device` may not see it."""
    kept = shared.game.kept_plan(player)
    return kept.line if kept and may_see(kept, shared, device) else None
