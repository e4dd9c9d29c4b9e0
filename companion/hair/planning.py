"""Looking ahead: what a band still needs to win, whether it could win this round, and support for what-if plans."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate, combinations_with_replacement
from operator import itemgetter

from companion.core.benefits import Benefit
from companion.core.plans import FigureList, ScoreChange
from companion.core.receipts import Receipt
from companion.hair import rulebook
from companion.hair.abilities import known_uses
from companion.hair.deal import REQUIREMENTS, TO_WIN, Contender
from companion.hair.effects import Effect, effects_of, is_fully_described, works_at
from companion.hair.flyers import FLYER_REWARD, majority
from companion.hair.ledger import SONG_TYPE_CHOICE
from companion.hair.rounds import drop_what_is_owed, skip_to_next_round
from companion.hair.rulebook import DICE, FIRST_SPACE_BONUS, LOCATIONS, MILESTONES, VENUES, WHITE_LINE
from companion.hair.scores import HEADLINER, GradedScore, known_rewards, show_score, song_score
from companion.hair.shows import missing_stickers
from companion.hair.signing import needs, say_needs
from companion.hair.state import Band, Play, Table
from companion.hair.values import TESTED


def dice_to_sign(table: Table, seat: int, most: int = DICE + 1) -> int | None:
    """Return the fewest dice with which a band could still sign in this round, or None if `most` are not enough.

    This is the best case: the best die for each score, all the band's Volume, the best known Show, its cards and
    Groupies, Gear for sale, what it is owed, the white line and Flyer majorities. It leaves out luck: Boost tokens,
    Drama, and three 6s that are yet to be rolled.
    """
    if table.state.phase in ("setup", "over") or table.state.bands[seat].has_left:
        return None
    case = _BestCase(table, seat)
    for count in range(min(most, case.dice) + 1):
        placements = filter(case.could_get_album_or_kick_ass, combinations_with_replacement(LOCATIONS, count))
        if any(case.signs_with(each) for each in placements if _may_play(case.band, each)):
            return count
    return None


def _may_play(band: Band, locations: Sequence[str]) -> bool:
    """Return whether the band may place dice at `locations`: each venue once a round, and the lower venues first."""
    venues = [location for location in locations if location in VENUES]
    if len(set(venues)) < len(venues) or set(venues) & set(band.visited):
        return False
    return all(lower in venues for venue in venues for lower in missing_stickers(band, venue))


def say_who_could_sign(table: Table) -> list[str]:
    """Return a one-line warning that names the bands that could win in this round, or [] if none could."""
    return list(table.once("could sign", partial(_find_who_could_sign, table)))


def _find_who_could_sign(table: Table) -> list[str]:
    """Compute `say_who_could_sign` without the cache. A band's fourth die counts only once it has placed three."""
    near = []
    for seat, band in enumerate(table.state.bands):
        if (dice := dice_to_sign(table, seat, most=max(1, DICE - len(band.placed)))) is not None:
            wording = {0: "{name} (already)", 1: "{name} (in 1 turn)"}.get(dice, "{name} (in {dice} turns)")
            near.append((dice, wording.format(name=band.name, dice=dice)))
    names = ", ".join(name for _, name in sorted(near, key=itemgetter(0)))
    return [f"⚠ At best, could win this round: {names}"] if names else []


def say_next_round(table: Table) -> list[str]:
    """Name each band that is close to signing in check mode's new round, with what it lacks. The nearest come first."""
    playing = [band for band in table.state.bands if not band.has_left]
    close = [band for band in playing if len(_after_a_good_round(table, band.contender).met) >= TO_WIN - 1]
    lines = []
    for band in sorted(close, key=lambda band: -len(band.contender.met)):
        standing = band.contender
        gaps = [
            f"{REQUIREMENTS[key]} (not given)" if key in standing.not_given else gap
            for key, gap in standing.missing.items()
        ]
        count = TO_WIN - len(standing.met)
        lines.append(f"⚠ {band.name} could sign in round {table.state.round}, with {count} of: {' · '.join(gaps)}")
    if lines or any(band.contender.not_given for band in playing):
        return lines
    return [f"No band is close to signing in round {table.state.round}."]


