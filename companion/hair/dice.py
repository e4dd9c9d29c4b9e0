"""Phase 1, Dice: placing a die anywhere, and the Gear Shop, the Practice Space, Pinkie's Printing and Lucky 7."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.core.table import check_room
from companion.core.text.english import counted, listed, printed_name
from companion.hair import flyers, rulebook
from companion.hair.abilities import CardsInPlay
from companion.hair.ledger import Ledger
from companion.hair.rounds import begin_turn
from companion.hair.rulebook import LOCATIONS, VENUES
from companion.hair.scores import GradedScore
from companion.hair.state import Die, Play, dice_spaces, without_one

_UPGRADE_TIPS = {
    "rockin": (
        "{volume} more Volume would have made it Rockin'",
        "{volume} more Volume makes it Rockin', not counting {cards}",
    ),
    "hit": (
        "{volume} more Volume would have made it a Hit!",
        "{volume} more Volume makes it a Hit!, not counting {cards}",
    ),
    "rocked": (
        "{volume} more Volume would have made the Show rock",
        "{volume} more Volume would have made the Show rock, not counting {cards}",
    ),
    "kicked-ass": (
        "{volume} more Volume would have made the Show kick ass",
        "{volume} more Volume would have made the Show kick ass, not counting {cards}",
    ),
}
"""The tip on buying each grade with Volume: the usual text, and one for a band that applies Talents by hand."""


class Placement(Ledger):
    """Books the effects on a band of placing one die at one location."""

    def __init__(self, play: Play, location: str) -> None:
        super().__init__(play)
        self.location = location
        self.die: int = play.move["die"]
        self.is_first = False
        """Whether the die earns the bonus of the location's first space."""
        self.cards = CardsInPlay(self, location)

    def put_die(self) -> None:
        """Put the die on the board, and draw the Drama cards that the placement costs."""
        band, state = self.band, self.play.state
        check_room(band.placed, "dice for one band in a round")
        self._take_from_hand()
        state.dice.setdefault(self.location, []).append(Die(self.seat, self.die, self._take_space()))
        if len(band.placed) >= rulebook.DICE:
            self.take_drama_card("for the fourth die")
        if self.die == 6:
            self.take_drama_card("for a 6")
            self.explain("six")
        if state.tucked_card_at == self.location:
            state.tuck_taken = True
            self.take_drama_card(f"from under {LOCATIONS[self.location]}", is_hidden=True)
        band.placed += (self.die,)
        band.visited += (self.location,)

    def _take_from_hand(self) -> None:
        rolled, face = self.band.rolled, self.play.move["was"] or self.die
        if rolled and face in rolled:
            self.band.rolled = without_one(rolled, face)
        elif rolled is not None:
            gap = f"{self.band.name} has no {face} in hand, only {listed(rolled) or 'none'}."
            self.play.breach("dice", gap, "If a card changed the die, say what it was as rolled", "Add was=N.")

    def _take_space(self) -> int | None:
        """Return the number of the die's space, or None if it is stacked or a Groupie puts it beside the others."""
        play, stack, name = self.play, self.play.move["stack"], LOCATIONS[self.location]
        taken = play.state.dice_on_spaces(self.location)
        spaces, players = dice_spaces(play.table, self.location), str(len(play.state.bands))
        if spaces is None and taken and play.box.get("spaces", players, self.location) is None:
            play.receipt.unchecked_keys.append(f"spaces.{players}")
        if stack:
            if stack > len(taken) or taken[stack - 1].seat == play.seat:
                gap = f"No rival's die is on space {stack} at {name}."
                play.breach("manager", gap, "Place the die on a free space")
            else:
                play.chore(f"Put your die on top of {play.table.name(taken[stack - 1].seat)}'s")
            self.is_first = stack == 1
            return None
        if play.move["groupie"]:
            if not self.band.groupies:
                play.breach("groupie", f"{play.name} has no Groupie.", "Go to another location")
            if len(taken) < (spaces or 1):
                play.breach("groupie", f"{name} still has a free space.", "Keep the Groupie")
            self.change("groupie", -1, f"{name} was full")
            play.chore("Put your die beside the others there")
            return None
        if spaces and len(taken) >= spaces:
            gap = f"All {spaces} dice spaces at {name} are taken."
            play.breach("full", gap, "Spend a Groupie or go elsewhere", "To spend one, add groupie.")
        self.is_first = not taken
        return len(taken) + 1

    def take_waiting_boosts(self) -> None:
        """Give the band the location's Boost tokens. Any not in the move's `found` field must be entered later."""
        play, found = self.play, self.play.move["found"]
        waiting, play.state.boosts[self.location] = play.state.boosts[self.location], 0
        if len(found) > waiting:
            gap = f"{counted(waiting, 'Boost token')} waited at {LOCATIONS[self.location]}, not {len(found)}."
            play.breach("boost", gap, "Enter each token once")
        if waiting:
            play.place(f"boosts.{self.location}", "", -waiting)
        self.use_boosts(found)
        self.owe("boosts", waiting - len(found))
        if waiting > len(found) and self.location in ("song", *VENUES):
            play.note("The Boost token lying there counts for this score only if you enter it with the die", "warn")

    def with_bonuses(self, amount: int) -> int:
        """Return an amount of Volume, Flyers or Boost tokens, plus what the first space and the band's cards add."""
        if self.is_first:
            self.explain("first")
        return amount + (rulebook.FIRST_SPACE_BONUS if self.is_first else 0) + self.cards.bonus(None)

    def suggest_upgrade(self, score: GradedScore) -> None:
        """Note on the receipt which better Song qualities or Show results the band can afford with its Volume."""
        play = self.play
        play.receipt.buys = {grade: volume for grade, volume in score.upgrades.items() if volume <= self.band.volume}
        for grade, volume in list(play.receipt.buys.items())[:1]:
            plain, with_cards = _UPGRADE_TIPS[grade]
            uncounted = "" if play.move["bonus"] else listed(printed_name(each.name) for each in self.cards.reminders)
            play.note((with_cards if uncounted else plain).format(volume=volume, cards=uncounted), "tip")


