"""Everything in Hair Band's books that can be corrected."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.core.corrections import attribute, entry
from companion.core.lazy import Lazy
from companion.core.table import Phase, Setting
from companion.core.text.matching import slug
from companion.core.text.quoting import split
from companion.core.values import PLAIN, PLAYER, Kind, ListOf, Maybe, Number, Reading, Switch, Word
from companion.hair import check_mode, rulebook
from companion.hair.deal import TERMS
from companion.hair.ledger import Books
from companion.hair.rockers import Rockers
from companion.hair.state import REMAINING_FANS, Band, Die, Play, Rocker, Song, Strip, Table, Talent, place_name
from companion.hair.values import DIE, GEAR, LOCATION, MANAGER_NAME, QUALITY, SONG_TYPE, TALENT_NAME

FANS = Number(0, rulebook.MAX_FANS, range(0, 501, rulebook.FAN_STEP))
_SMALL = Number(usual=range(10))
_PHASE = Word("phase", ("setup", "dice", "drama", "flyers", "over"))


class Songs(Kind[tuple[str, str | None]]):
    """`hit:anthem`."""

    picker = Lazy("companion.hair.forms.pickers:ask_song")

    def parse(self, raw: str, reading: Reading = PLAIN) -> tuple[str, str | None]:
        quality, *kind = split(raw, ":", 1)
        return QUALITY.parse(quality, reading), SONG_TYPE.parse(kind[0], reading) if kind else None

    def write(self, value: tuple[str, str | None]) -> str:
        quality, kind = value
        return f"{quality}:{kind}" if kind else quality

    def say(self, value: tuple[str, str | None]) -> str:
        return rulebook.song_name(*value)


class _Venues(Word):
    """Written and picked by number, and said by name."""

    def say(self, value: str) -> str:
        return rulebook.LOCATIONS[value]


def settings(table: Table, seat: int | None) -> list[Setting]:
    return list(_table(table) if seat is None else _band(table, table.state.bands[seat]))


def _table(table: Table) -> Iterator[Setting]:
    state = table.state
    yield attribute(state, "round", "round", Number(1))
    if table.setup.depth != "full":
        return
    yield Setting("phase", "phase", _PHASE, state.phase, lambda phase: _set_phase(state, phase, state.turn))
    yield Setting("turn", "turn", Maybe(PLAYER, "nobody"), table.name(state.turn) or "", partial(_set_turn, table))
    yield Setting("start", "start player", PLAYER, table.name(state.start), partial(_set_start, table))
    yield Setting(
        "tucked", "tucked card", Maybe(LOCATION, "none"), state.card_waits_at or "", partial(_set_tucked, state)
    )
    for place in state.flyers:
        tops = tuple(map(table.name, state.tops(place)))
        kind = ListOf(PLAYER, "Flyer", most=rulebook.FLYER_SPACES)
        yield Setting(
            f"flyers.{place}", f"Flyers at {place_name(place)}", kind, tops, partial(_set_flyers, table, place)
        )
    for location, label in rulebook.LOCATIONS.items():
        yield entry(state.boosts, "boosts", location, f"Boosts at {label}", Number(0, rulebook.MAX_BOOSTS))
    for location, label in rulebook.LOCATIONS.items():
        owners = tuple(table.name(die.seat) for die in state.dice.get(location, ()))
        yield Setting(
            f"dice.{location}",
            f"dice at {label}",
            ListOf(PLAYER, "die", most=9),
            owners,
            partial(_set_dice, table, location),
        )


def _set_phase(state: Strip, phase: Phase, turn: int | None) -> None:
    """Only the Dice phase has a turn, by default the start player's. After the set-up, every band counts as formed."""
    if phase != "dice":
        turn = None
    elif turn is None:
        turn = state.start
    if turn != state.turn:
        state.turn_open = False
    state.phase, state.turn = phase, turn
    if phase != "setup":
        for band in state.bands:
            band.formed = True


def _set_turn(table: Table, name: str) -> None:
    """A player's turn means the Dice phase, and nobody's ends it."""
    state = table.state
    if name:
        _set_phase(state, "dice", table.seat_of(name))
    elif state.phase == "dice":
        _set_phase(state, "drama", None)
    else:
        _set_phase(state, state.phase, None)


def _set_start(table: Table, name: str) -> None:
    state = table.state
    state.start = table.seat_of(name)
    if state.phase == "dice" and not state.dice:
        state.turn = state.start


def _set_tucked(state: Strip, location: str) -> None:
    state.tucked, state.tuck_taken = location or None, False


def _set_flyers(table: Table, place: str, owners: Sequence[str]) -> None:
    table.state.flyers[place] = [[table.seat_of(name)] for name in owners]


