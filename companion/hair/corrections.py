"""The values that the move `set` can correct in Hair Band, and the side effects of correcting each."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.core.corrections import attribute, entry
from companion.core.table import Setting
from companion.core.text.matching import slug
from companion.core.values import PLAYER, ListOf, Maybe, Number, Switch, Word
from companion.hair import check_mode, rulebook, values
from companion.hair.deal import TERMS
from companion.hair.ledger import Ledger
from companion.hair.rulebook import ALBUM_SONGS, LOCATIONS, QUALITY_AWESOME, RATINGS, SONG_TYPES, VENUES, WHITE_LINE
from companion.hair.state import REMAINING_FANS, Band, Die, Phase, Play, Song, Strip, Table, Talent, without
from companion.hair.values import SMALL, Rocker


class _Venues(Word):
    """A venue, which is written as its number and shown by its name."""

    def say(self, value: str) -> str:
        return LOCATIONS[value]


# Every `set` builds the settings anew, so their kinds are made once.
_NUMBER, _ROUND, _SWITCH = Number(), Number(1), Switch()
_FANS = Number(0, rulebook.MAX_FANS, range(0, 501, rulebook.FAN_STEP))
_BOOSTS, _PICKS, _ALBUM_COUNT = Number(0, rulebook.MAX_BOOSTS), Number(0, rulebook.PICK_SPACES), Number(0, ALBUM_SONGS)
_PHASE = Word("phase", ("setup", "dice", "drama", "flyers", "over"))
_FLYER_OWNERS, _DICE_OWNERS = ListOf(PLAYER, "Flyer", most=rulebook.FLYER_SPACES), ListOf(PLAYER, "die", most=9)
_ROCKER = Maybe(values.ROCKER_CARD, "not known")
_STICKERS = ListOf(_Venues("venue", VENUES), "Sticker", most=len(VENUES))


def settings(table: Table, seat: int | None) -> list[Setting]:
    return list(_table_settings(table) if seat is None else _band_settings(table, table.state.bands[seat]))


def _table_settings(table: Table) -> Iterator[Setting]:
    state = table.state
    yield attribute(state, "round", "round", _ROUND)
    if table.setup.depth != "full":
        return
    yield Setting("phase", "phase", _PHASE, state.phase, lambda phase: _set_phase(state, phase, state.turn))
    yield Setting("turn", "turn", Maybe(PLAYER, "nobody"), table.name(state.turn) or "", partial(_set_turn, table))
    yield Setting("start", "start player", PLAYER, table.name(state.start), partial(_set_start, table))
    tucked = state.tucked_card_at or ""
    yield Setting("tucked", "tucked card", Maybe(values.LOCATION, "none"), tucked, partial(_set_tucked, state))
    for place in state.flyers:
        label, tops = f"Flyers at {rulebook.FLYER_PLACES[place]}", tuple(map(table.name, state.tops(place)))
        yield Setting(f"flyers.{place}", label, _FLYER_OWNERS, tops, partial(_set_flyers, table, place))
    for key, name in LOCATIONS.items():
        yield entry(state.boosts, "boosts", key, f"Boost tokens at {name}", _BOOSTS)._replace(
            figure=f"Boosts at {name}"
        )
    for key, name in LOCATIONS.items():
        owners = tuple(table.name(die.seat) for die in state.dice.get(key, ()))
        yield Setting(f"dice.{key}", f"dice at {name}", _DICE_OWNERS, owners, partial(_set_dice, table, key))


def _set_phase(state: Strip, phase: Phase, turn: int | None) -> None:
    """Set the phase. Only the Dice phase has a turn, by default the start player's."""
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
    """Give a player the turn, which starts the Dice phase, or give it to nobody, which ends that phase."""
    state = table.state
    if name:
        _set_phase(state, "dice", table.seat_of(name))
    else:
        _set_phase(state, "drama" if state.phase == "dice" else state.phase, None)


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
    """Set whose dice are at a location. Any die that this adds gets the face 0, which means unknown."""
    state, old, seats = table.state, table.state.dice.pop(location, []), list(map(table.seat_of, owners))
    for at, seat in enumerate(seats):
        state.dice.setdefault(location, []).append(Die(seat, old[at].value if at < len(old) else 0, at + 1))
    for seat, band in enumerate(state.bands):
        band.visited = without(band.visited, location) + (location,) * seats.count(seat)


