"""Offers the set-up checklist and the lesson at the start of a game. Playing on declines them."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from companion.conversation.lookup.lesson_cards import GUIDES
from companion.conversation.page import Choice
from companion.conversation.play.file_place import FilePlace
from companion.core.blocks import Section, Span, Text
from companion.core.game import AnyGame
from companion.core.setup_changes import has_fixed_seats
from companion.games import GAMES
from companion.store.games import GameFile
from companion.store.recent import read_saved


class FirstGameOffer:
    """What the devices at one game share about the offer. It is not saved."""

    def __init__(self) -> None:
        self.is_first_game: bool | None = None
        """None until the data folder has been searched."""
        self.is_table_laid = False
        """Whether the whole checklist has been ticked."""
        self._closed: WeakKeyDictionary[object, set[str]] = WeakKeyDictionary()

    def closed_on(self, device: object) -> set[str]:
        """Return the ids of the guides that were finished or skipped on this device, for the caller to add to."""
        return self._closed.setdefault(device, set())


def _is_first_game(file: GameFile) -> bool:
    """Return whether the data folder has no other game of this board game. Only files named otherwise are opened."""
    paths = [path for path in file.home.saved() if path.name != file.path.name]
    games = {path: path.name.partition("-")[0] for path in paths}
    if file.record.game in games.values():
        return False
    renamed = (read_saved(path) for path, game in games.items() if game not in GAMES)
    return not any(saved and saved.record and saved.record.game == file.record.game for saved in renamed)


def has_anyone_moved(game: AnyGame) -> bool:
    """Return whether the game has a player's move. The cards that are entered at set-up are nobody's."""
    return any(receipt.player for receipt in game.replay.receipts)


def _is_about_to_begin(place: FilePlace) -> bool:
    """Return whether no turn has been played, and nothing but the set-up's cards has been entered on this device."""
    has_only_cards = place.game.lines and not has_anyone_moved(place.game)
    has_entered = place.own_actions.latest and not has_only_cards
    return not (place.tasks.form or has_entered or place.shared.cached(has_fixed_seats))


def _is_at_first_game(place: FilePlace) -> bool:
    offer = place.shared.state_of(FirstGameOffer)
    if offer.is_first_game is None:
        offer.is_first_game = _is_first_game(place.shared.file)
    return offer.is_first_game


def guides_on_offer(place: FilePlace) -> list[str]:
    """Return the ids of the guides that a first game has yet to go through on this device, in their order."""
    if not (_is_about_to_begin(place) and _is_at_first_game(place)):
        return []
    offer = place.shared.state_of(FirstGameOffer)
    ids = ["lesson"] if offer.is_table_laid else ["table_setup", "lesson"]
    return [id for id in ids if id not in offer.closed_on(place.device)]


def with_first_game_offer(commands: list[Choice], place: FilePlace) -> list[Choice]:
    """Return the `commands` with the checklist and the lesson first and suggested, for as long as they are on offer."""
    ids = guides_on_offer(place)
    offered = [command._replace(is_suggested=True) for id in ids for command in commands if command.id == id]
    return [*offered, *(command for command in commands if command.id not in ids)]


def first_game_poster(game: str, guides: Sequence[str], first_move: Sequence[str]) -> Section:
    """Return the steps that lead to a first game's play. `first_move` says what to do once play begins."""
    steps = [(GUIDES[id].label, GUIDES[id].summary) for id in guides] + [("Play", " ".join(first_move))]
    blocks = [
        Text(line)
        for at, (title, about) in enumerate(steps)
        for line in (Span(f"{'Then' if at else 'Now'}: {title}", "lead"), Span(about, "quiet"), "")
    ]
    return Section("Your first game", blocks[:-1], look="poster", game=game)


def later_game_choices(place: FilePlace) -> list[Choice]:
    """Return the checklist as an ordinary choice, for the first question of a game that is not the first."""
    is_offered = not (place.game.lines or place.shared.state_of(FirstGameOffer).is_table_laid)
    return [Choice("table_setup", "Set up the table")] if is_offered and not _is_at_first_game(place) else []