def _set_dice(table: Table, location: str, owners: Sequence[str]) -> None:
    """A die that the books did not have shows no value."""
    state, old = table.state, table.state.dice.pop(location, [])
    seats = list(map(table.seat_of, owners))
    if seats:
        state.dice[location] = [
            Die(seat, old[at].value if at < len(old) else 0, at + 1) for at, seat in enumerate(seats)
        ]
    for seat, band in enumerate(state.bands):
        band.visited = tuple(each for each in band.visited if each != location)
        band.visited += tuple(location for owner in seats if owner == seat)


def _band(table: Table, band: Band) -> Iterator[Setting]:
    is_full = table.setup.depth == "full"
    now = table.state.round
    yield Setting("awesome", "Awesome", Number(), band.awesome, partial(_set_awesome, band))
    yield Setting("fans", "Fans", FANS, band.fans, partial(_set_fans, band, now))
    yield Setting(REMAINING_FANS, "Fans", FANS, band.fans, partial(_set_remaining_fans, band, now), derived=True)
    yield Setting("album", "Album done", Switch(), band.has_album, partial(_set_album_done, band))
    yield attribute(band, "kickass", "Kick Ass at III", Switch())
    yield Setting("groupies", "Groupies", _SMALL, band.groupies, partial(_set_groupies, band))
    yield entry(band.deal, "deal", "awesome", TERMS["awesome"], Number(usual=range(20, 41)))
    yield entry(band.deal, "deal", "fans", TERMS["fans"], FANS)
    if not is_full:
        yield from check_mode.settings(band)
        return
    yield attribute(band, "volume", "Volume", Number(usual=range(rulebook.MAX_VOLUME + 1)))
    for rating, label in rulebook.RATINGS.items():
        picks, put = Number(0, rulebook.PICK_SPACES), partial(_set_picks, band, rating)
        yield Setting(f"picks.{rating}", f"{label} picks", picks, band.picks[rating], put)
    songs = tuple((song.quality, song.type) for song in band.songs)
    yield Setting("songs", "Songs", ListOf(Songs(), "Song"), songs, partial(_set_songs, band, now))
    yield attribute(band, "gear", "Gear", ListOf(GEAR, "Gear", most=rulebook.MAX_GEAR + 1))
    yield attribute(
        band, "stickers", "Stickers", ListOf(_Venues("venue", rulebook.VENUES), "Sticker", most=len(rulebook.VENUES))
    )
    yield attribute(band, "drama", "Drama cards", _SMALL)
    yield attribute(band, "placed", "dice placed", ListOf(DIE, "die", most=rulebook.DICE + 1))
    yield attribute(band, "emergency", "Emergency Call left", Switch())
    yield attribute(band, "manager_used", "Manager used", Switch())
    for name in rulebook.ROCKERS:
        yield Setting(
            f"rockers.{name}",
            name,
            Maybe(Rockers(), "not known"),
            band.rockers.get(name, ""),
            partial(_set_rocker, band, name),
        )
    yield Setting("manager", "Manager", Maybe(MANAGER_NAME, "nobody"), band.manager, partial(_set_manager, band))
    talents = tuple(talent.name for talent in band.talents)
    yield Setting("talents", "Talents", ListOf(TALENT_NAME, "Talent"), talents, partial(_set_talents, band))
    for at, (kind, label) in enumerate(rulebook.SONG_TYPES.items()):
        yield Setting(
            f"album_needs.{kind}",
            f"{label}s on the Album",
            Number(0, rulebook.ALBUM_SONGS),
            band.album[at] if band.album else 0,
            partial(_set_album, band, at),
        )


def after_correction(play: Play) -> None:
    """Checks a count of Groupies, and books the Awesome that goes with the corrected figure."""
    if not play.move.player:
        return
    books, key = Books(play), play.move["key"]
    band = books.band
    if key == "fans" and play.is_new and _keep_earlier_milestones(band):
        play.infer(key=REMAINING_FANS)
    if play.move["key"] == REMAINING_FANS:
        play.receipt.format = 3
    if key == "groupies":
        is_lowered = any(int(each.after) < int(each.before) for each in play.receipt.changes)
        if not (is_lowered and play.table.setup.depth == "full"):  # it may be the first of several wrong counts
            books.check_groupies()
    if not band.is_awesome_as_set:
        books.change("awesome", band.awesome_to_correct, "follows the correction")
    band.awesome_to_correct = 0


def _set_awesome(band: Band, awesome: int) -> None:
    band.awesome, band.is_awesome_as_set = awesome, True


def _set_fans(band: Band, now: int, fans: int) -> None:
    """A milestone that the correction passes counts as paid on the way up, and as never reached on the way down.

    One that the books have paid in this round gives its Awesome back, and gets it again if the Fans are put back.
    """
    for milestone, awesome in rulebook.MILESTONES.items():
        if milestone <= fans and milestone not in band.milestones:
            band.milestones[milestone] = now if _put_back(band, milestone, awesome) else 0
        elif fans < milestone <= band.fans and band.milestones.pop(milestone, None) == now:
            _correct_away(band, milestone, awesome)
    band.fans = fans


