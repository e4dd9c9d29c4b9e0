"""The story of the Strip: the race for Awesome, and each band's diary."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from companion.core.benefits import Benefit
from companion.core.game import Game
from companion.core.moves import Move
from companion.core.owed import say_option
from companion.core.receipts import Receipt
from companion.core.result import Result
from companion.core.story import GameStory, LineKind, Race, Story, StoryLine, series_by_player
from companion.core.text.english import listed, printed_name
from companion.hair import deal, rulebook
from companion.hair.rockers import NamedRocker
from companion.hair.state import Band, Strip, Table, band_of
from companion.hair.values import BENEFITS, loss_in

_SHOW_KINDS: dict[str, LineKind] = {"sucked": "flop", "rocked": "show", "kicked-ass": "triumph"}


class _Song(NamedTuple):
    quality: str
    type: str | None
    title: str | None = None

    def __str__(self) -> str:
        quality = rulebook.QUALITIES[self.quality].rstrip("!")
        kind = rulebook.SONG_TYPES[self.type] if self.type else "Song"
        return f"“{self.title}”, a {quality} {kind}" if self.title else f"a {quality} {kind}"


class _Deed(NamedTuple):
    """A line of a diary, before it has its round."""

    text: str
    kind: LineKind


class _Diary:
    """What happens to one band, written down move by move."""

    def __init__(self) -> None:
        self.lines: list[StoryLine] = []
        self.counts = dict.fromkeys(("Songs", "Shows", "Drama cards", "Rockers replaced"), 0)
        self._songs: Counter[_Song] = Counter()
        self._drama = 0
        self._rockers: dict[str, str] = {}
        """Their names, as they were before the move."""

    def note_move(self, label: str, move: Move, receipt: Receipt, table: Table) -> None:
        if deed := _deed(move, receipt, table, self._rockers):
            self.lines.append(StoryLine(label, deed.text, deed.kind))
        if move.verb.name == "show":
            self.counts["Shows"] += 1
        elif move.verb.name == "replace":
            self.counts["Rockers replaced"] += 1

    def note_band(self, label: str, band: Band) -> None:
        """Songs and Drama cards come and go by many moves, so they are read off the band."""
        songs = Counter(_Song(song.quality, song.type, song.title) for song in band.songs)
        if songs != self._songs:
            self._note_songs(label, list((songs - self._songs).elements()), list((self._songs - songs).elements()))
        self.counts["Songs"] = len(band.songs)
        self.counts["Drama cards"] += max(0, band.drama - self._drama)
        self._songs, self._drama, self._rockers = songs, band.drama, dict(band.rocker_names)

    def _note_songs(self, label: str, new: list[_Song], gone: list[_Song]) -> None:
        """A Song whose type was chosen late is the same Song, so its line is mended."""
        song_lines = [at for at, line in enumerate(self.lines) if line.kind == "song"]
        has_got_its_type = len(new) == 1 and gone == [new[0]._replace(type=None)]
        if has_got_its_type and song_lines:
            at = song_lines[-1]
            self.lines[at] = self.lines[at]._replace(text=f"Wrote {new[0]}")
        else:
            self.lines += [StoryLine(label, f"Lost {song}", "drama") for song in gone]
            self.lines += [StoryLine(label, f"Wrote {song}", "song") for song in new]


def tell(game: Game[Strip]) -> GameStory:
    strip = game.table.state
    is_full = game.setup.depth == "full"
    diaries, awesome = _follow(game)
    series = series_by_player(game.setup.players, awesome) if is_full or strip.round > 1 else {}
    bands = [band.contender for band in strip.bands]
    standings, stories = deal.standings(deal.win_check(bands)), []
    for band, title in zip(bands, (each.title for each in strip.bands), strict=True):
        diary = diaries[band.name]
        requirements = {label: name in band.met for name, label in deal.REQUIREMENTS.items()}
        stories.append(
            Story(band.name, diary.lines, diary.counts if is_full else {}, requirements=requirements, band=title)
        )
    notes = [f"{band.name} had to leave, and is placed last." for band in bands if band.has_left]
    return GameStory(_headline(game), Race("Awesome", series), standings, stories, notes)


def _headline(game: Game[Strip]) -> str:
    if game.result:
        return _say_signing(game.result)
    strip = game.table.state
    if strip.phase == "setup":
        return "The auditions are still on"
    return f"Round {strip.round}, and no Record Deal yet"


def _say_signing(result: Result) -> str:
    who = listed(result.winners)
    if result.decided_by == "tie":
        return f"{who} tie, and nobody signs the Record Deal"
    if result.decided_by == "alone":
        return f"{who} signs the Record Deal!"
    label, _ = deal.TIE_BREAKERS[result.decided_by]
    return f"{who} signs the Record Deal on a tie-break: {label}"


def _follow(game: Game[Strip]) -> tuple[dict[str, _Diary], dict[int, list[int]]]:
    """Each band's diary, and the bands' Awesome after each round. What the auditions give belongs to round 0."""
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


def _deed(move: Move, receipt: Receipt, table: Table, rockers: Mapping[str, str]) -> _Deed | None:
    """What the move adds to its band's diary, if anything."""
    match move.verb.name:
        case "write":
            return _Deed(f"Wrote {_Song(receipt.outcome, None)}", "song")
        case "show" | "perform":
            result = rulebook.RESULTS[receipt.outcome].capitalize()
            return _Deed(f"{result} at {_say_show(table, move['card'])}", _SHOW_KINDS[receipt.outcome])
        case "band" if names := band_of(table, move).rocker_names:
            return _Deed(f"Formed the band with {listed(names.values())}", "rocker")
        case "replace":
            return _replacement(move, rockers.get(move["rocker"]))
        case "drama":
            return _Deed(_say_drama(move, receipt), "drama")
        case "take" if any(loss_in(gain) for gain in move["option"][0]):
            return _Deed(f"Chose to {say_option(table, move['option'][0])}", "drama")
        case "emergency":
            return _Deed("Made the Emergency Call", "drama")
        case "lose" if table.state.phase == "drama":
            losses = [BENEFITS.say(loss) for loss in move["benefits"] if loss and not _is_a_song(loss)]
            return _Deed(f"Drama cost {listed(losses)}", "drama") if losses else None
        case "hire":
            return _Deed(f"Hired {printed_name(move['name'])} as Manager", "rocker")
    return None


