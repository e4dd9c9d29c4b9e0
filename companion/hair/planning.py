"""What a band still needs for its Record Deal, and whether it could sign in this round."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import accumulate, combinations_with_replacement
from operator import itemgetter

from companion.core.benefits import Benefit
from companion.core.owed import lapse
from companion.core.plans import ScoreChange, Sums
from companion.core.receipts import Receipt
from companion.core.text.english import counted, listed
from companion.hair import rulebook
from companion.hair.abilities import known_uses
from companion.hair.deal import TO_WIN
from companion.hair.effects import Effect, can_act, effects_of, works_at
from companion.hair.flyers import FLYER_REWARD, majority
from companion.hair.ledger import SONG_TYPE_CHOICE, Books
from companion.hair.reset import reset
from companion.hair.scores import HEADLINER, known_rewards
from companion.hair.shows import lacks_sticker
from companion.hair.state import Band, Play, Table
from companion.hair.values import TESTED


def needs(band: Band) -> list[str]:
    """What each open requirement still takes."""
    gaps = band.contender.missing
    if "album" in gaps and band.songs_lacking:
        gaps["album"] = listed(counted(count, rulebook.SONG_TYPES[kind]) for kind, count in band.songs_lacking.items())
    return list(gaps.values())


def say_needs(band: Band) -> str:
    lacking = TO_WIN - len(band.contender.met)
    if lacking <= 0:
        return f"{band.name} has what the deal takes"
    return f"{band.name} still needs {lacking} of: {' · '.join(needs(band))}"


def dice_to_sign(table: Table, seat: int, most: int = rulebook.DICE + 1) -> int | None:
    """The fewest of its remaining dice with which the band's best case has three requirements, if any number has.

    It reckons with the best die for each score and all the band's Volume, the best of the known Shows, the band's cards
    and Groupies, known Gear that it could get, what it is owed, the white line and Flyer majorities. It leaves out what
    is luck: Boost tokens, Drama, and three 6s that are yet to be rolled.
    """
    if table.state.phase in ("setup", "over") or table.state.bands[seat].has_left:
        return None
    case = BestCase(table, seat)
    for count in range(min(most, case.dice) + 1):
        placements = filter(case.could_meet_a_third, combinations_with_replacement(rulebook.LOCATIONS, count))
        if any(case.signs_with(each) for each in placements if _may_play(case.band, each)):
            return count
    return None


def _may_play(band: Band, locations: Sequence[str]) -> bool:
    """Each venue once in a round, and none before those below it."""
    venues = [location for location in locations if location in rulebook.VENUES]
    if len(set(venues)) < len(venues) or set(venues) & set(band.visited):
        return False
    return all(lower in venues for venue in venues for lower in lacks_sticker(band, venue))


def warning(table: Table) -> list[str]:
    """One line for the table, or none. A fourth die counts only once the band has placed its three."""
    return list(table.once("could sign", partial(_warning, table)))


def _warning(table: Table) -> list[str]:
    near = []
    for seat, band in enumerate(table.state.bands):
        if (dice := dice_to_sign(table, seat, most=max(1, rulebook.DICE - len(band.placed)))) is not None:
            near.append((dice, band.name))
    names = [f"{name} ({_say_dice(dice)})" for dice, name in sorted(near, key=itemgetter(0))]
    return [f"⚠ Could sign this round: {', '.join(names)}"] if names else []


def _say_dice(count: int) -> str:
    return {0: "as things stand", 1: "with 1 die"}.get(count, f"with {count} dice")


_EVERYWHERE = tuple(rulebook.LOCATIONS)
_Haul = Counter[str]
"""The most of each kind of gain that something could bring."""


def _haul(benefit: Benefit) -> _Haul:
    """Of a choice, the best of every side."""
    return _best(_total(Counter({gain.kind: gain.amount}) for gain in side) for side in benefit)


def _best(hauls: Iterable[_Haul]) -> _Haul:
    best: _Haul = Counter()
    for haul in hauls:
        best |= haul
    return best


def _total(hauls: Iterable[_Haul]) -> _Haul:
    total: _Haul = Counter()
    for haul in hauls:
        total.update(haul)
    return total


_MAJORITY = _haul(FLYER_REWARD)


class _Card:
    """What one way to use a card brings, besides its bonus."""

    def __init__(self, effect: Effect) -> None:
        self.effect, self.haul = effect, _haul(effect.rewards)
        self.locations = [each for each in rulebook.LOCATIONS if works_at(effect.at, each, _EVERYWHERE)]

    def brings(self, locations: Sequence[str], volume: int) -> _Haul:
        """With dice at these locations. A card that needs no die is used as often as its fee can be paid."""
        effect = self.effect
        times = sum(location in self.locations for location in locations)
        if effect.needs_no_die:
            times = volume // effect.fee if effect.fee else 1
        if effect.often != "always":
            times = min(times, 1)
        return _total([self.haul] * times)


class BestCase:
    def __init__(self, table: Table, seat: int) -> None:
        state, box = table.state, table.box
        self.table, self.seat, self.band = table, seat, state.bands[seat]
        self.dice = 0
        if state.phase == "dice":
            has_fourth = state.fourth is None or seat in state.fourth
            self.dice = max(0, rulebook.DICE + (1 if has_fourth else 0) - len(self.band.placed))
        self._majorities = sum(majority(state, place) == seat for place in state.flyers)
        self._effects = [use.effect for use in known_uses(table, self.band)]
        self._cards = [_Card(effect) for effect in self._effects if effect.rewards]
        known_gear = (name for name in box.names("gear") if can_act(box, "gear", name))
        self._gear = [effect for name in known_gear for effect in effects_of(box, "gear", name)]
        self._for_sale = [_Card(effect) for effect in self._gear if effect.rewards]
        may_turn_a_die = any(effect.die not in ("", "stack") for effect in self._effects)
        self._best_die = max(self.band.rolled) if self.band.rolled and not may_turn_a_die else 6
        gives_songs = any(card.haul["song"] for card in self._cards)
        needs_none = gives_songs or self.band.kickass or self.band.has_album
        self._song_dice = 0 if needs_none else self._songs_to_write()
        owed = state.owed_by(seat)
        self._due = _total(_haul(each.options) for each in owed if each.options != SONG_TYPE_CHOICE)
        self._due["flyers"] += state.count_owed(seat, "flyers")
        self._venue, self._bonus = cache(self._best_show), cache(self._best_bonus)

    def could_meet_a_third(self, locations: Sequence[str]) -> bool:
        """A quick first test: Awesome and Fans are only two requirements."""
        return rulebook.VENUES[-1] in locations or locations.count("song") >= self._song_dice

    def signs_with(self, locations: Sequence[str]) -> bool:
        band = self.band
        volume = band.volume + locations.count("practice") * (rulebook.practice_volume(6) + rulebook.FIRST_SPACE_BONUS)
        haul = _total([self._due, *(card.brings(locations, volume) for card in self._cards)])
        new_songs = locations.count("song") + haul["song"]
        has_album = band.has_album or new_songs >= self._songs_to_write()
        haul.update(_total(self._from_dice(locations, new_songs, volume, haul)))
        has_kicked_ass = band.kickass or bool(haul["kickass"])
        majorities = self._majorities_with(bool(haul["flyers"]) or "print" in locations)
        awesome = band.awesome + band.groupies + haul["awesome"] + haul["groupie"] + self._white_lines(haul, volume)
        for as_fans in range(majorities + 1):
            fans = band.fans + haul["fans"] + _MAJORITY["fans"] * as_fans
            marks = [paid for mark, paid in rulebook.MILESTONES.items() if mark <= fans and mark not in band.milestones]
            most = awesome + _MAJORITY["awesome"] * (majorities - as_fans) + sum(marks)
            best = band.contender._replace(awesome=most, fans=fans, album=has_album, kickass=has_kicked_ass)
            if len(best.met) >= TO_WIN:
                return True
        return False

    def _songs_to_write(self) -> int:
        """A Song whose type is still owed may be of any."""
        band = self.band
        if not band.knows_album:
            return rulebook.ALBUM_SONGS - len(band.songs)
        return sum(band.songs_lacking.values()) - sum(song.type is None for song in band.songs)

    def _majorities_with(self, has_flyers_to_post: bool) -> int:
        """In the Flyers phase their rewards are owed already."""
        state = self.table.state
        if state.phase == "flyers":
            return 0
        return len(state.flyers) if has_flyers_to_post else self._majorities

    def _from_dice(self, locations: Sequence[str], new_songs: int, volume: int, haul: _Haul) -> Iterator[_Haul]:
        for location in locations:
            score = partial(self._score, location, locations, volume + haul["volume"], haul)
            if location == "song":
                yield Counter(
                    awesome=rulebook.QUALITY_AWESOME[rulebook.grade(score("songwriting"), rulebook.QUALITY_SCORES)]
                )
            elif location == "gear":
                yield _best(token.brings(locations, volume) for token in self._for_sale)
            elif location in rulebook.VENUES:
                yield self._venue(location, tuple((tested, score(tested)) for tested in TESTED.labels), new_songs)

    def _best_show(self, venue: str, scores: tuple[tuple[str, int], ...], new_songs: int) -> _Haul:
        """Where the box knows no Show of the venue's level, the best of any level stands in."""
        box = self.table.box
        here = [card for card in box.names("shows") if box.get("shows", card, "level") == int(venue)]
        best = _best(self._show(card, dict(scores), new_songs) for card in here or box.names("shows"))
        if venue != rulebook.VENUES[-1]:
            del best["kickass"]
        return best + _haul(HEADLINER)

    def _best_bonus(self, location: str, tested: str, new_gear: int) -> int:
        def bonuses(effects: Iterable[Effect]) -> list[int]:
            return [effect.bonus(tested) for effect in effects if works_at(effect.at, location, _EVERYWHERE)]

        return sum(bonuses(self._effects)) + new_gear * max(bonuses(self._gear), default=0)

    def _score(self, location: str, locations: Sequence[str], volume: int, haul: _Haul, tested: str) -> int:
        state = self.table.state
        added = self._bonus(location, tested, locations.count("gear"))
        if location == "song":
            added += 0 if state.dice_on_spaces(location) else rulebook.FIRST_SPACE_BONUS
        elif haul["flyers"] or "print" in locations:
            added += rulebook.FLYER_SPACES
        else:
            added += state.tops(location).count(self.seat)
        rating = rulebook.rating(min(rulebook.PICK_SPACES, self.band.picks[tested] + haul[tested]))
        return self._best_die + rating + added + volume // rulebook.VOLUME_PER_POINT

    def _show(self, card: str, scores: Mapping[str, int], new_songs: int) -> _Haul:
        """The best known result within reach, with the setlist bonus. What the box lacks of the card is no bar."""
        box = self.table.box
        tested = box.get("shows", card, "tests")
        most = scores[tested] if tested else max(scores.values())
        least = rulebook.result_scores(box.get("shows", card, "rocked") or 0, box.get("shows", card, "kicked") or 0)
        rewards = [reward for result, reward in known_rewards(box, card).items() if least[result] <= most]
        wanted, each_song = box.get("shows", card, "setlist") or ("", ())
        matching = new_songs + self.band.held(wanted)
        haul = _total([_best(map(_haul, rewards)), *[_haul(each_song)] * matching])
        if least["kicked-ass"] <= most:
            haul["kickass"] = 1
        return haul

    def _white_lines(self, haul: _Haul, volume: int) -> int:
        """How many markers could pass the line, by cards and by raises."""
        below = {rating: picks for rating, picks in self.band.picks.items() if picks < rulebook.WHITE_LINE}
        gaps = sorted(max(0, rulebook.WHITE_LINE - picks - haul[rating]) for rating, picks in below.items())
        spaces = (volume + haul["volume"]) // rulebook.MAX_VOLUME * rulebook.RAISE_SPACES
        return sum(needed <= spaces for needed in accumulate(gaps))


