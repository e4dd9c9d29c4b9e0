"""Builds the story in a Hair Band recap: each band's Awesome by round, and a diary of its notable moves."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from companion.core.game import Game
from companion.core.moves import Move
from companion.core.owed import say_option
from companion.core.receipts import Receipt
from companion.core.story import GameStory, Race, Story, StoryLine, series_by_player
from companion.core.text.english import listed, printed_name
from companion.hair import deal, rulebook, signing
from companion.hair.effects import as_loss, has_gain
from companion.hair.state import Band, Song, Strip, Table, band_of
from companion.hair.values import BENEFITS, show_name

LineKind = Literal["song", "flop", "show", "triumph", "drama", "rocker", "drummer"]
_SHOW_LINES: dict[str, tuple[str, LineKind]] = {
    "sucked": ("Sucked at {show}", "flop"),
    "rocked": ("Rocked at {show}", "show"),
    "kicked-ass": ("Kicked ass at {show}", "triumph"),
}


def _say_song(song: Song) -> str:
    quality = rulebook.QUALITIES[song.quality].rstrip("!")
    kind = rulebook.SONG_TYPES[song.type] if song.type else "Song"
    return f"“{song.title}”, a {quality} {kind}" if song.title else f"a {quality} {kind}"


class _Diary:
    """One band's diary, which is written move by move during a replay."""

    def __init__(self) -> None:
        self.lines: list[StoryLine] = []
        self._moves: Counter[str] = Counter()
        self._drama_drawn = 0
        self._songs: Counter[Song] = Counter()
        self._drama = 0
        self._rockers: dict[str, str] = {}
        """The names of the band's Rockers before the current move."""

    @property
    def counts(self) -> dict[str, int]:
        return {
            "Songs": self._songs.total(),
            "Shows": self._moves["show"],
            "Drama cards": self._drama_drawn,
            "Rockers replaced": self._moves["replace"],
        }

    def note_move(self, label: str, move: Move, receipt: Receipt, table: Table) -> None:
        if entry := _diary_entry(move, receipt, table, self._rockers):
            self.lines.append(StoryLine(label, *entry))
        self._moves[move.verb.name] += 1

    def note_band(self, label: str, band: Band) -> None:
        """Note changes in the band's Songs and Drama cards, which many different moves can cause."""
        songs = Counter(Song(song.quality, song.type, title=song.title) for song in band.songs)
        if songs != self._songs:
            self._note_songs(label, list((songs - self._songs).elements()), list((self._songs - songs).elements()))
        self._drama_drawn += max(0, band.drama - self._drama)
        self._songs, self._drama, self._rockers = songs, band.drama, dict(band.rocker_names)

    def _note_songs(self, label: str, new: list[Song], gone: list[Song]) -> None:
        """Add a diary line for each Song gained or lost. If a Song only had its type entered, update its line."""
        song_lines = [at for at, line in enumerate(self.lines) if line.kind == "song"]
        has_got_its_type = len(new) == 1 and gone == [new[0]._replace(type=None)]
        if has_got_its_type and song_lines:
            at = song_lines[-1]
            self.lines[at] = self.lines[at]._replace(text=f"Wrote {_say_song(new[0])}")
        else:
            self.lines += [StoryLine(label, f"Lost {_say_song(song)}", "drama") for song in gone]
            self.lines += [StoryLine(label, f"Wrote {_say_song(song)}", "song") for song in new]


def tell(game: Game[Strip]) -> GameStory:
    strip = game.table.state
    is_full = game.setup.depth == "full"
    diaries, awesome = _replay_diaries(game)
    series = series_by_player(game.setup.players, awesome) if is_full or strip.round > 1 else {}
    stories = []
    for band in strip.bands:
        diary = diaries[band.name]
        requirements = {label: key in band.contender.met for key, label in deal.REQUIREMENTS.items()}
        counts = diary.counts if is_full else {}
        stories.append(Story(band.name, diary.lines, counts, requirements=requirements, band=band.title))
    notes = [f"{band.name} had to leave, and is placed last." for band in strip.bands if band.has_left]
    standings = deal.standings(signing.check(strip))
    return GameStory(_headline(game), Race("Awesome", series), standings, stories, notes)


