"""Applies a band's Gear, Talents and Manager: finds the ones that can be used, pays their fees and books effects."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from companion.core.benefits import Benefit
from companion.core.errors import Ambiguous, Unreadable
from companion.core.moves import Move
from companion.core.text.english import capital, counted, listed, printed_name
from companion.core.text.matching import find
from companion.core.text.quoting import quote
from companion.hair.effects import Effect, Group, effects_of, faces_after, is_fully_described, meets_condition, works_at
from companion.hair.gains import resolve_card
from companion.hair.ledger import Ledger
from companion.hair.rulebook import DICE, LOCATIONS
from companion.hair.state import Band, Play, Table, Talent, ambiguity, without_one
from companion.hair.talents import discard_talent, is_former_reminder, is_reminder

HOW_TO_GAIN = "enter what it gives with “Gain something”, under Another move… (More… on a laptop)"
_GO_WITHOUT = "Place the die without it"


class Use(NamedTuple):
    """One way to use a Gear token, Talent or Manager. A card with two abilities has a `Use` for each."""

    group: Group
    name: str
    effect: Effect
    way: int | None = None
    """Which of the card's alternative effects this is, counted from 1, or None if the card has only one."""

    @property
    def id(self) -> str:
        return f"use {self.name} {self.way}" if self.way else f"use {self.name}"

    @property
    def is_manager(self) -> bool:
        return self.group == "managers"

    @property
    def title(self) -> str:
        return printed_name(self.name)

    def added_to(self, move: Move) -> Move:
        """Return a copy of `move`, which places a die, that also uses this card."""
        if self.is_manager:
            return move.but(manager=self.way or 1)
        return move.but(use=(*move["use"], self.name), way=self.way or move["way"])

    def refuse(self, play: Play, gap: str, way_on: str, notation: str = "") -> None:
        """Record that using this card breaks a rule, citing the rule on Gear, Talents or Managers as appropriate."""
        if self.is_manager:
            play.breach("manager", gap, way_on, notation)
        elif self.group == "talents":
            play.breach("talents", gap, way_on, notation)
        else:
            play.breach("gear", gap, way_on, notation)


def uses_of(table: Table, group: Group, name: str) -> list[Use]:
    effects = effects_of(table.box, group, name)
    return [Use(group, name, effect, way if len(effects) > 1 else None) for way, effect in enumerate(effects, 1)]


def _unspent(band: Band, names: Iterable[str]) -> tuple[str, ...]:
    """Return `names` without the once-a-round cards that the band has already used in this round."""
    left = tuple(names)
    for name in band.used:
        left = without_one(left, name)
    return left


def known_uses(table: Table, band: Band) -> Iterator[Use]:
    """Yield each `Use` of the band's unspent cards that the box describes. A token held twice is yielded twice."""
    held: dict[Group, Sequence[str]] = {
        "gear": _unspent(band, band.gear),
        "talents": _unspent(band, (talent.name for talent in band.talents if not is_reminder(table, talent))),
        "managers": [band.manager] if band.manager and not band.manager_used else [],
    }
    for group, names in held.items():
        for name in names:
            if is_fully_described(table.box, group, name):
                yield from uses_of(table, group, name)


def _spend_card(ledger: Ledger, use: Use) -> None:
    """Mark a card as used or discard it, and pay its fee."""
    if use.is_manager:
        _spend_manager(ledger)
    elif use.effect.often == "round":
        ledger.band.used += (use.name,)
    elif use.effect.often == "once" and use.group == "gear":
        ledger.lose_gear(use.name, f"{use.title} used up")
    elif use.effect.often == "once":
        discard_talent(ledger.play, use.name)
    if use.effect.fee:
        ledger.pay(use.effect.fee, f"{use.title}'s fee")


def _spend_manager(ledger: Ledger) -> None:
    if ledger.band.manager_used:
        ledger.play.breach("manager", f"{ledger.band.name} has used the Manager this round.", "Wait for the next round")
    ledger.band.manager_used = True


