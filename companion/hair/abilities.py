"""Using a card between placements: the Manager, or a Talent or Gear that needs no die."""

from collections.abc import Sequence

from companion.core.errors import Missing, Unreadable
from companion.core.text.english import listed, printed_name
from companion.core.text.matching import find
from companion.core.text.quoting import quote
from companion.hair import outcomes
from companion.hair.books import Books
from companion.hair.effects import Group
from companion.hair.held import Use, breach_by, numbered_way, pay_for, spend_manager, uses_of, which_way
from companion.hair.state import Play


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
    outcomes.resolve(books, chosen.effect.rewards, chosen.title)
    books.band.just_booked = ()
    outcomes.note_booked(books, chosen.effect.rewards, chosen.title)