def _band_settings(table: Table, band: Band) -> Iterator[Setting]:
    now = table.state.round
    yield Setting("awesome", "Awesome", _NUMBER, band.awesome, partial(_set_awesome, band))
    yield Setting("fans", "Fans", _FANS, band.fans, partial(_set_fans, band, now))
    yield Setting(REMAINING_FANS, "Fans", _FANS, band.fans, partial(_set_remaining_fans, band, now), derived=True)
    yield Setting("album", "Album done", _SWITCH, band.has_album, partial(_set_album_done, band))
    yield attribute(band, "kickass", "Kick Ass at level III", _SWITCH)._replace(figure="Kick Ass at III")
    yield Setting("groupies", "Groupies", SMALL, band.groupies, partial(_set_groupies, band))
    yield entry(band.deal, "deal", "awesome", TERMS["awesome"], values.DEAL_AWESOME)
    yield entry(band.deal, "deal", "fans", TERMS["fans"], _FANS)
    if table.setup.depth != "full":
        yield from check_mode.settings(band)
        return
    yield attribute(band, "volume", "Volume", values.VOLUME)
    for key, label in RATINGS.items():
        put = partial(_set_picks, band, key)
        yield Setting(f"picks.{key}", f"{label} marker", _PICKS, band.picks[key], put, figure=f"{label} picks")
    songs = tuple((song.quality, song.type) for song in band.songs)
    yield Setting("songs", "Songs", ListOf(values.Songs(), "Song"), songs, partial(_set_songs, band, now))
    yield attribute(band, "gear", "Gear", ListOf(values.GEAR, "Gear", most=rulebook.MAX_GEAR + 1))
    yield attribute(band, "stickers", "Stickers", _STICKERS)
    yield attribute(band, "drama", "Drama cards", SMALL)
    yield attribute(band, "placed", "dice placed", ListOf(values.DIE, "die", most=rulebook.DICE + 1))
    yield attribute(band, "emergency", "Emergency Call left", _SWITCH)
    yield attribute(band, "manager_used", "Manager used", _SWITCH)
    for key in rulebook.ROCKERS:
        put = partial(_set_rocker, band, key)
        yield Setting(f"rockers.{key}", rulebook.ROLES[key], _ROCKER, band.rockers.get(key, ""), put, figure=key)
    yield Setting("manager", "Manager", Maybe(values.MANAGER_NAME, "nobody"), band.manager, partial(_set_manager, band))
    talents = tuple(talent.name for talent in band.talents)
    yield Setting("talents", "Talents", ListOf(values.TALENT_NAME, "Talent"), talents, partial(_set_talents, band))
    for key, name in SONG_TYPES.items():
        put = partial(_set_album, band, key)
        yield Setting(f"album_needs.{key}", f"{name}s on the Album", _ALBUM_COUNT, band.album.get(key, 0), put)


def after_correction(play: Play) -> None:
    """Finish a band's `set` move: validate the Groupie count, and book any Awesome that the correction implies."""
    ledger, key = Ledger(play), play.move["key"]
    band = ledger.band
    if key == "fans" and play.is_new and _keep_earlier_milestones(band):
        play.infer(key=REMAINING_FANS)
    if play.move["key"] == REMAINING_FANS:
        play.receipt.format = 3
    if key == "groupies":
        is_lowered = any(int(each.after) < int(each.before) for each in play.receipt.changes)
        if not (is_lowered and play.table.setup.depth == "full"):  # it may be the first of several wrong counts
            ledger.check_groupies()
    if not band.is_awesome_as_set:
        ledger.change("awesome", band.awesome_to_correct, "follows the correction")
    band.awesome_to_correct = 0


def _set_awesome(band: Band, awesome: int) -> None:
    band.awesome, band.is_awesome_as_set = awesome, True


def _set_fans(band: Band, now: int, fans: int) -> None:
    """Set the Fans. Milestones crossed upwards are marked as paid, and those crossed downwards as not reached.

    If such a milestone paid in this round (`now`), its Awesome is taken back, and is restored if the Fans go up again.
    """
    for milestone, awesome in rulebook.MILESTONES.items():
        if milestone <= fans and milestone not in band.milestones:
            band.milestones[milestone] = now if _restore_awesome(band, milestone, awesome) else 0
        elif fans < milestone <= band.fans and band.milestones.pop(milestone, None) == now:
            _take_back_awesome(band, milestone, awesome)
    band.fans = fans


def _set_remaining_fans(band: Band, now: int, fans: int) -> None:
    _set_fans(band, now, fans)
    _keep_earlier_milestones(band)


def _keep_earlier_milestones(band: Band) -> bool:
    """Mark the Fan milestones of earlier rounds as paid again. Return whether a correction had unmarked any."""
    dropped = [milestone for milestone in band.earlier_milestones if milestone not in band.milestones]
    band.milestones |= dict.fromkeys(dropped, 0)
    return bool(dropped)