def _replacement(move: Move, leaving: str | None) -> _Deed:
    role, new = rulebook.ROLES[move["rocker"]], move["ratings"]
    who = f"{role} {leaving}" if leaving else f"the {role}"
    joining = printed_name(new.name) if isinstance(new, NamedRocker) else ""
    if move["rocker"] == "drums":
        return _Deed(f"Fired {who}, and took on {joining}" if joining else f"Fired {who}", "drummer")
    return _Deed(f"Replaced {who} with {joining}" if joining else f"Replaced {who}", "rocker")


def _say_drama(move: Move, receipt: Receipt) -> str:
    """By its title, with what it cost. Lost Songs and Rockers get lines of their own."""
    what = f"“{printed_name(move['card'])}”" if move["card"] else "Drama"
    drama = f"{receipt.outcome.capitalize()} {what}"
    changes = [change for change in receipt.changes if change.figure in ("Awesome", "Fans", "Volume")]
    costs = listed(f"{int(each.after) - int(each.before):+} {each.figure}".replace("-", "−") for each in changes)
    details = listed(filter(None, (move["note"], costs)))
    return f"{drama}: {details}" if details else drama


def _say_show(table: Table, card: str) -> str:
    """In a hurry, the venue's number stands in for the card."""
    if card in rulebook.VENUES:
        return rulebook.LOCATIONS[card]
    level = table.box.get("shows", card, "level")
    return f"{printed_name(card)} ({rulebook.LOCATIONS[str(level)]})" if level else printed_name(card)


def _is_a_song(loss: Benefit) -> bool:
    """A lost Song gets a line of its own."""
    return any(gain.kind == "song" for gain in loss[0])
