"""The cards that a band holds, and their part in a placement: which work, what they cost, and what they bring."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.core.errors import Ambiguous, Missing, Unreadable
from companion.core.moves import Move
from companion.core.text.english import capital, counted, listed, printed_name
from companion.core.text.matching import find
from companion.core.text.quoting import quote
from companion.hair import gains, rulebook
from companion.hair.effects import Effect, Group, effects_of, has_done, without, works_at
from companion.hair.ledger import Books
from companion.hair.state import Band, Play, Table, Talent
from companion.hair.talents import discard_talent, is_described_late, is_reminder
from companion.hair.values import faces_after


class Use(NamedTuple):
    """One way to use one card."""

    group: Group
    name: str
    effect: Effect
    way: int | None = None
    """From 1, where the card has several."""

    @property
    def title(self) -> str:
        return printed_name(self.name)

    def added_to(self, move: Move) -> Move:
        """The placement, with this use in it."""
        if self.group == "managers":
            return move.but(manager=self.way or 1)
        return move.but(use=(*move["use"], self.name), way=self.way or move["way"])


def uses_of(table: Table, group: Group, name: str) -> list[Use]:
    effects = effects_of(table.box, group, name)
    return [Use(group, name, effect, way if len(effects) > 1 else None) for way, effect in enumerate(effects, 1)]


def _unspent(band: Band, names: Sequence[str]) -> list[str]:
    """The cards, each copy, without those that have had their once of this round."""
    left = list(names)
    for name in band.used:
        if name in left:
            left.remove(name)
    return left


def known_uses(table: Table, band: Band) -> Iterator[Use]:
    """Each way in which the band could use a card now, as far as the box says. Every copy of a token counts."""
    talents = [talent.name for talent in band.talents if not is_reminder(table, talent)]
    held: dict[Group, list[str]] = {
        "gear": _unspent(band, band.gear),
        "talents": _unspent(band, talents),
        "managers": [band.manager] if band.manager and not band.manager_used else [],
    }
    for group, names in held.items():
        for name in names:
            try:
                yield from uses_of(table, group, name)
            except Missing:
                continue


def pay_for(books: Books, use: Use) -> None:
    """Takes the fee, and marks or discards the card."""
    band, play = books.band, books.play
    if use.group == "managers":
        spend_manager(books)
    elif use.effect.often == "round":
        band.used += (use.name,)
    elif use.effect.often == "once" and use.group == "gear":
        books.lose_gear(use.name, source=f"{use.title} used up")
    elif use.effect.often == "once":
        discard_talent(play, use.name)
    if use.effect.fee:
        books.pay(use.effect.fee, f"{use.title}'s fee")


def spend_manager(books: Books) -> None:
    if books.band.manager_used:
        gap = f"{books.band.name} has used the Manager this round."
        books.play.breach("manager", gap, "Wait for the next round")
    books.band.manager_used = True


def which_way(move: Move, uses: Sequence[Use], field: str) -> Ambiguous:
    meanings = [(capital(use.effect.does), str(move.but(**{field: use.way}))) for use in uses]
    spellings = listed((f"{field}={use.way}" for use in uses), "or")
    return Ambiguous(f"Which way is {uses[0].title} used?", meanings, f"Add {spellings}.")


def breach_by(play: Play, use: Use, gap: str, way_on: str, notation: str = "") -> None:
    """Under the rule for that kind of card."""
    if use.group == "managers":
        play.breach("manager", gap, way_on, notation)
    elif use.group == "talents":
        play.breach("talents", gap, way_on, notation)
    else:
        play.breach("gear", gap, way_on, notation)


def numbered_way(play: Play, uses: Sequence[Use], way: int) -> Use:
    if way > len(uses):
        gap = f"{uses[0].title} can be used in {counted(len(uses), 'way')}, and so has no number {way}."
        breach_by(play, uses[0], gap, "Read the card again")
    return uses[min(way, len(uses)) - 1]


class CardsInPlay:
    """The cards that work with one die. It is made before the die is placed."""

    def __init__(self, books: Books, location: str) -> None:
        self.books, self.play, self.band, self.location = books, books.play, books.band, location
        self.uses: list[Use] = []
        self._earlier = self.band.visited
        self._volume_at_first = self.band.volume
        self._reminders: list[Talent] = []

    def _works(self, where: str) -> bool:
        return works_at(where, self.location, self._earlier)

    def ready(self) -> None:
        """What is not optional works by itself, every copy. The rest works where the move names it."""
        self.band.just_booked = ()
        spare: list[list[Use]] = []
        for ways in self._cards_here():
            if ways[0].effect.is_optional:
                spare.append(ways)
            else:
                self._take(ways[0])
        for name in self.play.move["use"]:
            self._use(name, spare)
        if self.play.move["manager"]:
            self._use_manager()
        for use in {ways[0].name: ways[0] for ways in spare}.values():
            if self._is_worth_a_tip(use.effect.at):
                self.play.note(f"{use.title} could be used here", "tip")

    def _cards_here(self) -> list[list[Use]]:
        table, box = self.play.table, self.play.box
        gear = [name for name in _unspent(self.band, self.band.gear) if self._works(box.need("gear", name, "at"))]
        acting = _unspent(self.band, self._acting_talents())
        talents = [name for name in acting if self._works(box.need("talents", name, "at"))]
        return [
            *(uses_of(table, "gear", name) for name in gear),
            *(uses_of(table, "talents", name) for name in talents),
        ]

    def _acting_talents(self) -> list[str]:
        """A Talent that was described after the band got it is named in each line that it acts on."""
        play, acting = self.play, []
        if play.is_new:
            named = play.move["acts"] if play.table.is_earlier else ()
            late = [talent.name for talent in self.band.talents if self._acts_though_late(talent)]
            play.infer(acts=(*named, *(name for name in late if not find(name, named))) or None)
        for talent in self.band.talents:
            if talent.counted == "by itself" or find(talent.name, play.move["acts"]):
                acting.append(talent.name)
            elif self._works(talent.at) and (not play.is_new or is_reminder(play.table, talent)):
                self._reminders.append(talent)
        return acting

    def _acts_though_late(self, talent: Talent) -> bool:
        """Two deeds that were done before this die have had their reward, if only by hand."""
        if not is_described_late(self.play.table, talent):
            return False
        where = self.play.box.need("talents", talent.name, "at")
        return self._works(where) and not ("+" in where and has_done(where, self._earlier))

    def _take(self, use: Use) -> None:
        pay_for(self.books, use)
        self.uses.append(use)
        if use.effect.die:
            self._check_die(use)

    def _use(self, name: str, spare: list[list[Use]]) -> None:
        play = self.play
        reminders = {talent.name: talent for talent in self._reminders}
        if ways := next((ways for ways in spare if find(name, [ways[0].name])), None):
            spare.remove(ways)
            self._take(self._way_of(ways))
        elif reminder := find(name, reminders):
            if reminders[reminder].once:
                discard_talent(play, reminder)
                self._reminders.remove(reminders[reminder])
        elif find(name, [use.name for use in self.uses]):
            pass
        elif find(name, self.band.used):
            play.breach("gear", f"{printed_name(name)} works once a round, and has.", "Place the die without it")
        else:
            gap = f"{self.band.name} has no {printed_name(name)} that works at {rulebook.LOCATIONS[self.location]}."
            play.breach("gear", gap, "Place the die without it", "Leave out use.")

    def _way_of(self, ways: Sequence[Use]) -> Use:
        """Returns the way that the move names. A token's choice is left to the table in a stored line that names none,
        and in one that gives its bonus by hand.
        """
        if len(ways) == 1:
            return ways[0]
        if way := self.play.move["way"]:
            return numbered_way(self.play, ways, way)
        if ways[0].group != "gear" or (self.play.is_new and not self.play.move["bonus"]):
            raise which_way(self.play.move, ways, "way")
        self.play.note(f"Remember {ways[0].title}: {listed((use.effect.does for use in ways), 'or')}", "tip")
        return ways[0]._replace(effect=ways[0].effect._replace(outcomes=()))

    def _use_manager(self) -> None:
        play = self.play
        if not self.band.manager:
            play.breach("manager", f"The books know no Manager of {self.band.name}'s.", "Hire one first")
            return
        ways = uses_of(play.table, "managers", self.band.manager)
        fitting = [use for use in ways if self._fits_the_move(use.effect)]
        if play.is_new and play.move["manager"] == 1 and ways[0] not in fitting and fitting:
            play.infer(manager=fitting[0].way)
        use = numbered_way(play, ways, play.move["manager"])
        if not self._works(use.effect.at) and not use.effect.needs_no_die:
            gap = f"{use.title}'s ability does not work at {rulebook.LOCATIONS[self.location]}."
            play.breach("manager", gap, "Place the die without it", "Leave out manager.")
        self._take(use)

    def _fits_the_move(self, effect: Effect) -> bool:
        return self._works(effect.at) and (effect.die == "stack") == bool(self.play.move["stack"])

    def _check_die(self, use: Use) -> None:
        """The fee is due before the die is placed, so no waiting Boost token can pay it."""
        play, move = self.play, self.play.move
        if use.effect.fee > self._volume_at_first and not play.receipt.short:
            gap = f"{self.band.name} had {self._volume_at_first} Volume, and {use.title}'s fee is {use.effect.fee}."
            play.breach("volume", gap, "Place the die without it")
        changers = [each for each in self.uses if each.effect.die not in ("", "stack")]
        is_only_change = changers == [use] and len(move["use"]) + (1 if move["manager"] else 0) == 1
        if use.effect.die == "stack" and not move["stack"]:
            breach_by(play, use, f"{use.title} stacks a die, and this one is not stacked.", "Say where", "Add stack=N.")
        elif is_only_change and use.effect.die != "any" and not self._can_turn(use.effect.die):
            breach_by(play, use, f"{use.title} {use.effect.does}, so this is no {move['die']}.", "Read the card again")

    def _can_turn(self, change: str) -> bool:
        move = self.play.move
        return any(move["die"] in faces_after(change, was) for was in ([move["was"]] if move["was"] else range(1, 7)))

    def _is_worth_a_tip(self, where: str) -> bool:
        """What works anywhere is pointed out only with the band's first die of the round."""
        return where != "any" or len(self.band.placed) == 1

    def bonus(self, tested: str | None) -> int:
        """Returns what the cards, and the move by hand, add to a score that tests a rating, or else to an amount."""
        total: int = self.play.move["bonus"]
        for use in self.uses:
            if added := use.effect.bonus(tested):
                self.play.note(f"{use.title} adds {added}")
                total += added
        return total

    def give_rewards(self) -> None:
        """What the cards bring besides their bonus."""
        for use in self.uses:
            rewards = use.effect.rewards
            if len(rewards) == 1 and not use.effect.is_optional and not self._is_worth_a_tip(use.effect.at):
                rewards = (without(rewards[0], "note"),)
            gains.resolve(self.books, rewards, use.title)
            if use.group != "gear":
                gains.note_booked(self.books, rewards, use.title)

    @property
    def uncounted(self) -> list[str]:
        """The Talents that work here and that the books leave to the table."""
        return [printed_name(talent.name) for talent in self._reminders]

    def remind(self) -> None:
        """Points out the Talents that were not counted, and with the third die a Manager who could still be paid."""
        band = self.band
        for talent in self._reminders:
            if self._is_worth_a_tip(talent.at):
                self._tip(f"Remember the Talent {printed_name(talent.name)}", talent.note)
        if band.manager and not band.manager_used and band.volume and len(band.placed) == rulebook.DICE:
            self._tip(f"Manager {printed_name(band.manager)} is unused", band.manager_note)

    def _tip(self, text: str, users_note: str | None) -> None:
        self.play.note(f"{text}: {users_note}" if users_note else text, "tip")