def _set_picks(band: Band, rating: str, picks: int) -> None:
    """Set a Rating marker, and correct the Awesome that it earned in this round for passing the white line.

    If corrections move one marker below the line and another past it, the two were mixed up, and the Awesome stays.
    """
    if picks < WHITE_LINE <= band.picks[rating]:
        band.corrected_past_line = without(band.corrected_past_line, rating)
    if picks < WHITE_LINE and rating in band.past_line:
        band.past_line = (*without(band.past_line, rating), *band.corrected_past_line[:1])
        if not band.corrected_past_line:
            _take_back_awesome(band, rating, 1)
        band.corrected_past_line = band.corrected_past_line[1:]
    elif band.picks[rating] < WHITE_LINE <= picks:
        if any(_restore_awesome(band, each, 1) for each in (rating, *RATINGS)):
            band.past_line += (rating,)
        else:
            band.corrected_past_line += (rating,)
    band.picks[rating] = picks


def _take_back_awesome(band: Band, cause: int | str, awesome: int) -> None:
    band.awesome_revoked_for += (cause,)
    band.awesome_to_correct -= awesome


def _restore_awesome(band: Band, cause: int | str, awesome: int) -> bool:
    """Give back `awesome` and return True if a correction took it this round for `cause`, a milestone or rating."""
    if cause not in band.awesome_revoked_for:
        return False
    band.awesome_revoked_for = without(band.awesome_revoked_for, cause)
    band.awesome_to_correct += awesome
    return True


def _set_album_done(band: Band, is_done: bool) -> None:
    band.album_done, band.album_denied_with = is_done, None
    if band.has_album and not is_done:
        band.album_denied_with = tuple(band.songs)


def _set_groupies(band: Band, count: int) -> None:
    band.groupies, band.groupies_given = count, True


def _set_album(band: Band, song_type: str, count: int) -> None:
    counts = dict.fromkeys(SONG_TYPES, 0) | band.album | {song_type: count}
    total = sum(counts.values())
    band.album, band.is_album_partial = counts if total else {}, total != ALBUM_SONGS


def _set_manager(band: Band, name: str) -> None:
    """Set the band's Manager, and clear the player's note on the Manager if the name has changed."""
    if slug(name) != slug(band.manager):
        band.manager_note = ""
    band.manager = name


def _set_talents(band: Band, names: Sequence[str]) -> None:
    """Set the band's Talents. Newly added ones are only reminders at every location, even if the box has them."""
    known = {slug(talent.name): talent for talent in band.talents}
    band.talents = tuple(known.get(slug(name), Talent(name, "any", None, False, None, "by hand")) for name in names)


def _set_songs(band: Band, now: int, songs: Sequence[tuple[str, str | None]]) -> None:
    """Set the band's Songs. Kept Songs keep their round; the Awesome of those from round `now` is recalculated."""
    gone = list(band.songs)
    kept = [_take_song(gone, *song) for song in songs]
    band.songs = []
    for song, (quality, kind) in zip(kept, songs, strict=True):
        if song is None and gone:
            band.songs.append(_changed_song(band, now, gone.pop(0), quality)._replace(type=kind))
        else:
            band.songs.append(song or Song(quality, kind))
    for song in gone:
        band.reopen_album(song)
        if song.round == now:
            band.awesome_to_correct -= song.awesome


def _take_song(songs: list[Song], quality: str, kind: str | None) -> Song | None:
    """Remove the first Song of this quality and type from the list and return it, or None if there is none."""
    found = next((song for song in songs if (song.quality, song.type) == (quality, kind)), None)
    if found:
        songs.remove(found)
    return found


def _changed_song(band: Band, now: int, song: Song, quality: str) -> Song:
    was_written_now = song.round == now and song.awesome == QUALITY_AWESOME[song.quality]
    awesome = QUALITY_AWESOME[quality] if was_written_now else song.awesome
    band.awesome_to_correct += awesome - song.awesome
    return song._replace(quality=quality, awesome=awesome)


def _set_rocker(band: Band, name: str, rocker: Rocker | str) -> None:
    """Set the Rocker on the instrument `name`. If the ratings change, forget their name and any undrawn Talent."""
    old = band.rockers.pop(name, None)
    if not (old and isinstance(rocker, Rocker) and rocker.ratings == old.ratings):
        band.rocker_names.pop(name, None)
        band.talents_due = without(band.talents_due, name)
    if isinstance(rocker, Rocker):
        band.rockers[name] = rocker
