"""Placing a die: all that happens at any location, before and around its own reward."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.core.benefits import Benefit, Bundle
from companion.core.box import Box
from companion.core.table import check_room
from companion.core.text.english import counted, listed, printed_name
from companion.core.text.matching import find
from companion.hair import flyers, rounds, sums
from companion.hair.band import discard_talent
from companion.hair.books import Books
from companion.hair.state import Band, Die, Play, dice_spaces

_SONG_ADVICE = {"rockin": "makes it Rockin'", "hit": "makes it a Hit!"}


def works_at(where: str, location: str) -> bool:
    """Whether Gear or a Talent of that colour applies at the location."""
    return where in (location, "any") or (where == "show" and location in sums.VENUES)


def gear_at(box: Box, band: Band, location: str) -> list[str]:
    return [name for name in band.gear if works_at(box.need("gear", name, "at"), location)]


def is_once(box: Box, gear: str) -> bool:
    """Whether the Gear has a trash can."""
    return bool(box.get("gear", gear, "once"))


def _without(bundle: Bundle, *kinds: str) -> Bundle:
    return tuple(gain for gain in bundle if gain.kind not in kinds)


class Placement:
    """A die on its way to a location's reward."""

    def __init__(self, play: Play, location: str) -> None:
        self.play, self.location = play, location
        self.books = Books(play)
        self.band = self.books.band
        self.die: int = play.move["die"]
        self.first = False
        """It has the bonus of the first space."""
        self.gear: list[str] = []
        """The Gear that applies."""
        self.posted = 0
        """How many of the move's Flyers were posted before the reward."""

    @property
    def first_space_bonus(self) -> int:
        return sums.FIRST_SPACE_BONUS if self.first else 0

    def headline(self, deed: str) -> None:
        self.play.headline(f"{self.band.name} {deed} with a {self.die}")

    def place(self) -> None:
        """Puts the die on the board, and draws the Drama cards that this costs."""
        play, band, state = self.play, self.band, self.play.state
        check_room(band.placed, "dice for one band in a round")
        self._take_from_hand()
        state.dice.setdefault(self.location, []).append(Die(play.seat, self.die, self._take_space()))
        if len(band.placed) >= sums.DICE:
            self.books.change("drama", 1, "fourth die")
        if self.die == 6:
            self.books.change("drama", 1, "for a 6")
        if state.card_waits_at == self.location:
            state.tuck_taken = True
            self.books.change("drama", 1, "the tucked card")
        band.placed += (self.die,)
        band.visited += (self.location,)

    def _take_from_hand(self) -> None:
        rolled, face = self.band.rolled, self.play.move["was"] or self.die
        if rolled is None:
            return
        if face in rolled:
            at = rolled.index(face)
            self.band.rolled = rolled[:at] + rolled[at + 1 :]
        else:
            gap = f"{self.band.name} has no {face} in hand, only {listed(rolled) or 'none'}."
            self.play.breach("dice", gap, "If a card changed the die, say what it was as rolled", "Add was=N.")

    def _take_space(self) -> int | None:
        """The number of the die's space. None where it is stacked on another, or a Groupie puts it beside them."""
        play, move, name = self.play, self.play.move, sums.LOCATIONS[self.location]
        taken = play.state.dice_on_spaces(self.location)
        spaces, players = dice_spaces(play.table, self.location), str(len(play.state.bands))
        if spaces is None and taken and play.box.get("spaces", players, self.location) is None:
            play.receipt.unchecked_keys.append(f"spaces.{players}")
        if move["stack"]:
            if move["stack"] > len(taken) or taken[move["stack"] - 1].seat == play.seat:
                gap = f"No rival's die is on space {move['stack']} at {name}."
                play.breach("manager", gap, "Place the die on a free space")
            self.first = move["stack"] == 1
            return None
        if move["groupie"]:
            if not self.band.groupies:
                play.breach("groupie", f"{self.band.name} has no Groupie.", "Go to another location")
            if len(taken) < (spaces or 1):
                play.breach("groupie", f"{name} still has a free space.", "Keep the Groupie")
            self.books.change("groupie", -1)
            return None
        if spaces and len(taken) >= spaces:
            gap = f"All {spaces} dice spaces at {name} are taken."
            play.breach("full", gap, "Spend a Groupie or go elsewhere", "To spend one, add groupie.")
        self.first = not taken
        return len(taken) + 1

    def find_boosts(self) -> None:
        """Gives the Boost tokens that waited here. Those that the move does not name are owed."""
        play, found = self.play, self.play.move["found"]
        waiting = play.state.boosts[self.location]
        play.state.boosts[self.location] = 0
        if len(found) > waiting:
            gap = f"{counted(waiting, 'Boost token')} waited at {sums.LOCATIONS[self.location]}, not {len(found)}."
            play.breach("boost", gap, "Enter one item for each token")
        self.books.benefits(found, "Boost")
        self.books.owe("boosts", waiting - len(found))
        if waiting > len(found) and self.location in ("song", *sums.VENUES):
            play.note("The waiting Boost comes too late for this score, unless it is entered with the die", "warn")
        self.posted = flyers.post(play, "post", most=play.state.count_owed(play.seat, "flyers"))

    def ready_gear(self) -> None:
        """What has no trash can applies by itself, every copy; one-use Gear and Talents apply when named."""
        play, box = self.play, self.play.box
        here = gear_at(box, self.band, self.location)
        spare = [name for name in here if is_once(box, name)]
        self.gear = [name for name in here if name not in spare]
        for name in play.move["use"]:
            talents = {each.name: each for each in self.band.talents if works_at(each.at, self.location)}
            if used := find(name, dict.fromkeys(spare)):
                spare.remove(used)
                self.gear.append(used)
                self.books.lose_gear(used, source=f"{printed_name(used)} used up")
            elif talent := find(name, talents):
                if talents[talent].once:
                    discard_talent(play, talent)
            elif not find(name, dict.fromkeys(self.gear)):
                gap = f"{self.band.name} has no {printed_name(name)} that works at {sums.LOCATIONS[self.location]}."
                play.breach("gear", gap, "Place the die without it", "Leave out use.")
        for name in dict.fromkeys(spare):
            if self._is_worth_a_tip(box.get("gear", name, "at")):
                play.note(f"{printed_name(name)} could be used here", "tip")

    def _is_worth_a_tip(self, where: str) -> bool:
        """What works anywhere is pointed out only with the band's first die of the round."""
        return where != "any" or len(self.band.placed) == 1

    def bonus(self, tested: str | None = None) -> int:
        """What Gear and cards add to a score that tests a rating, or else to an amount."""
        total: int = self.play.move["bonus"]
        for name in self.gear:
            if added := self._gear_bonus(name, tested):
                self.play.note(f"{printed_name(name)} adds {added}")
                total += added
        return total

    def _gear_bonus(self, name: str, tested: str | None) -> int:
        """Gear's points of a rating add to the score, and never move the marker. White Gear adds only to scores."""
        box = self.play.box
        gives: Benefit = box.need("gear", name, "gives")
        if len(gives) != 1 or box.get("gear", name, "tests") not in (None, "", tested):
            return 0
        if tested is None and box.get("gear", name, "at") == "any":
            return 0
        return sum(gain.amount for gain in gives[0] if gain.kind in ("bonus", tested))

    def gear_rewards(self) -> None:
        """Gives what the Gear brings besides its bonus."""
        box = self.play.box
        for name in self.gear:
            sides = [_without(side, "bonus", *sums.RATINGS) for side in box.need("gear", name, "gives")]
            is_routine = not is_once(box, name) and not self._is_worth_a_tip(box.get("gear", name, "at"))
            if len(sides) == 1 and is_routine:
                sides = [_without(sides[0], "note")]
            if all(sides):
                self.books.benefits([tuple(sides)], printed_name(name))

    def spend(self) -> int:
        """Pays the Volume that the move spends on its score, and returns it."""
        spend: int = self.play.move["spend"]
        if spend % sums.VOLUME_PER_POINT:
            gap = f"Volume is spent in twos, and a spend of {spend} is odd."
            self.play.breach("volume", gap, f"Spend {spend - 1} or {spend + 1}")
        self.books.pay(spend, "raising the score")
        return spend

    def advise(self, score: int, chart: dict[str, int], labels: dict[str, str]) -> None:
        """Points out the next line of the chart, if the band has the Volume to reach it."""
        for name, volume in sums.next_grades(score, chart).items():
            if volume <= self.band.volume:
                self.play.note(f"{volume} more Volume {labels[name]}", "tip")
                return

    def remind(self) -> None:
        """Points out the Talents that apply, and with the third die a Manager who is unused and could be paid."""
        band = self.band
        for talent in band.talents:
            if works_at(talent.at, self.location) and self._is_worth_a_tip(talent.at):
                self._tip(f"Talent {printed_name(talent.name)} applies", talent.note)
        if band.manager and not band.manager_used and band.volume and len(band.placed) == sums.DICE:
            self._tip(f"Manager {printed_name(band.manager)} is unused", band.manager_note)

    def _tip(self, text: str, users_note: str | None) -> None:
        self.play.note(f"{text}: {users_note}" if users_note else text, "tip")


