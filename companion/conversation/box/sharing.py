"""Sharing the user's box, and adding a friend's. Both are begun from the box itself, and from the backups' place."""

from functools import partial

from companion.conversation.box.disagreements import DisagreementsPlace
from companion.conversation.box.words import merge_warnings, say_merge, sharing_warnings
from companion.conversation.messages import line, remark
from companion.conversation.place import Place
from companion.conversation.playlog.backup_words import undone_items
from companion.conversation.playlog.choosing_files import where_to_save, which_file
from companion.conversation.task import Task, ask
from companion.core.blocks import Span
from companion.core.errors import Refused
from companion.forms.steps import Option, choose
from companion.games import GAMES
from companion.store import boxes, files, friends_box, paths, undo_log
from companion.store.box_sharing import known_names, shared_box
from companion.store.paths import found_boxes


def share_box(place: Place, game: str | None = None) -> Task[None]:
    """With no game, it asks which, if there are two boxes."""
    home = place.device.session.home
    games = [key for key in GAMES if game in (None, key) and home.box(key).is_file()]
    if not games:
        raise Refused("Your box is empty so far. It fills as you answer questions in a game.")
    game = games[0]
    if len(games) > 1:
        game = yield from ask(partial(choose, "Share which box?", [Option(GAMES[key].title, key) for key in games]))
    assert game
    name = f"{GAMES[game].title.lower().replace(' ', '-')}-box.toml"
    path = yield from where_to_save("Where shall the box's file go?", name)
    box = boxes.users_box(home, game)
    shared = shared_box(box, known_names(home))
    raw = boxes.dumps(shared.box)
    paths.check_replaceable(path, raw)
    files.write_out(path, raw)
    warnings = sharing_warnings(box, shared)
    if box.invented:
        warnings.append("Its numbers are invented, and it says so.")
    place.say(
        line(Span("✓ Saved ", "good"), files.named(path)),
        remark("Send that file to your friend. It names no player."),
        *(remark(warning, "warning") for warning in warnings),
    )


def add_friends_box(place: Place, game: str | None = None) -> Task[None]:
    """With no game, the file says which it is for."""
    path = yield from which_file("Which file is your friend's box?", found_boxes(game))
    theirs = boxes.read_box(path, game)
    merged, _ = friends_box.add_box(place.device.session.home, theirs, f"adding {path.name}")
    place.say(
        line(Span("✓ ", "good"), say_merge(merged)), *(remark(each, "warning") for each in merge_warnings(merged))
    )
    if merged.disagreements:
        place.device.open(DisagreementsPlace(place.device, [theirs], "Your friend's", place.message))


def undo_merge(place: Place, game: str) -> None:
    undone = undo_log.undo(place.device.session.home, "box", game)
    said = [item.text for item in undone_items(undone)]
    place.say(line(Span(f"✓ Took back {undone.what}. ", "good"), " ".join(said)))
