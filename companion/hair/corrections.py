"""Everything in Hair Band's books that can be corrected."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.core.corrections import Setting, attribute, entry
from companion.core.table import Phase
from companion.core.text.matching import slug
from companion.core.text.quoting import split
from companion.core.values import PLAIN, PLAYER, Kind, ListOf, Maybe, Number, Reading, Switch, Word
from companion.hair import given, sums
from companion.hair.deal import TERMS
from companion.hair.kinds import DIE, GEAR, LOCATION, MANAGER_NAME, QUALITY, SONG_TYPE, TALENT_NAME
from companion.hair.rockers import Rockers
from companion.hair.state import Band, Die, Rocker, Song, Strip, Table, Talent, place_name

FANS = Number(0, sums.MAX_FANS, range(0, 501, sums.FAN_STEP))
_SMALL = Number(usual=range(10))
_PHASE = Word("phase", ("setup", "dice", "drama", "flyers", "over"))


class Songs(Kind[tuple[str, str | None]]):
    """`hit:anthem`."""

    def parse(self, raw: str, reading: Reading = PLAIN) -> tuple[str, str | None]:
        quality, *kind = split(raw, ":", 1)
        return QUALITY.parse(quality, reading), SONG_TYPE.parse(kind[0], reading) if kind else None

    def write(self, value: tuple[str, str | None]) -> str:
        quality, kind = value
        return f"{quality}:{kind}" if kind else quality

    def say(self, value: tuple[str, str | None]) -> str:
        return sums.song_name(*value)


class _Venues(Word):
    """Written and picked by number, and said by name."""

    def say(self, value: str) -> str:
        return sums.LOCATIONS[value]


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
        kind = ListOf(PLAYER, "Flyer", most=sums.FLYER_SPACES)
        yield Setting(
            f"flyers.{place}", f"Flyers at {place_name(place)}", kind, tops, partial(_set_flyers, table, place)
        )
    for location, label in sums.LOCATIONS.items():
        yield entry(state.boosts, "boosts", location, f"Boosts at {label}", Number(0, sums.MAX_BOOSTS))
    for location, label in sums.LOCATIONS.items():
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
    yield attribute(band, "awesome", "Awesome", Number())
    yield Setting("fans", "Fans", FANS, band.fans, partial(_set_fans, band))
    yield Setting("album", "Album done", Switch(), band.album_done, partial(setattr, band, "album_done"))
    yield attribute(band, "kickass", "Kick Ass at III", Switch())
    yield Setting("groupies", "Groupies", _SMALL, band.groupies, partial(_set_groupies, band))
    yield entry(band.deal, "deal", "awesome", TERMS["awesome"], Number(usual=range(20, 41)))
    yield entry(band.deal, "deal", "fans", TERMS["fans"], FANS)
    if not is_full:
        yield from given.settings(band)
        return
    yield attribute(band, "volume", "Volume", Number(usual=range(sums.MAX_VOLUME + 1)))
    for rating, label in sums.RATINGS.items():
        yield entry(band.picks, "picks", rating, f"{label} picks", Number(0, sums.PICK_SPACES))
    songs = tuple((song.quality, song.type) for song in band.songs)
    yield Setting("songs", "Songs", ListOf(Songs(), "Song"), songs, partial(_set_songs, band))
    yield attribute(band, "gear", "Gear", ListOf(GEAR, "Gear", most=sums.MAX_GEAR + 1))
    yield attribute(
        band, "stickers", "Stickers", ListOf(_Venues("venue", sums.VENUES), "Sticker", most=len(sums.VENUES))
    )
    yield attribute(band, "drama", "Drama cards", _SMALL)
    yield attribute(band, "placed", "dice placed", ListOf(DIE, "die", most=sums.DICE + 1))
    yield attribute(band, "emergency", "Emergency Call left", Switch())
    yield attribute(band, "manager_used", "Manager used", Switch())
    for name in sums.ROCKERS:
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
    for at, (kind, label) in enumerate(sums.SONG_TYPES.items()):
        yield Setting(
            f"album_needs.{kind}",
            f"{label}s on the Album",
            Number(0, sums.ALBUM_SONGS),
            band.album[at] if band.album else 0,
            partial(_set_album, band, at),
        )


def _set_fans(band: Band, fans: int) -> None:
    """A milestone that the correction passes counts as paid on the way up, and as never reached on the way down."""
    for milestone in sums.MILESTONES:
        if milestone <= fans:
            band.milestones.setdefault(milestone, 0)
        elif milestone <= band.fans:
            band.milestones.pop(milestone, None)
    band.fans = fans


def _set_groupies(band: Band, count: int) -> None:
    band.groupies, band.groupies_given = count, True


def _set_album(band: Band, at: int, count: int) -> None:
    counts = list(band.album or [0] * len(sums.SONG_TYPES))
    counts[at] = count
    band.album = tuple(counts) if any(counts) else ()


def _set_manager(band: Band, name: str) -> None:
    """The note on what a Manager does goes with them."""
    if slug(name) != slug(band.manager):
        band.manager_note = ""
    band.manager = name


def _set_talents(band: Band, names: Sequence[str]) -> None:
    """A Talent that the books did not have is a reminder anywhere, whatever the box says of it."""
    known = {slug(talent.name): talent for talent in band.talents}
    band.talents = tuple(known.get(slug(name), Talent(name, "any", None, False, None, "by hand")) for name in names)


def _set_songs(band: Band, songs: Sequence[tuple[str, str | None]]) -> None:
    """A Song that stays in its place keeps its round and what it paid."""
    old = band.songs
    band.songs = [Song(quality, kind) for quality, kind in songs]
    for at, (was, now) in enumerate(zip(old, songs, strict=False)):
        if (was.quality, was.type) == now:
            band.songs[at] = was


def _set_rocker(band: Band, name: str, rocker: Rocker | str) -> None:
    """With other ratings it is another card, which has no name and brings no Talent."""
    old = band.rockers.pop(name, None)
    if not (old and isinstance(rocker, Rocker) and rocker.ratings == old.ratings):
        band.rocker_names.pop(name, None)
        band.talents_due = tuple(each for each in band.talents_due if each != name)
    if isinstance(rocker, Rocker):
        band.rockers[name] = rocker