@contextmanager
def placing(play: Play, location: str) -> Iterator[Placement]:
    """Everything around a location's own reward, which the block gives."""
    placement = Placement(play, location)
    placement.place()
    placement.find_boosts()
    placement.ready_gear()
    yield placement
    placement.gear_rewards()
    flyers.post(play, "post", first=placement.posted)
    placement.remind()


def gear_shop(play: Play) -> None:
    rounds.begin_turn(play)
    with placing(play, "gear") as placement:
        placement.headline(f"got {printed_name(play.move['name'])} at the Gear Shop")
        placement.books.gear(play.move["name"])


def practice(play: Play) -> None:
    rounds.begin_turn(play)
    with placing(play, "practice") as placement:
        placement.headline("practiced")
        volume = sums.practice_volume(placement.die) + placement.first_space_bonus + placement.bonus()
        placement.books.change("volume", max(0, volume), "practicing first" if placement.first else "practicing")


def print_flyers(play: Play) -> None:
    rounds.begin_turn(play)
    with placing(play, "print") as placement:
        placement.headline("printed Flyers")
        count = sums.printed_flyers(placement.die) + placement.first_space_bonus + placement.bonus()
        placement.books.owe("flyers", count)


def party(play: Play) -> None:
    rounds.begin_turn(play)
    with placing(play, "party") as placement:
        placement.headline("partied at Lucky 7")
        posted = play.state.tops(sums.LUCKY_7).count(play.seat)
        count = sums.party_boosts(placement.die) + placement.first_space_bonus + posted + placement.bonus()
        placement.books.owe("boosts", count)


def song(play: Play) -> None:
    rounds.begin_turn(play)
    with placing(play, "song") as placement:
        spend = placement.spend()
        if play.move["search"]:
            placement.books.pay(sums.SEARCH_VOLUME, "searching the pile")
        rating = sums.rating(placement.band.picks["songwriting"])
        parts = sums.song_parts(placement.die, rating, placement.first, spend, placement.bonus("songwriting"))
        score = sum(parts.values())
        quality = sums.grade(score, sums.QUALITY_SCORES)
        play.receipt.outcome = quality
        placement.headline(f"wrote a {sums.song_name(quality, play.move['type'])}")
        play.note(f"Song score {score} ({sums.working(parts)})")
        placement.books.song(quality, play.move["type"], sums.QUALITY_AWESOME[quality])
        placement.advise(score, sums.QUALITY_SCORES, _SONG_ADVICE)