CURRENCY, POINTS = "Volume", "Awesome"


def give_turn(play: Play) -> list[str]:
    """A band with no die left in this round has its next turn in the next."""
    state, band = play.state, play.state.bands[play.seat]
    if state.phase in ("setup", "over"):
        return []
    assumptions = []
    if state.turn_open:
        lapse(play, state.owed_by(state.turn))
        Books(play, state.turn).cut_volume()
    has_a_die = len(band.placed) < rulebook.DICE or play.seat in (state.fourth or ())
    if state.phase != "dice" or not has_a_die:
        lapse(play, state.owed)
        reset(play)
        assumptions.append(f"Worked out for round {state.round}, without what is left of this one")
    state.turn, state.turn_open, state.last = play.seat, False, None
    return assumptions


def score_change(before: Table, after: Table, seat: int) -> ScoreChange:
    awesome = after.state.bands[seat].awesome - before.state.bands[seat].awesome
    return ScoreChange({POINTS: awesome} if awesome else {})


def outlook(after: Table, receipts: Sequence[Receipt]) -> list[str]:
    """Where the plan leaves the band's Record Deal."""
    players = [receipt.move.player for receipt in receipts if receipt.move and receipt.move.player]
    return [say_needs(after.state.bands[after.seat_of(player)]) for player in players[:1]]


def glance(table: Table, seat: int) -> list[Sums]:
    band = table.state.bands[seat]
    has = (f"{band.volume} Volume", f"{band.awesome} Awesome", f"{band.fans} Fans")
    cards = tuple(dict.fromkeys(f"{use.title}: {use.effect}" for use in known_uses(table, band)))
    found = [Sums(band.name, has), Sums("The deal still takes", tuple(needs(band)) or ("nothing",))]
    return [*found, Sums("Cards", cards)] if cards else found