def manager(play: Play) -> None:
    """With a fee, it is only paid, and what the ability does is left to the table. Without one, the box says both."""
    books = Books(play)
    name = books.band.manager
    play.headline(f"{play.name} used {printed_name(name) or 'the Manager'}'s ability")
    if play.move["fee"] is not None:
        spend_manager(books)
        books.pay(play.move["fee"], "the Manager's fee")
        books.band.just_booked = ()
        _remind_of_ability(play, name)
    elif name:
        play.receipt.format = 2
        _use_without_a_die(books, uses_of(play.table, "managers", name))
    else:
        raise Unreadable(
            f"The books know no Manager of {play.name}'s, so the fee is needed.", notation="Write manager 1."
        )


def _remind_of_ability(play: Play, name: str) -> None:
    try:
        effects = [use.effect for use in uses_of(play.table, "managers", name)] if name else []
    except Missing:
        return
    if paid_for := [effect.does for effect in effects if effect.fee == play.move["fee"]]:
        play.note(f"Remember, only the fee is booked: {listed(paid_for, 'or')}", "tip")
    elif effects:
        fees = listed(dict.fromkeys(effect.fee for effect in effects), "or")
        play.add_surprises([f"{printed_name(name)}'s fee is {fees} Volume, not {play.move['fee']}."])