@contextmanager
def placing(play: Play, location: str) -> Iterator[Placement]:
    """Place the move's die and apply the band's cards. The caller books the location's reward in the `with` block."""
    placement, postings = Placement(play, location), range(len(play.move["post"]))
    placement.put_die()
    placement.take_waiting_boosts()
    from_boosts = play.state.count_owed(play.seat, "flyers")  # posted first, since they count for a Show's score
    flyers.post_each(play, "post", postings[:from_boosts])
    placement.cards.activate()
    yield placement
    placement.cards.give_rewards()
    flyers.post_each(play, "post", postings[from_boosts:])
    placement.cards.remind()


def gear_shop(play: Play) -> None:
    begin_turn(play)
    with placing(play, "gear") as placement:
        play.headline(f"{play.name} got {printed_name(play.move['name'])} at the Gear Shop with a {placement.die}")
        placement.add_gear(play.move["name"])
        play.note("The Gear Shop is refilled when the round ends", "tip")


def practice(play: Play) -> None:
    begin_turn(play)
    with placing(play, "practice") as placement:
        play.headline(f"{play.name} practiced with a {placement.die}")
        volume = placement.with_bonuses(rulebook.practice_volume(placement.die))
        source = "practicing, with 1 extra for being first" if placement.is_first else "practicing"
        placement.change("volume", max(0, volume), source)
        placement.explain("volume")


def print_flyers(play: Play) -> None:
    begin_turn(play)
    with placing(play, "print") as placement:
        play.headline(f"{play.name} printed Flyers with a {placement.die}")
        placement.owe("flyers", placement.with_bonuses(rulebook.printed_flyers(placement.die)))


def party(play: Play) -> None:
    begin_turn(play)
    with placing(play, "party") as placement:
        play.headline(f"{play.name} partied at Lucky 7 with a {placement.die}")
        for_flyers = play.state.tops(rulebook.LUCKY_7).count(play.seat)
        placement.owe("boosts", placement.with_bonuses(rulebook.party_boosts(placement.die) + for_flyers))
        placement.explain("boosts")