def _after_a_good_round(table: Table, band: Contender) -> Contender:
    """Return the band with the Awesome of three Hit Songs and its Groupies, and the Fans of every Flyer reward.

    Check mode knows no Songs, Stickers or cards. So a band is close if this leaves it at most one requirement short.
    """
    awesome = band.awesome + band.groupies + DICE * max(rulebook.QUALITY_AWESOME.values())
    return band._replace(awesome=awesome, fans=band.fans + _MAJORITY["fans"] * len(table.state.flyers))


_EVERYWHERE = tuple(LOCATIONS)
_Amounts = Counter[str]
"""Best-case amounts by kind of gain, such as {"awesome": 2, "fans": 25}."""


@lru_cache
def _most_of(benefit: Benefit) -> _Amounts:
    """Return the most of each kind of gain that any alternative of `benefit` gives. It is cached: do not mutate it."""
    return _best(_total(Counter({gain.kind: gain.amount}) for gain in side) for side in benefit)


def _best(several: Iterable[_Amounts]) -> _Amounts:
    best: _Amounts = Counter()
    for gains in several:
        best |= gains
    return best


def _total(several: Iterable[_Amounts]) -> _Amounts:
    total: _Amounts = Counter()
    for gains in several:
        total.update(gains)
    return total


_MAJORITY = _most_of(FLYER_REWARD)


class _CardGains:
    """Estimates the most that one card effect can gain, apart from its bonus to a score."""

    def __init__(self, effect: Effect) -> None:
        self.effect, self.gains = effect, _most_of(effect.rewards)
        self.locations = [each for each in LOCATIONS if works_at(effect.at, each, _EVERYWHERE)]

    def brings(self, locations: Sequence[str], volume: int) -> _Amounts:
        """Return the card's gains with dice at `locations`. One that needs no die repeats while `volume` lasts."""
        effect = self.effect
        times = sum(location in self.locations for location in locations)
        if effect.needs_no_die:
            times = volume // effect.fee if effect.fee else 1
        if effect.often != "always":
            times = min(times, 1)
        return _total([self.gains] * times)