def _give_rewards(ledger: Ledger, use: Use, rewards: Benefit, *, remember: bool = True) -> None:
    """Book a card's rewards. For one that is only a reminder, say how to enter what it gives."""
    resolve_card(ledger, rewards, use.title, remember=remember)
    if any(gain.kind == "note" for side in rewards for gain in side):
        ledger.play.note(f"The app cannot count {use.title}: {HOW_TO_GAIN}", "tip")


def _which_way(move: Move, ways: Sequence[Use]) -> Ambiguous:
    answers = [(capital(use.effect.does), use.way) for use in ways]
    return ambiguity(move, "way", f"Which way is {ways[0].title} used?", answers)


def _numbered_way(play: Play, ways: Sequence[Use], number: int) -> Use:
    if number > len(ways):
        gap = f"{ways[0].title} can be used in {counted(len(ways), 'way')}, and so has no number {number}."
        ways[0].refuse(play, gap, "Read the card again")
    return ways[min(number, len(ways)) - 1]


class CardsInPlay:
    """Applies a band's cards to the placement of one die. Create this before the die is put on the board."""

    def __init__(self, ledger: Ledger, location: str) -> None:
        self._ledger, self._play, self._band, self._location = ledger, ledger.play, ledger.band, location
        self._visited_before, self._volume_before = self._band.visited, self._band.volume
        self._uses: list[Use] = []
        self.reminders: list[Talent] = []
        """The Talents that work at this location, but that the players apply by hand."""

    def _works(self, where: str) -> bool:
        return works_at(where, self._location, self._visited_before)

    def activate(self) -> None:
        """Apply every automatic card that works at this location, and each optional card that the move names."""
        play, optional = self._play, []
        self._band.just_booked = ()
        gear = self._working("gear", self._band.gear)
        talents = self._working("talents", self._talents_to_apply())
        for ways in [uses_of(play.table, group, name) for group, name in gear + talents]:
            if ways[0].effect.is_optional:
                optional.append(ways)
            else:
                self._apply(ways[0])
        for name in play.move["use"]:
            self._use_named(name, optional)
        if play.move["manager"]:
            self._use_manager()
        for use in {ways[0].name: ways[0] for ways in optional}.values():
            if self._is_worth_a_tip(use.effect.at):
                play.note(f"You still have {use.title} for a later die", "tip")

    def _working(self, group: Group, names: Iterable[str]) -> list[tuple[Group, str]]:
        box = self._play.box
        return [(group, name) for name in _unspent(self._band, names) if self._works(box.need(group, name, "at"))]

    def _talents_to_apply(self) -> list[str]:
        """Return the names of the Talents that the app applies, and put those applied by hand in `self.reminders`.

        A new move also records in its `acts` field the Talents that were reminders until the box described them.
        """
        play, acting = self._play, []
        if play.is_new:
            named = play.move["acts"] if play.table.is_earlier else ()
            late = [talent.name for talent in self._band.talents if self._applies_former_reminder(talent)]
            play.infer(acts=(*named, *(name for name in late if not find(name, named))) or None)
        for talent in self._band.talents:
            if talent.counted == "by itself" or find(talent.name, play.move["acts"]):
                acting.append(talent.name)
            elif self._works(talent.at) and (not play.is_new or is_reminder(play.table, talent)):
                self.reminders.append(talent)
        return acting

    def _applies_former_reminder(self, talent: Talent) -> bool:
        """Return whether to apply to this die a Talent that was only a reminder until the box described it.

        A Talent that needs dice at two locations is not applied if the round's earlier dice were already at both,
        because the players booked it by hand then.
        """
        if not is_former_reminder(self._play.table, talent):
            return False
        where = self._play.box.need("talents", talent.name, "at")
        return self._works(where) and not ("+" in where and meets_condition(where, self._visited_before))

    def _apply(self, use: Use) -> None:
        _spend_card(self._ledger, use)
        self._uses.append(use)
        if use.effect.die:
            self._check_die(use)

    def _use_named(self, name: str, optional: list[list[Use]]) -> None:
        """Apply the card `name` from the move's `use` field, and remove it from `optional`, the unused cards."""
        play, reminders = self._play, {talent.name: talent for talent in self.reminders}
        if ways := next((ways for ways in optional if find(name, [ways[0].name])), None):
            optional.remove(ways)
            self._apply(self._chosen_way(ways))
        elif reminder := find(name, reminders):
            if reminders[reminder].once:
                discard_talent(play, reminder)
                self.reminders.remove(reminders[reminder])
        elif find(name, [use.name for use in self._uses]):
            return
        elif find(name, self._band.used):
            play.breach("gear", f"{printed_name(name)} has been used in this round already.", _GO_WITHOUT)
        else:
            gap = f"{play.name} has no {printed_name(name)} that works at {LOCATIONS[self._location]}."
            play.breach("gear", gap, _GO_WITHOUT, "Leave out use.")

    def _chosen_way(self, ways: Sequence[Use]) -> Use:
        """Return which of a card's alternative effects the move has chosen.

        Raise `Ambiguous` if the card has several and the move names none. In a stored move, and in one that states a
        bonus itself, Gear is spent with no effect instead, and the receipt reminds the player of it.
        """
        play, first = self._play, ways[0]
        if len(ways) == 1:
            return first
        if play.move["way"]:
            return _numbered_way(play, ways, play.move["way"])
        if first.group != "gear" or (play.is_new and not play.move["bonus"]):
            raise _which_way(play.move, ways)
        play.note(f"Remember {first.title}: {listed((use.effect.does for use in ways), 'or')}", "tip")
        return first._replace(effect=first.effect._replace(outcomes=()))

    def _use_manager(self) -> None:
        play, is_stacked = self._play, bool(self._play.move["stack"])
        if not self._band.manager:
            play.breach("manager", f"{play.name} has no Manager yet.", "Hire one first")
            return
        ways = uses_of(play.table, "managers", self._band.manager)
        fitting = [use for use in ways if self._works(use.effect.at) and use.effect.stacks == is_stacked]
        if play.is_new and play.move["manager"] == 1 and ways[0] not in fitting and fitting:
            play.infer(manager=fitting[0].way)
        use = _numbered_way(play, ways, play.move["manager"])
        if not self._works(use.effect.at) and not use.effect.needs_no_die:
            gap = f"{use.title}'s ability does not work at {LOCATIONS[self._location]}."
            play.breach("manager", gap, _GO_WITHOUT, "Leave out manager.")
        self._apply(use)

    def _check_die(self, use: Use) -> None:
        """Validate the use of a card that changes or stacks the die. Boost tokens taken later cannot pay its fee."""
        play, move, effect = self._play, self._play.move, use.effect
        if effect.fee > self._volume_before and not play.receipt.short:
            gap = f"{play.name} had {self._volume_before} Volume, and {use.title}'s fee is {effect.fee}."
            play.breach("volume", gap, _GO_WITHOUT)
        turning = [each for each in self._uses if each.effect.turns_die]
        is_only_change = turning == [use] and len(move["use"]) + (1 if move["manager"] else 0) == 1
        rolled = [move["was"]] if move["was"] else range(1, 7)
        if turning == [use]:
            play.chore(f"Turn the die that you placed to {move['die']}")
        if effect.stacks and not move["stack"]:
            use.refuse(play, f"{use.title} stacks a die, and this one is not stacked.", "Say where", "Add stack=N.")
        elif is_only_change and effect.die != "any" and move["die"] not in faces_after(effect.die, rolled):
            gap = f"{use.title} cannot make this die a {move['die']} ({effect.does})."
            use.refuse(play, gap, "Read the card again")

    def _is_worth_a_tip(self, where: str) -> bool:
        """Return whether to show a tip about a card. One that works anywhere gets it only on a round's first die."""
        return where != "any" or len(self._band.placed) == 1

    def bonus(self, tested: str | None) -> int:
        """Return the total bonus from cards and from the move. `tested` is as in `Effect.bonus`."""
        total: int = self._play.move["bonus"]
        for use in self._uses:
            if added := use.effect.bonus(tested):
                self._play.note(f"{use.title} adds {added}")
                total += added
        return total

    def give_rewards(self) -> None:
        """Book the gains and losses of the cards that were used, apart from their bonuses."""
        for use in self._uses:
            rewards = use.effect.rewards
            if len(rewards) == 1 and not use.effect.is_optional and not self._is_worth_a_tip(use.effect.at):
                rewards = (tuple(gain for gain in rewards[0] if gain.kind != "note"),)
            _give_rewards(self._ledger, use, rewards, remember=use.group != "gear")

    def remind(self) -> None:
        """Add tips to the receipt: the Talents to apply by hand and, on the third die, an unused Manager."""
        band, talents = self._band, [talent for talent in self.reminders if self._is_worth_a_tip(talent.at)]
        tips = [(f"Remember the Talent {printed_name(talent.name)}", talent.note) for talent in talents]
        if band.talents_due and self._play.state.round == 1 and len(band.placed) == 1:
            tips.append(("When your Talent works", HOW_TO_GAIN))
        if band.manager and not band.manager_used and band.volume and len(band.placed) == DICE:
            tips.append(
                (f"You may use your Manager {printed_name(band.manager)} once in every round", band.manager_note)
            )
        for tip, users_note in tips:
            self._play.note(f"{tip}: {users_note}" if users_note else tip, "tip")