def _set_remaining_fans(band: Band, now: int, fans: int) -> None:
    _set_fans(band, now, fans)
    _keep_earlier_milestones(band)


def _keep_earlier_milestones(band: Band) -> bool:
    """Counts them as paid, and returns whether a correction had dropped any."""
    dropped = [milestone for milestone in band.earlier_milestones if milestone not in band.milestones]
    band.milestones |= dict.fromkeys(dropped, 0)
    return bool(dropped)


def _set_picks(band: Band, rating: str, picks: int) -> None:
    """The white line's Awesome follows as a Fan milestone's does. Where two markers were mixed up, it goes to the other."""
    if picks < rulebook.WHITE_LINE <= band.picks[rating]:
        band.corrected_over = tuple(each for each in band.corrected_over if each != rating)
    if picks < rulebook.WHITE_LINE and rating in band.past_line:
        band.past_line = (*(each for each in band.past_line if each != rating), *band.corrected_over[:1])
        if not band.corrected_over:
            _correct_away(band, rating, 1)
        band.corrected_over = band.corrected_over[1:]
    elif band.picks[rating] < rulebook.WHITE_LINE <= picks:
        if any(_put_back(band, each, 1) for each in (rating, *rulebook.RATINGS)):
            band.past_line += (rating,)
        else:
            band.corrected_over += (rating,)
    band.picks[rating] = picks


def _correct_away(band: Band, cause: int | str, awesome: int) -> None:
    band.corrected_away += (cause,)
    band.awesome_to_correct -= awesome


def _put_back(band: Band, cause: int | str, awesome: int) -> bool:
    """Gives the Awesome again if a correction has taken it in this round, and returns whether one had."""
    if cause not in band.corrected_away:
        return False
    band.corrected_away = tuple(each for each in band.corrected_away if each != cause)
    band.awesome_to_correct += awesome
    return True


def _set_album_done(band: Band, is_done: bool) -> None:
    band.album_done, band.album_denied_with = is_done, None
    if band.has_album and not is_done:
        band.album_denied_with = tuple(band.songs)


def _set_groupies(band: Band, count: int) -> None:
    band.groupies, band.groupies_given = count, True


def _set_album(band: Band, at: int, count: int) -> None:
    counts = list(band.album or [0] * len(rulebook.SONG_TYPES))
    counts[at] = count
    band.album = tuple(counts) if any(counts) else ()
    band.is_album_in_part = sum(counts) != rulebook.ALBUM_SONGS


def _set_manager(band: Band, name: str) -> None:
    """The note on what a Manager does goes with them."""
    if slug(name) != slug(band.manager):
        band.manager_note = ""
    band.manager = name


def _set_talents(band: Band, names: Sequence[str]) -> None:
    """A Talent that the books did not have is a reminder anywhere, whatever the box says of it."""
    known = {slug(talent.name): talent for talent in band.talents}
    band.talents = tuple(known.get(slug(name), Talent(name, "any", None, False, None, "by hand")) for name in names)


def _set_songs(band: Band, now: int, songs: Sequence[tuple[str, str | None]]) -> None:
    """A Song that stays keeps its round and what it paid. The Awesome of one written in this round follows its quality."""
    gone = list(band.songs)
    kept = [_take_song(gone, *song) for song in songs]
    band.songs = []
    for song, (quality, kind) in zip(kept, songs, strict=True):
        if song is None and gone:
            band.songs.append(_changed_song(band, now, gone.pop(0), quality)._replace(type=kind))
        else:
            band.songs.append(song or Song(quality, kind))
    for song in gone:
        band.lost_song(song)
        if song.round == now:
            band.awesome_to_correct -= song.awesome


def _take_song(songs: list[Song], quality: str, kind: str | None) -> Song | None:
    """Removes the first such Song from the list, and returns it."""
    found = next((song for song in songs if (song.quality, song.type) == (quality, kind)), None)
    if found:
        songs.remove(found)
    return found


def _changed_song(band: Band, now: int, song: Song, quality: str) -> Song:
    was_written_now = song.round == now and song.awesome == rulebook.QUALITY_AWESOME[song.quality]
    awesome = rulebook.QUALITY_AWESOME[quality] if was_written_now else song.awesome
    band.awesome_to_correct += awesome - song.awesome
    return song._replace(quality=quality, awesome=awesome)


def _set_rocker(band: Band, name: str, rocker: Rocker | str) -> None:
    """With other ratings it is another card, which has no name and brings no Talent."""
    old = band.rockers.pop(name, None)
    if not (old and isinstance(rocker, Rocker) and rocker.ratings == old.ratings):
        band.rocker_names.pop(name, None)
        band.talents_due = tuple(each for each in band.talents_due if each != name)
    if isinstance(rocker, Rocker):
        band.rockers[name] = rocker
