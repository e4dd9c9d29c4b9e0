"""The moves `take` and `skip`, which every game has. They make or give up a choice that a player owes."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from companion.core import default_player
from companion.core.benefits import Benefit, Bundle, spell
from companion.core.errors import Ambiguous, Unreadable
from companion.core.moves import Field, Verb
from companion.core.table import AnyPlay, AnyTable, Owed, State
from companion.core.text.english import capital, listed


def say_all(table: AnyTable, owed: Iterable[Owed]) -> str:
    return "; ".join(map(table.rules.say_owed, owed))


def say_unfinished(table: AnyTable, seat: int | None) -> str:
    """Return the refusal of a move that has to wait for what a player has yet to take or do."""
    owed = table.state.owed_by(seat)
    return f"First, {table.say_owed(*owed)}." if owed else f"{table.name(seat)}'s turn is not over."


def say_option(table: AnyTable, bundle: Bundle) -> str:
    """Format one option of a choice for players to read, such as "2 money"."""
    return table.verbs["take"].by_name["option"].kind.say((bundle,))


def _say_options(table: AnyTable, bundles: Iterable[Bundle]) -> str:
    return listed(dict.fromkeys(say_option(table, bundle) for bundle in bundles), "or")


def _spell_options(bundles: Iterable[Bundle]) -> str:
    """Return a hint on how to type each option, such as "Write take money:2 or take hype"."""
    moves = dict.fromkeys(f"take {spell(bundle)}" for bundle in bundles)
    return f"Write {listed(moves, 'or')}."


def lapse(play: AnyPlay, owed: Iterable[Owed]) -> None:
    """Cancel each of `owed`, and add a warning to the receipt that its player loses it."""
    for each in list(owed):
        play.note(f"{play.table.name(each.seat)} misses {_say_given_up(play.table, each)}", "warn")
        play.state.settle(each)


def take_verb(option: Field, apply: Callable[[AnyPlay, Owed | None, Bundle], None]) -> Verb:
    """Make a game's `take` verb. `apply` gets the settled choice (None if nothing was owed) and the option taken."""

    def take(play: AnyPlay) -> None:
        said: Benefit = play.move["option"]
        if len(said) != 1:
            raise Unreadable("take needs exactly one option.")
        choices = [owed for owed in play.state.owed_by(play.seat) if owed.options]
        owed, bundle = _choice_that_offers(play, choices, said[0])
        if owed:
            play.infer(option=(bundle,))
            play.state.settle(owed)
        else:
            _refuse_option(play, choices, bundle)
        is_benefit = all(gain.kind in play.table.rules.benefits.gains.types for gain in bundle)
        side = say_option(play.table, bundle)
        play.headline(f"{play.name} took {side}" if is_benefit else f"{play.name} chose {side}")
        apply(play, owed, bundle)

    return Verb(
        "take",
        "Make a choice",
        "Settles the player's oldest owed choice that offers the option. The kind alone will do where it is clear.",
        take,
        default_player.owing(),
        [option],
    )


def _choice_that_offers(play: AnyPlay, choices: list[Owed], said: Bundle) -> tuple[Owed | None, Bundle]:
    """Find the oldest owed choice that offers the typed option. Return it and that option, or None and `said`."""
    unclear: list[Bundle] = []
    for owed in choices:
        sides = _sides_meant(owed.options, said)
        if len(set(sides)) == 1:
            return owed, sides[0]
        if not unclear:
            unclear = sides
    if unclear:
        meanings = [(capital(say_option(play.table, side)), str(play.move.but(option=(side,)))) for side in unclear]
        raise Ambiguous(f"Take which: {_say_options(play.table, unclear)}?", meanings, _spell_options(unclear))
    return None, said


def _sides_meant(sides: Benefit, said: Bundle) -> list[Bundle]:
    """Return the options in `sides` that match `said`: exactly, or else by a gain's kind alone or in another order."""
    if same_spelling := [side for side in sides if spell(side) == spell(said)]:
        return same_spelling
    is_kind_alone = len(said) == 1 and str(said[0]) == said[0].kind
    if is_kind_alone:
        return [side for side in sides if any(gain.kind == said[0].kind for gain in side)]
    return [side for side in sides if sorted(side) == sorted(said)]


def _refuse_option(play: AnyPlay, choices: list[Owed], bundle: Bundle) -> None:
    if not choices:
        gap = f"{play.name} has no choice to make."
        play.breach("owed", gap, "If a card gives it, enter it as a gain", "Its move is gain.")
        return
    offered = [side for owed in choices for side in owed.options]
    gap = f"{play.name} cannot choose {say_option(play.table, bundle)} now."
    play.breach("owed", gap, f"Take {_say_options(play.table, offered)}", _spell_options(offered))


def skip_verb(kind_field: Field, apply: Callable[[AnyPlay, Owed], None]) -> Verb:
    """Make a game's `skip` verb, which gives up something owed. `apply` removes all or part of the `Owed`."""

    def skip(play: AnyPlay) -> None:
        kind = play.move["kind"]
        owed = _oldest_owed(play, kind)
        if owed is None:
            gap = f"{play.name} has {f'no {kind_field.kind.say(kind)}' if kind else 'nothing'} to give up."
            play.headline(f"{play.name} had nothing to give up")
            play.breach("owed", gap, "Go on with the game")
            return
        play.infer(kind=owed.kind)
        before = replace(owed)
        apply(play, owed)
        given_up = replace(before, count=before.count - owed.count)
        play.headline(f"{play.name} gave up {_say_given_up(play.table, given_up)}")

    return Verb(
        "skip",
        "Give something up",
        "Gives up the oldest thing owed (of that kind).",
        skip,
        default_player.owing(),
        [kind_field],
    )


def _oldest_owed(play: AnyPlay, kind: str | None) -> Owed | None:
    """Return the player's oldest `Owed` of `kind`, or else of a subkind (`book` finds `book:any-slot`), or None."""
    state: State = play.state
    if exact := state.owed_by(play.seat, kind):
        return exact[0]
    return next((owed for owed in state.owed_by(play.seat) if owed.family == kind), None)


def _say_given_up(table: AnyTable, owed: Owed) -> str:
    """Name what a `skip` gave up, such as "the free booking"."""
    if len(owed.options) > 1:
        return f"the choice of {_say_options(table, owed.options)}"
    if owed.options:
        return say_option(table, owed.options[0])
    gains = table.rules.benefits.gains
    if owed.family in gains.types:
        said = gains.say(gains.parse(owed.kind)._replace(amount=owed.count))
        return said if said[0].isdigit() else f"the {said}"
    return f"the step “{table.rules.say_owed(owed)}”"
