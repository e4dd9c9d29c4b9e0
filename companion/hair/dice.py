"""Placing a die: all that happens at any location, before and around its own reward."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.core.benefits import Bundle
from companion.core.box import Box
from companion.core.table import check_room
from companion.core.text.english import counted, listed
from companion.core.text.matching import find
from companion.hair import flyers, rounds, sums
from companion.hair.band import discard_talent
from companion.hair.gains import Books
from companion.hair.state import Band, Die, Play, dice_spaces


def works_at(where: str, location: str) -> bool:
    return where in (location, "any") or (where == "show" and location in sums.VENUES)


def gear_at(box: Box, band: Band, location: str) -> list[str]:
    return [name for name in band.gear if works_at(box.need("gear", name, "at"), location)]


def is_once(box: Box, gear: str) -> bool:
    return bool(box.get("gear", gear, "once"))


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

    def place(self) -> None:
        play, band, state = self.play, self.band, self.play.state
        play.note(f"{band.name} places a {self.die} at {sums.LOCATIONS[self.location]}")
        check_room(band.placed, "dice for one band in a round")
        self._from_the_roll()
        state.dice.setdefault(self.location, []).append(Die(play.seat, self.die, self._space()))
        if len(band.placed) >= sums.DICE:
            self.books.change("drama", 1, "fourth die")
        if self.die == 6:
            self.books.change("drama", 1, "a 6")
        if state.tucked == self.location and not state.tuck_taken:
            state.tuck_taken = True
            self.books.change("drama", 1, "the tucked card")
        band.placed += (self.die,)
        band.visited += (self.location,)

    def _from_the_roll(self) -> None:
        rolled, face = self.band.rolled, self.play.move["was"] or self.die
        if rolled is not None and face not in rolled:
            gap = f"{self.band.name} has no {face} in hand, only {listed(rolled) or 'none'}."
            self.play.breach("dice", gap, "Add was=N if a card changed the die")
        elif rolled is not None:
            at = rolled.index(face)
            self.band.rolled = rolled[:at] + rolled[at + 1 :]

    def _space(self) -> int | None:
        play, move, name = self.play, self.play.move, sums.LOCATIONS[self.location]
        taken = [die for die in play.state.dice.get(self.location, ()) if die.space]
        spaces = dice_spaces(play.table, self.location)
        key = ("spaces", str(len(play.state.bands)), self.location)
        if spaces is None and taken and play.box.get(*key) is None:
            play.receipt.unchecked_keys.append(".".join(key[:2]))
        if move["stack"]:
            if move["stack"] > len(taken) or taken[move["stack"] - 1].seat == play.seat:
                play.breach(
                    "manager", f"No rival's die is on space {move['stack']} at {name}.", "Place the die on a free space"
                )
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
            play.breach(
                "full",
                f"All {spaces} dice spaces at {name} are taken.",
                "Spend a Groupie (add groupie) or go elsewhere",
            )
        self.first = not taken
        return len(taken) + 1

    def find_boosts(self) -> None:
        """Tokens that waited here come before the reward."""
        play, found = self.play, self.play.move["found"]
        waiting, play.state.boosts[self.location] = play.state.boosts[self.location], 0
        if len(found) > waiting:
            gap = f"{counted(waiting, 'Boost token')} waited at {sums.LOCATIONS[self.location]}, not {len(found)}."
            play.breach("boost", gap, "Enter one item for each token")
        self.books.benefits(found, "Boost")
        self.books.owe("boosts", waiting - len(found))
        if waiting > len(found) and (self.location == "song" or self.location in sums.VENUES):
            play.note(
                "the waiting Boost comes too late for this score, unless the move names it (found=rock:1)", "warn"
            )
        due = play.state.count_owed(play.seat, "flyers")
        self.posted = flyers.post(play, "post", most=due)

    def ready_gear(self) -> None:
        """What has no trash can applies by itself, every copy; one-use Gear and Talents apply when named."""
        play, box = self.play, self.play.box
        here = gear_at(box, self.band, self.location)
        self.gear = [name for name in here if not is_once(box, name)]
        spare = [name for name in here if is_once(box, name)]
        for name in play.move["use"]:
            talents = {each.name: each for each in self.band.talents if works_at(each.at, self.location)}
            if used := find(name, dict.fromkeys(spare)):
                spare.remove(used)
                self.gear.append(used)
                self.books.lose_gear(used)
            elif talent := find(name, talents):
                if talents[talent].once:
                    discard_talent(play, talent)
            elif not find(name, dict.fromkeys(self.gear)):
                play.breach(
                    "gear",
                    f"{self.band.name} has no {name} that works at {sums.LOCATIONS[self.location]}.",
                    "Leave out use",
                )
        for name in dict.fromkeys(spare):
            play.note(f"{name} could be used here (use={name})", "tip")

    def _gives(self) -> Iterator[tuple[str, Bundle]]:
        for name in self.gear:
            if len(gives := self.play.box.need("gear", name, "gives")) == 1:
                yield name, gives[0]

    def bonus(self, tested: str | None = None) -> int:
        """What Gear and cards add to a score or an amount. Gear never moves a rating's marker."""
        total: int = self.play.move["bonus"]
        for name, bundle in self._gives():
            if self.play.box.get("gear", name, "tests") in (None, "", tested):
                is_general = self.play.box.get("gear", name, "at") != "any" or tested
                if added := sum(
                    gain.amount for gain in bundle if gain.kind == tested or (gain.kind == "bonus" and is_general)
                ):
                    self.play.note(f"{name} adds {added}")
                    total += added
        return total

    def gear_rewards(self) -> None:
        for name in self.gear:
            gives = self.play.box.need("gear", name, "gives")
            rest = tuple(
                tuple(gain for gain in bundle if gain.kind not in ("bonus", *sums.RATINGS)) for bundle in gives
            )
            self.books.benefits([rest if all(rest) else ()], name)

    def spend(self) -> int:
        spend: int = self.play.move["spend"]
        if spend % sums.VOLUME_PER_POINT:
            self.play.breach(
                "volume",
                f"Volume is spent in twos, and a spend of {spend} is odd.",
                f"Spend {spend - 1} or {spend + 1}",
            )
        self.books.pay(spend, "raising the score")
        return spend

    def advise(self, score: int, chart: dict[str, int], labels: dict[str, str]) -> None:
        for name, volume in list(sums.next_grades(score, chart).items())[:1]:
            short = f" ({self.band.name} has {self.band.volume})" if volume > self.band.volume else ""
            self.play.note(f"{volume} more Volume {labels[name]}{short}", "tip")

    def remind(self) -> None:
        band = self.band
        for talent in band.talents:
            if works_at(talent.at, self.location):
                self.play.note(f"Talent {talent.name} applies" + (f": {talent.note}" if talent.note else ""), "tip")
        if band.manager and not band.manager_used:
            self.play.note(
                f"Manager {band.manager} is unused" + (f": {band.manager_note}" if band.manager_note else ""), "tip"
            )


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
        placement.books.gear(play.move["name"])


def practice(play: Play) -> None:
    rounds.begin_turn(play)
    with placing(play, "practice") as placement:
        volume = sums.practice_volume(placement.die) + placement.first + placement.bonus()
        placement.books.change("volume", max(0, volume), "with the first space" * placement.first)


def print_flyers(play: Play) -> None:
    rounds.begin_turn(play)
    with placing(play, "print") as placement:
        placement.books.owe("flyers", sums.printed_flyers(placement.die) + placement.first + placement.bonus())


def party(play: Play) -> None:
    rounds.begin_turn(play)
    with placing(play, "party") as placement:
        posted = play.state.tops(sums.LUCKY_7).count(play.seat)
        placement.books.owe("boosts", sums.party_boosts(placement.die) + placement.first + posted + placement.bonus())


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
        play.note(f"Song score {score} ({sums.working(parts)})")
        placement.books.song(quality, play.move["type"], sums.QUALITY_AWESOME[quality])
        placement.advise(score, sums.QUALITY_SCORES, {"rockin": "makes it Rockin'", "hit": "makes it a Hit!"})