class _BestCase:
    """Estimates the most that one band could still gain in this round, to tell whether it could win."""

    def __init__(self, table: Table, seat: int) -> None:
        state, box = table.state, table.box
        self.table, self.seat, self.band = table, seat, state.bands[seat]
        self.dice = 0
        if state.phase == "dice":
            has_fourth = state.fourth is None or seat in state.fourth
            self.dice = max(0, DICE + (1 if has_fourth else 0) - len(self.band.placed))
        self._majorities = sum(majority(state, place) == seat for place in state.flyers)
        self._effects = [use.effect for use in known_uses(table, self.band)]
        self._cards = [_CardGains(effect) for effect in self._effects if effect.rewards]
        known_gear = (name for name in box.names("gear") if is_fully_described(box, "gear", name))
        self._gear = [effect for name in known_gear for effect in effects_of(box, "gear", name)]
        self._for_sale = [_CardGains(effect) for effect in self._gear if effect.rewards]
        may_turn_a_die = any(effect.turns_die for effect in self._effects)
        self._best_die = max(self.band.rolled) if self.band.rolled and not may_turn_a_die else 6
        gives_songs = any(card.gains["song"] for card in self._cards)
        needs_none = gives_songs or self.band.kickass or self.band.has_album
        self._song_dice = 0 if needs_none else self._songs_to_write()
        owed = state.owed_by(seat)
        self._due = _total(_most_of(each.options) for each in owed if each.options != SONG_TYPE_CHOICE)
        self._due["flyers"] += state.count_owed(seat, "flyers")
        self._venue, self._bonus = cache(self._best_show), cache(self._best_bonus)

    def could_get_album_or_kick_ass(self, locations: Sequence[str]) -> bool:
        """Return whether dice at `locations` could give the band the Album or Kick Ass. Every win needs one."""
        return VENUES[-1] in locations or locations.count("song") >= self._song_dice

    def signs_with(self, locations: Sequence[str]) -> bool:
        """Return whether the band could sign in the best case, with one more die at each of these locations."""
        band = self.band
        volume = band.volume + locations.count("practice") * (rulebook.practice_volume(6) + FIRST_SPACE_BONUS)
        gains = _total([self._due, *(card.brings(locations, volume) for card in self._cards)])
        new_songs = locations.count("song") + gains["song"]
        has_album = band.has_album or new_songs >= self._songs_to_write()
        gains.update(_total(self._from_dice(locations, new_songs, volume, gains)))
        has_kicked_ass = band.kickass or bool(gains["kickass"])
        majorities = self._majorities_with(bool(gains["flyers"]) or "print" in locations)
        awesome = band.awesome + band.groupies + gains["awesome"] + gains["groupie"] + self._white_lines(gains, volume)
        for as_fans in range(majorities + 1):
            fans = band.fans + gains["fans"] + _MAJORITY["fans"] * as_fans
            marks = [paid for mark, paid in MILESTONES.items() if mark <= fans and mark not in band.milestones]
            most = awesome + _MAJORITY["awesome"] * (majorities - as_fans) + sum(marks)
            best = band.contender._replace(awesome=most, fans=fans, album=has_album, kickass=has_kicked_ass)
            if len(best.met) >= TO_WIN:
                return True
        return False

    def _songs_to_write(self) -> int:
        """Count the Songs that the Album still needs. A Song with no type yet is assumed to be of a needed type."""
        band = self.band
        if not band.knows_album:
            return rulebook.ALBUM_SONGS - len(band.songs)
        return sum(band.songs_lacking.values()) - sum(song.type is None for song in band.songs)

    def _majorities_with(self, has_flyers_to_post: bool) -> int:
        """Count the Flyer rewards that the band could earn. Return 0 in the Flyers phase, as they are already owed."""
        state = self.table.state
        if state.phase == "flyers":
            return 0
        return len(state.flyers) if has_flyers_to_post else self._majorities

    def _from_dice(self, locations: Sequence[str], new_songs: int, volume: int, gains: _Amounts) -> Iterator[_Amounts]:
        for location in locations:
            score = partial(self._score, location, locations, volume + gains["volume"], gains)
            if location == "song":
                yield Counter(awesome=rulebook.QUALITY_AWESOME[score("songwriting").grade])
            elif location == "gear":
                yield _best(token.brings(locations, volume) for token in self._for_sale)
            elif location in VENUES:
                yield self._venue(location, tuple((tested, score(tested).total) for tested in TESTED.labels), new_songs)

    def _best_show(self, venue: str, scores: tuple[tuple[str, int], ...], new_songs: int) -> _Amounts:
        """Return the most that any Show at `venue` could pay. If the box knows none of that level, try all Shows."""
        box = self.table.box
        here = [card for card in box.names("shows") if box.get("shows", card, "level") == int(venue)]
        best = _best(self._show(card, dict(scores), new_songs) for card in here or box.names("shows"))
        if venue != VENUES[-1]:
            del best["kickass"]
        return best + _most_of(HEADLINER)

    def _best_bonus(self, location: str, tested: str, new_gear: int) -> int:
        def bonuses(effects: Iterable[Effect]) -> list[int]:
            return [effect.bonus(tested) for effect in effects if works_at(effect.at, location, _EVERYWHERE)]

        return sum(bonuses(self._effects)) + new_gear * max(bonuses(self._gear), default=0)

    def _score(self, location: str, locations: Sequence[str], volume: int, gains: _Amounts, tested: str) -> GradedScore:
        state, bonus = self.table.state, self._bonus(location, tested, locations.count("gear"))
        rating = rulebook.white_number(min(rulebook.PICK_SPACES, self.band.picks[tested] + gains[tested]))
        if location == "song":
            return song_score(self._best_die, rating, not state.dice_on_spaces(location), volume, bonus)
        can_post = gains["flyers"] or "print" in locations
        flyers = rulebook.FLYER_SPACES if can_post else state.tops(location).count(self.seat)
        return show_score({}, tested, self._best_die, rating, flyers, volume, bonus)

    def _show(self, card: str, scores: Mapping[str, int], new_songs: int) -> _Amounts:
        """Return the most that a Show pays at `scores`, with its setlist bonus. Unknown thresholds count as met."""
        box = self.table.box
        tested = box.get("shows", card, "tests")
        most = scores[tested] if tested else max(scores.values())
        rocked, kicked = box.get("shows", card, "rocked") or 0, box.get("shows", card, "kicked") or 0
        least = {"sucked": 0, "rocked": rocked, "kicked-ass": kicked}
        rewards = [reward for result, reward in known_rewards(box, card).items() if least[result] <= most]
        wanted, each_song = box.get("shows", card, "setlist") or ("", ())
        matching = new_songs + self.band.count_songs(wanted)
        gains = _total([_best(map(_most_of, rewards)), *[_most_of(each_song)] * matching])
        if least["kicked-ass"] <= most:
            gains["kickass"] = 1
        return gains

    def _white_lines(self, gains: _Amounts, volume: int) -> int:
        """Count the Rating markers that cards and raises could move past the white line."""
        below = {rating: picks for rating, picks in self.band.picks.items() if picks < WHITE_LINE}
        gaps = sorted(max(0, WHITE_LINE - picks - gains[rating]) for rating, picks in below.items())
        spaces = (volume + gains["volume"]) // rulebook.MAX_VOLUME * rulebook.RAISE_SPACES
        return sum(needed <= spaces for needed in accumulate(gaps))