def manager(play: Play) -> None:
    """Use the Manager without a die. Apply the box's ability, unless the move states the fee and any gains itself."""
    ledger, fee = Ledger(play), play.move["fee"]
    name = ledger.band.manager
    play.headline(f"{play.name} used {printed_name(name) or 'the Manager'}'s ability")
    if fee is not None:
        _spend_manager(ledger)
        ledger.pay(fee, "the Manager's fee")
        ledger.band.just_booked = ()
        effects = (
            effects_of(play.box, "managers", name) if name and is_fully_described(play.box, "managers", name) else ()
        )
        if paid_for := [effect.does for effect in effects if effect.fee == fee]:
            play.note(f"The app took only the fee, so do this yourself: {listed(paid_for, 'or')}", "tip")
        elif fees := listed(dict.fromkeys(effect.fee for effect in effects), "or"):
            play.add_surprises([f"{printed_name(name)}'s fee is {fees} Volume, not {fee}."])
    elif name:
        play.receipt.format = 2
        _use_without_a_die(ledger, uses_of(play.table, "managers", name))
    else:
        message = f"{play.name}'s Manager has not been entered, so the fee is needed."
        raise Unreadable(message, notation="Write manager 1.")
    if gives := play.move["gives"]:
        resolve_card(ledger, gives, printed_name(name) or "the Manager")


def use_card(play: Play) -> None:
    """Use a Gear token, a Talent or the Manager by name, without a die."""
    ledger, wanted = Ledger(play), play.move["card"]
    band = ledger.band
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
        play.breach("gear", f"{printed_name(name)} has been used in this round already.", "Wait for the next round")
    _use_without_a_die(ledger, uses_of(play.table, groups[name], name))


def _use_without_a_die(ledger: Ledger, ways: Sequence[Use]) -> None:
    """Pay for a card and book its effect: the one in the move's `way` field, or the only one that needs no die."""
    play, fitting = ledger.play, [use for use in ways if use.effect.needs_no_die]
    if play.move["way"]:
        use = _numbered_way(play, ways, play.move["way"])
    elif len(fitting) > 1:
        raise _which_way(play.move, fitting)
    else:
        use = (fitting or ways)[0]
        play.infer(way=use.way)
    if not use.effect.needs_no_die:
        word = "manager" if use.is_manager else f"use={quote(use.name)}"
        gap = f"{use.title} works with a die: {use.effect}."
        use.refuse(play, gap, "Use it as the die is placed", f"Add {word} to that move.")
    _spend_card(ledger, use)
    ledger.band.just_booked = ()
    _give_rewards(ledger, use, use.effect.rewards)