def _headline(game: Game[Strip]) -> str:
    strip, result = game.table.state, game.result
    if not result and strip.phase == "setup":
        return "The auditions are still on"
    if not result:
        return f"Round {strip.round}, and no Record Deal yet"
    winners = listed(result.winners)
    if result.decided_by == "tie":
        return f"{winners} tie, and nobody signs the Record Deal"
    if result.decided_by == "alone":
        return f"{winners} signs the Record Deal!"
    tie_breaker, _ = deal.TIE_BREAKERS[result.decided_by]
    return f"{winners} signs the Record Deal on a tie-break: {tie_breaker}"


def _replay_diaries(game: Game[Strip]) -> tuple[dict[str, _Diary], dict[int, list[int]]]:
    """Return each band's diary, and the bands' Awesome after each round. The auditions are round 0."""
    diaries = {name: _Diary() for name in game.setup.players}
    awesome = {0: [0] * len(diaries)}
    number = 1
    is_auditioning = game.setup.depth == "full"
    for receipt, table in game.replay.walk():
        move, bands = receipt.move, table.state.bands
        if move is None or receipt.error:
            continue
        if move.verb.name != "next":  # which belongs to the round that it closes
            number = table.state.round
        label = f"Round {number}"
        if move.player:
            diaries[move.player].note_move(label, move, receipt, table)
        for band in bands:
            diaries[band.name].note_band(label, band)
        awesome[0 if is_auditioning else number] = [band.awesome for band in bands]
        is_auditioning = table.state.phase == "setup"
    return diaries, awesome


def _diary_entry(move: Move, receipt: Receipt, table: Table, rockers: Mapping[str, str]) -> tuple[str, LineKind] | None:
    """Return the text and the kind of the line that a move adds to its band's diary, or None."""
    match move.verb.name:
        case "write":
            return f"Wrote {_say_song(Song(receipt.outcome, None))}", "song"
        case "show" | "perform":
            line, kind = _SHOW_LINES[receipt.outcome]
            return line.format(show=_say_show(table, move["card"])), kind
        case "band" if names := band_of(table, move).rocker_names:
            return f"Formed the band with {listed(names.values())}", "rocker"
        case "replace":
            return _replacement(move, rockers.get(move["rocker"]))
        case "drama":
            return _say_drama(move, receipt), "drama"
        case "take" if any(as_loss(gain) for gain in move["option"][0]):
            return f"Chose to {say_option(table, move['option'][0])}", "drama"
        case "emergency":
            return "Made the Emergency Call", "drama"
        case "lose" if table.state.phase == "drama":
            losses = [BENEFITS.say(loss) for loss in move["benefits"] if loss and not has_gain(loss[:1], "song")]
            return (f"Drama cost {listed(losses)}", "drama") if losses else None
        case "hire":
            return f"Hired {printed_name(move['name'])} as Manager", "rocker"
    return None


def _replacement(move: Move, leaving: str | None) -> tuple[str, LineKind]:
    """Return the diary's text and kind of line for a replaced Rocker, using the Rockers' names if they are known."""
    role, joining = rulebook.ROLES[move["rocker"]], printed_name(move["ratings"].name)
    who = f"{role} {leaving}" if leaving else f"the {role}"
    if move["rocker"] == "drums":
        return f"Fired {who}, and took on {joining}" if joining else f"Fired {who}", "drummer"
    return f"Replaced {who} with {joining}" if joining else f"Replaced {who}", "rocker"


def _say_drama(move: Move, receipt: Receipt) -> str:
    """Describe a resolved Drama card by its title, with the Awesome, Fans and Volume that it changed."""
    card = f"“{printed_name(move['card'])}”" if move["card"] else "Drama"
    drama = f"Dodged {card}" if receipt.outcome == "dodged" else f"Suffered {card}"
    changes = [change for change in receipt.changes if change.key in ("awesome", "fans", "volume")]
    costs = listed(f"{int(each.after) - int(each.before):+} {each.figure}".replace("-", "−") for each in changes)
    details = listed(filter(None, (move["note"], costs)))
    return f"{drama}: {details}" if details else drama


def _say_show(table: Table, card: str) -> str:
    """Return a Show's name with its venue, or the venue alone for a Show that was entered by hand."""
    level = None if card in rulebook.VENUES else table.box.get("shows", card, "level")
    return f"{show_name(card)} ({show_name(str(level))})" if level else show_name(card)