# What core/plans.py asks of a game.

CURRENCY, POINTS = "Volume", "Awesome"


def give_turn(play: Play) -> list[str]:
    """Give the turn to the band making a plan, in the next round if it has no die left. Return the assumptions."""
    state, band = play.state, play.state.bands[play.seat]
    if state.phase in ("setup", "over"):
        return []
    assumptions = []
    if state.turn_open:
        drop_what_is_owed(play, state.turn)
    has_a_die = len(band.placed) < DICE or play.seat in (state.fourth or ())
    if state.phase != "dice" or not has_a_die:
        skip_to_next_round(play)
        assumptions.append(f"Worked out for round {state.round}, without what is left of this one")
    state.turn, state.turn_open, state.last = play.seat, False, None
    return assumptions


def score_change(before: Table, after: Table, seat: int) -> ScoreChange:
    awesome = after.state.bands[seat].awesome - before.state.bands[seat].awesome
    return ScoreChange({POINTS: awesome} if awesome else {})


def outlook(after: Table, receipts: Sequence[Receipt]) -> list[str]:
    """Return a sentence on what the band that made a plan would still need to win, or [] if no move names a band."""
    players = [receipt.move.player for receipt in receipts if receipt.move and receipt.move.player]
    return [say_needs(after.state.bands[after.seat_of(player)]) for player in players[:1]]


def glance(table: Table, seat: int) -> list[FigureList]:
    """Return a summary to show beside a plan: the band's Volume, Awesome and Fans, what it needs, and its cards."""
    band = table.state.bands[seat]
    has = (f"{band.volume} Volume", f"{band.awesome} Awesome", f"{band.fans} Fans")
    cards = tuple(dict.fromkeys(f"{use.title}: {use.effect}" for use in known_uses(table, band)))
    lacking = TO_WIN - len(band.contender.met)
    goals = (f"Still needed, any {lacking}", tuple(needs(band))) if lacking > 0 else ("Still needed", ("nothing",))
    found = [FigureList(band.name, has), FigureList(*goals)]
    return [*found, FigureList("Cards", cards)] if cards else found
