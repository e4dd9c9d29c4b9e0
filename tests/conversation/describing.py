"""What to answer, step by step, to describe one of a sample box's Hair Band cards in its picker."""

from companion.hair.effects import GIVES, LOSE, SECOND, outcomes_of
from tests.conversation.answers import Id, gain_answers

YES = Id("yes")


async def _answer(guided, *wanted):
    for each in wanted:
        await guided.answer(each)


async def _when(guided, at):
    await _answer(guided, *([Id("two_places"), *at.split("+")] if "+" in at else [at]))


async def _gain(guided, gain):
    if guided.find(lambda option: option.value == gain.kind) is None:
        await guided.answer(Id("losses" if gain.kind.startswith(LOSE) else "gains"))
    is_counted = GIVES.gains.types[gain.kind].usual
    await _answer(guided, *([gain.kind, gain.amount] if is_counted else gain_answers(GIVES.gains, gain)))


def _joined(outcomes):
    """Each gain or loss, after the answer that leads to it from the one before."""
    return [(Id("and" if at else "or"), gain) for side in outcomes for at, gain in enumerate(side)]


async def give_outcomes(guided, outcomes, *, given=0):
    """The first `given` gains and losses have been given."""
    for number, (joint, gain) in list(enumerate(_joined(outcomes)))[given:]:
        if number:
            await guided.answer(joint)
        await _gain(guided, gain)


async def _die(guided, change):
    if change == "stack":
        await guided.answer(Id("stack"))
    elif ":" in change:
        await _answer(guided, Id("die"), Id("faces"), *map(int, change.split(":")))
    else:
        await _answer(guided, Id("die"), change)


async def _gear_or_talent(guided, rows):
    await _when(guided, rows["at"])
    outcomes = outcomes_of(rows.get("gives"), rows.get("loses"))
    await (give_outcomes(guided, outcomes) if outcomes else _die(guided, rows["die"]))
    if rows.get("once"):
        await guided.answer(Id("once"))
    if rows.get("often") == "round":
        await _answer(guided, Id("often"), Id("round"))
    if rows.get("tests"):
        await _answer(guided, Id("tests"), rows["tests"])
    if rows.get("fee"):
        await _answer(guided, Id("fee"), rows["fee"])
    await guided.answer(YES)


async def _ability(guided, rows):
    await guided.answer(rows["fee"])
    if not (outcomes := outcomes_of(rows.get("gives"), rows.get("loses"))):
        await _die(guided, rows["die"])
        return
    await _gain(guided, outcomes[0][0])
    await _when(guided, rows.get("at", "any"))
    await give_outcomes(guided, outcomes, given=1)


async def _manager(guided, rows):
    await _ability(guided, rows)
    if second := {key.removesuffix(SECOND): value for key, value in rows.items() if key.endswith(SECOND)}:
        await guided.answer(Id("second"))
        await _ability(guided, second)
    await guided.answer(YES)


async def _drama(guided, rows):
    """Its condition was the menu's answer."""
    await give_outcomes(guided, outcomes_of(rows.get("gives"), rows.get("loses")))
    await guided.answer(YES)


async def _rocker(guided, rows):
    await guided.ratings(rows["ratings"])
    if asset := rows.get("asset"):
        await _answer(guided, asset.kind, *([] if asset.kind == "gear" else [asset.amount]))
    else:
        await guided.answer(Id("talent" if rows["talent"] else "none"))


PICKERS = {
    "gear": _gear_or_talent,
    "talents": _gear_or_talent,
    "managers": _manager,
    "drama": _drama,
    "rockers": _rocker,
}


async def describe(guided, sample, group, name):
    """Returns how many rows that was, the instrument aside."""
    paths = sample.schema.rows_at(f'{group}."{name}"')
    rows = {path[-1]: value for path in paths if (value := sample.get(*path)) is not None}
    await PICKERS[group](guided, rows)
    return len(rows.keys() - {"plays"})