def use(play: Play) -> None:
    books, wanted = Books(play), play.move["card"]
    band = books.band
    groups: dict[str, Group] = dict.fromkeys(band.gear, "gear")
    groups |= {talent.name: "talents" for talent in band.talents}
    if band.manager:
        groups[band.manager] = "managers"
    name = find(wanted, groups)
    play.headline(f"{play.name} used {printed_name(name or wanted)}")
    if name is None:
        play.breach("gear", f"{play.name} has no {printed_name(wanted)}.", "Name another card")
        return
    if band.used.count(name) >= max(1, band.gear.count(name)):
        play.breach("gear", f"{printed_name(name)} works once a round, and has.", "Wait for the next round")
    _use_without_a_die(books, uses_of(play.table, groups[name], name))


def _use_without_a_die(books: Books, ways: Sequence[Use]) -> None:
    play = books.play
    fitting = [each for each in ways if each.effect.needs_no_die]
    if play.move["way"]:
        chosen = numbered_way(play, ways, play.move["way"])
    elif len(fitting) > 1:
        raise which_way(play.move, fitting, "way")
    else:
        chosen = (fitting or ways)[0]
        play.infer(way=chosen.way)
    if not chosen.effect.needs_no_die:
        word = "manager" if chosen.group == "managers" else f"use={quote(chosen.name)}"
        gap = f"{chosen.title} works with a die: {chosen.effect}."
        breach_by(play, chosen, gap, "Use it as the die is placed", f"Add {word} to that move.")
    pay_for(books, chosen)
    gains.resolve(books, chosen.effect.rewards, chosen.title)
    books.band.just_booked = ()
    gains.note_booked(books, chosen.effect.rewards, chosen.title)
