"""What to answer, field by field, to fill in one of Hair Band's printed cards."""

from companion.conversation.page import Picked
from companion.hair.effects import GIVES, LOSE, SECOND, outcomes_of
from companion.hair.rulebook import SONG_TYPES
from tests.conversation.answers import Id, Route, gain_answers

ENTER = Id("enter")


async def _answer(guided, *wanted):
    for each in wanted:
        await guided.answer(each)


def _is_asking(guided, *fields):
    return guided.user.question.is_in_form and guided.user.step.field in fields


async def open_field(guided, name):
    """By its key, which works once no field is waiting for an answer."""
    (field,) = [field for field in guided.user.question.card.fields if field.name == name]
    if not guided.mouse:
        await guided.hands.press(Route([field.opener.key], Picked(field.opener.id)))
        return
    if field.is_folded:
        await guided.hands.unfold()
    await guided.hands.tap(field.opener.id)


async def _when(guided, at):
    await _answer(guided, *([Id("two_places"), *at.split("+")] if "+" in at else [at]))


async def give_gain(guided, gain):
    if guided.offers(Id(str(gain))):
        await guided.answer(Id(str(gain)))
        return
    if not guided.offers(Id(gain.kind)):
        await guided.answer(Id("losses" if gain.kind.startswith(LOSE) else "gains"))
    is_counted = GIVES.gains.types[gain.kind].usual
    await _answer(guided, *([gain.kind, gain.amount] if is_counted else gain_answers(GIVES.gains, gain)))


async def give_outcomes(guided, outcomes):
    field = guided.user.step.field
    joined = [("and" if at else "or", gain) for side in outcomes for at, gain in enumerate(side)]
    for number, (joint, gain) in enumerate(joined):
        if number:
            await guided.answer(Id(f"field {field} {joint}"))
        await give_gain(guided, gain)


async def _effect(guided, rows):
    change = rows.get("die")
    if outcomes := outcomes_of(rows.get("gives"), rows.get("loses")):
        await give_outcomes(guided, outcomes)
    elif change == "stack":
        await guided.answer(Id("stack"))
    elif ":" in change:
        await _answer(guided, Id("die"), Id("faces"), *map(int, change.split(":")))
    else:
        await _answer(guided, Id("die"), change)


async def _gear_or_talent(guided, rows):
    await _when(guided, rows["at"])
    await _effect(guided, rows)
    if rows.get("once"):
        await open_field(guided, "once")
    for row, answer in (("often", Id("round")), ("tests", rows.get("tests")), ("fee", rows.get("fee"))):
        if rows.get(row):
            await open_field(guided, row)
            await guided.answer(answer)


async def _ability(guided, rows):
    await guided.answer(rows["fee"])
    await _effect(guided, rows)
    if _is_asking(guided, "at", "at" + SECOND):
        await _when(guided, rows.get("at", "any"))


async def _manager(guided, rows):
    await _ability(guided, rows)
    if second := {key.removesuffix(SECOND): value for key, value in rows.items() if key.endswith(SECOND)}:
        await open_field(guided, "second")
        await _ability(guided, second)


async def _drama(guided, rows):
    """Its condition was the menu's answer."""
    await give_outcomes(guided, outcomes_of(rows.get("gives"), rows.get("loses")))


async def _rocker(guided, rows):
    if _is_asking(guided, "rock", "name"):
        await _answer(guided, *rows["ratings"])
    if asset := rows.get("asset"):
        await _answer(guided, asset.kind, *([] if asset.kind == "gear" else [asset.amount]))
    else:
        await guided.answer(Id("talent" if rows.get("talent") else "none"))


async def _album(guided, rows):
    await _answer(guided, *(rows.get(kind) or 0 for kind in SONG_TYPES))


async def _show(guided, rows):
    """Answers whichever fields the rulebook has left empty."""
    sucked, rocked, kicked = rows["rewards"]
    songs, each = rows["setlist"] or ("", None)
    gains = {"sucked reward": sucked, "rocked reward": rocked, "kicked-ass reward": kicked, "each": each}
    to_play = {need.kind: need.amount for (need,) in rows["play"]}
    while field := guided.user.step.field:
        if field in gains:
            await give_outcomes(guided, gains[field])
        else:
            await guided.answer({**rows, **to_play, "counts": songs}.get(field, 0))


FILLERS = {
    "gear": _gear_or_talent,
    "talents": _gear_or_talent,
    "managers": _manager,
    "drama": _drama,
    "rockers": _rocker,
    "albums": _album,
    "shows": _show,
}


async def fill_in(guided, group, rows):
    await FILLERS[group](guided, rows)
    await guided.answer(ENTER)


class _PastTheName:
    """A player on a phone who leaves a card's name empty, and taps the answers of the first field that lacks one."""

    def __init__(self, guided):
        self._guided, self.user = guided, guided.user

    def _lacking(self):
        fields = self.user.question.card.fields
        return next((each for each in fields if each.is_needed and not each.said), None)

    def offers(self, id):
        if self.user.step.field != "name":
            return self._guided.offers(id)
        return f"{self._lacking().opener.id} {id}" in [each.id for each in self._lacking().options]

    async def answer(self, wanted):
        if self.user.step.field != "name":
            await self._guided.answer(wanted)
        else:
            await self._guided.hands.tap("card enter" if wanted == ENTER else f"{self._lacking().opener.id} {wanted}")


async def fill_in_without_name(guided, group, rows):
    is_on_phone = guided.mouse and guided.user.device.IS_PHONE
    await guided.answer(Id("another" if is_on_phone else "no_name"))
    await fill_in(_PastTheName(guided) if is_on_phone else guided, group, rows)


async def describe(guided, sample, group, name):
    """Returns how many printed values that was, the instrument aside."""
    paths = sample.schema.rows_at(f'{group}."{name}"')
    rows = {path[-1]: value for path in paths if (value := sample.get(*path)) is not None}
    new = [key for key in rows if key != "plays" and guided.user.game.box.get(group, name, key) is None]
    await fill_in(guided, group, rows)
    return sum(len(rows[key]) if key == "rewards" else 1 for key in new)
