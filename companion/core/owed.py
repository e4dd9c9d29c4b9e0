"""Settling what is owed: `take` and `skip`, which both games have."""

from collections.abc import Callable, Iterable

from companion.core import whose
from companion.core.benefits import Benefit, Bundle, spell
from companion.core.errors import Ambiguous, Unreadable
from companion.core.moves import Field, Move, Verb
from companion.core.table import AnyPlay, AnyTable, Owed
from companion.core.text.english import listed


def say_all(table: AnyTable, owed: Iterable[Owed]) -> str:
    return "; ".join(map(table.rules.say_owed, owed))


def lapse(play: AnyPlay, owed: Iterable[Owed]) -> None:
    for each in list(owed):
        play.note(f"{play.table.name(each.seat)} loses what was owed: {play.table.rules.say_owed(each)}", "warn")
        play.state.settle(each)


def take_verb(option: Field, apply: Callable[[AnyPlay, Owed | None, Bundle], None]) -> Verb:
    """`apply` gets the settled choice, or None where a forced move had none to settle."""

    def take(play: AnyPlay) -> None:
        said: Benefit = play.move["option"]
        if len(said) != 1:
            raise Unreadable("take needs exactly one option.")
        choices = [owed for owed in play.state.owed_by(play.seat) if owed.options]
        owed, bundle = _offered(play.move, choices, said[0])
        if owed:
            play.infer(option=(bundle,))
            play.state.settle(owed)
        elif choices:
            offered = listed((spell(bundle) for owed in choices for bundle in owed.options), "or")
            play.breach("owed", f"No choice of {play.name}'s offers {spell(bundle)}.", f"Take {offered}")
        else:
            play.breach("owed", f"{play.name} has no choice to make.", "Book a card's effect with gain")
        apply(play, owed, bundle)

    return Verb(
        "take",
        "Settle a choice",
        "Settles the player's oldest owed choice that offers the option. The kind alone will do where it is clear.",
        take,
        whose.owing(),
        [option],
    )


def _offered(move: Move, choices: list[Owed], said: Bundle) -> tuple[Owed | None, Bundle]:
    loose = len(said) == 1 and str(said[0]) == said[0].kind
    unclear: list[Bundle] = []
    for owed in choices:
        fits = [bundle for bundle in owed.options if spell(bundle) == spell(said)]
        if not fits and not loose:
            fits = [bundle for bundle in owed.options if sorted(bundle) == sorted(said)]
        if not fits and loose:
            fits = [bundle for bundle in owed.options if any(gain.kind == said[0].kind for gain in bundle)]
        if len(set(fits)) == 1:
            return owed, fits[0]
        unclear = unclear or fits
    if unclear:
        raise Ambiguous(
            f"Take which: {listed(map(spell, unclear), 'or')}?",
            [(spell(bundle), str(move.but(option=(bundle,)))) for bundle in unclear],
        )
    return None, said


def skip_verb(kind_field: Field, apply: Callable[[AnyPlay, Owed], None]) -> Verb:
    def skip(play: AnyPlay) -> None:
        kind = play.move["kind"]
        owed = play.state.owed_by(play.seat, kind) or [
            each for each in play.state.owed_by(play.seat) if each.kind.split(":")[0] == kind
        ]
        if not owed:
            play.breach("owed", f"{play.name} owes {f'no {kind}' if kind else 'nothing'}.", "Go on with the game")
            return
        play.infer(kind=owed[0].kind)
        play.note(f"{play.name} gives up: {play.table.rules.say_owed(owed[0])}")
        apply(play, owed[0])

    return Verb(
        "skip",
        "Give up something owed",
        "Gives up the oldest thing owed (of that kind).",
        skip,
        whose.owing(),
        [kind_field],
    )
