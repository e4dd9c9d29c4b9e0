"""Placing a die: all that happens at any location, before and around its own reward."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.core.table import check_room
from companion.core.text.english import counted, listed, printed_name
from companion.hair import flyers, rounds, rulebook
from companion.hair.abilities import CardsInPlay
from companion.hair.ledger import Books
from companion.hair.state import Die, Play, dice_spaces

_SONG_ADVICE = {"rockin": "makes it Rockin'", "hit": "makes it a Hit!"}


def checked_spend(play: Play) -> int:
    """The Volume that the move spends on its score. An odd amount is a breach."""
    spend: int = play.move["spend"]
    if spend % rulebook.VOLUME_PER_POINT:
        gap = f"Volume is spent in twos, and a spend of {spend} is odd."
        play.breach("volume", gap, f"Spend {spend - 1} or {spend + 1}")
    return spend


class Placement:
    """A die on its way to a location's reward."""

    def __init__(self, play: Play, location: str) -> None:
        self.play, self.location = play, location
        self.books = Books(play)
        self.band = self.books.band
        self.die: int = play.move["die"]
        self.first = False
        """It has the bonus of the first space."""
        self.cards = CardsInPlay(self.books, location)
        self.posted = 0
        """How many of the move's Flyers were posted before the reward."""

    @property
    def first_space_bonus(self) -> int:
        return rulebook.FIRST_SPACE_BONUS if self.first else 0

    def headline(self, deed: str) -> None:
        self.play.headline(f"{self.band.name} {deed} with a {self.die}")

    def place(self) -> None:
        """Puts the die on the board, and draws the Drama cards that this costs."""
        play, band, state = self.play, self.band, self.play.state
        check_room(band.placed, "dice for one band in a round")
        self._take_from_hand()
        state.dice.setdefault(self.location, []).append(Die(play.seat, self.die, self._take_space()))
        if len(band.placed) >= rulebook.DICE:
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
        play, move, name = self.play, self.play.move, rulebook.LOCATIONS[self.location]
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
            gap = f"{counted(waiting, 'Boost token')} waited at {rulebook.LOCATIONS[self.location]}, not {len(found)}."
            play.breach("boost", gap, "Enter one item for each token")
        self.books.benefits(found, "Boost")
        self.books.owe("boosts", waiting - len(found))
        if waiting > len(found) and self.location in ("song", *rulebook.VENUES):
            play.note("The waiting Boost comes too late for this score, unless it is entered with the die", "warn")
        self.posted = flyers.post(play, "post", most=play.state.count_owed(play.seat, "flyers"))

    def bonus(self, tested: str | None = None) -> int:
        """What cards add to a score that tests a rating, or else to an amount."""
        return self.cards.bonus(tested)

    def spend(self) -> int:
        """Pays the Volume that the move spends on its score, and returns it."""
        spend = checked_spend(self.play)
        self.books.pay(spend, "raising the score")
        return spend

    def advise(self, score: int, chart: dict[str, int], labels: dict[str, str]) -> None:
        """Points out the next line of the chart, if the band has the Volume to reach it."""
        buys = {
            name: volume for name, volume in rulebook.next_grades(score, chart).items() if volume <= self.band.volume
        }
        self.play.receipt.buys = buys
        uncounted = "" if self.play.move["bonus"] else listed(self.cards.uncounted)
        for name, volume in list(buys.items())[:1]:
            without = f", not counting {uncounted}" if uncounted else ""
            self.play.note(f"{volume} more Volume {labels[name]}{without}", "tip")


@contextmanager
def placing(play: Play, location: str) -> Iterator[Placement]:
    """Everything around a location's own reward, which the block gives."""
    placement = Placement(play, location)
    placement.place()
    placement.find_boosts()
    placement.cards.ready()
    yield placement
    placement.cards.give_rewards()
    flyers.post(play, "post", first=placement.posted)
    placement.cards.remind()


def gear_shop(play: Play) -> None:
    rounds.begin_turn(play)
    with placing(play, "gear") as placement:
        placement.headline(f"got {printed_name(play.move['name'])} at the Gear Shop")
        placement.books.gear(play.move["name"])


def practice(play: Play) -> None:
    rounds.begin_turn(play)
    with placing(play, "practice") as placement:
        placement.headline("practiced")
        volume = rulebook.practice_volume(placement.die) + placement.first_space_bonus + placement.bonus()
        placement.books.change("volume", max(0, volume), "practicing first" if placement.first else "practicing")


def print_flyers(play: Play) -> None:
    rounds.begin_turn(play)
    with placing(play, "print") as placement:
        placement.headline("printed Flyers")
        count = rulebook.printed_flyers(placement.die) + placement.first_space_bonus + placement.bonus()
        placement.books.owe("flyers", count)


def party(play: Play) -> None:
    rounds.begin_turn(play)
    with placing(play, "party") as placement:
        placement.headline("partied at Lucky 7")
        posted = play.state.tops(rulebook.LUCKY_7).count(play.seat)
        count = rulebook.party_boosts(placement.die) + placement.first_space_bonus + posted + placement.bonus()
        placement.books.owe("boosts", count)


def song(play: Play) -> None:
    rounds.begin_turn(play)
    with placing(play, "song") as placement:
        spend = placement.spend()
        if play.move["search"]:
            placement.books.pay(rulebook.SEARCH_VOLUME, "searching the pile")
        rating = rulebook.rating(placement.band.picks["songwriting"])
        parts = rulebook.song_parts(placement.die, rating, placement.first, spend, placement.bonus("songwriting"))
        score = sum(parts.values())
        quality = rulebook.grade(score, rulebook.QUALITY_SCORES)
        play.receipt.outcome = quality
        title = f", “{play.move['title']}”," if play.move["title"] else ""
        placement.headline(f"wrote a {rulebook.song_name(quality, play.move['type'])}{title}")
        play.note(f"Song score {score} ({rulebook.working(parts)})")
        placement.books.song(quality, play.move["type"], rulebook.QUALITY_AWESOME[quality], title=play.move["title"])
        placement.advise(score, rulebook.QUALITY_SCORES, _SONG_ADVICE)
