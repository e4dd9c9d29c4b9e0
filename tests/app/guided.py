"""Plays a written game through the app's guided entry, taking the quickest of the options that each step shows."""

from companion.core.benefits import Benefits, Gains
from companion.core.moves import Field, Move
from companion.core.notation import parse_move
from companion.core.text.matching import fold
from companion.core.values import ListOf
from companion.guide.menus import Passed
from companion.guide.pickers import Whole
from companion.guide.steps import Takes
from companion.hair.rockers import Rockers

UNASKED = ("needs", "board", "type")
"""Fields that change nothing in the books, or that a later step settles."""


class Label(str):
    """An answer that is known by its option's label."""


def same(a, b):
    return fold(a) == fold(b) if isinstance(a, str) and isinstance(b, str) else (a or 0) == (b or 0)


def gain_answers(gains, gain):
    sort = gains.sorts[gain.kind]
    return [gain.kind, *([gain.amount] if sort.usual else gain.details or [None] * bool(sort.details))]


def answers(kind, value):
    """What to answer, step by step, to give a field this value."""
    if isinstance(kind, ListOf):
        return [*(answer for item in value for answer in answers(kind.item, item)), Label("Done" if value else "None")]
    if isinstance(kind, Rockers):
        return [*value.ratings, None]
    if isinstance(kind, Gains):
        return gain_answers(kind, value)
    if not isinstance(kind, Benefits):
        return [value]
    steps = []
    for bundle in value:
        for at, gain in enumerate(bundle):
            steps += [Label("…and also" if at else "…or instead")] * bool(steps) + gain_answers(kind.gains, gain)
    return steps


class Guided:
    """With `mouse`, every answer is a click. Whatever guided entry would be slow for is typed, unless by mouse."""

    def __init__(self, user, *, mouse=False, habit=False):
        """With `habit`, an Enter follows every one-key answer."""
        self.user, self.mouse, self.habit = user, mouse, habit

    def find(self, fits):
        return next((n for n, option in enumerate(self.user.prompt.step.options) if fits(option)), None)

    async def choose(self, number, typed=None):
        user, step = self.user, self.user.prompt.step
        assert number is not None or (typed and not self.mouse), f"No option fits: {step}"
        if self.mouse:
            return await user.click_chip(number)
        routes = []
        if number is not None:
            option, at = step.options[number], user.prompt.chips.at
            routes += [[option.key]] if len(option.key) == 1 else []
            routes += [["right"] * (number - at) + ["enter"]] if number >= at else []
            routes += [["left"] * (len(user.prompt.chips.options) - number + max(0, at)) + ["enter"]]
            if step.takes is Takes.NUMBER and option.label.lstrip("-").isdigit():
                typed = option.label
            if step.takes is Takes.TEXT and self.find(lambda each: each.label[0] == option.label[0]) == number:
                routes.append([option.label[0], "tab", "enter"])
        if typed and step.takes is not Takes.CHOICE:
            routes.append([*typed, "enter"])
        keys = min(routes, key=len)
        await user.press(*keys)
        if self.habit and keys[-1] != "enter":
            await user.press("enter")
        return None

    async def answer(self, wanted):
        def fits(option):
            value = option.value.value if isinstance(option.value, Whole) else option.value
            if isinstance(wanted, Label):
                return option.label == wanted
            return type(value) is type(wanted) and same(value, wanted)

        if self.mouse and isinstance(wanted, int) and self.find(fits) is None:
            await self.choose(self.find(lambda option: option.label == "more…"))
        new = self.find(lambda option: option.label == "A new one…")
        if new is not None and self.find(fits) is None:
            await self.choose(new)
        await self.choose(self.find(fits), None if isinstance(wanted, Label) else str(wanted))

    async def token(self, token):
        say = self.user.game.rules.benefits
        kind, *rest = gain_answers(say.gains, token[0][0])
        label = say.gains.sorts[kind].label
        await self.choose(self.find(lambda option: option.label.rstrip("…") == label))
        for each in rest:
            await self.answer(each)

    async def field(self, move, name):
        def agrees(option):
            own = isinstance(option.value, dict) and name in option.value
            return own and all(
                same(move[key], value)
                for key, value in option.value.items()
                if key in (name, "board", "hand", "amenity")
            )

        step, kind = self.user.prompt.step, move.verb.by_name[name].kind
        if name == "found":
            for token in move["found"]:
                await self.token(token)
        elif (number := self.find(agrees)) is not None:
            await self.choose(number)
        elif name == "stars" and move.values.get("free"):
            await self.choose(0)  # in any slot, the stars do not matter
        elif name == "vp" and isinstance(kind, ListOf) and not self.mouse:
            await self.user.enter(kind.write(move[name]))
        else:
            if isinstance(step.options[0].value, dict):
                await self.choose(self.find(lambda option: option.label == "Another…"))
            for each in answers(kind, move[name]):
                if self.user.prompt.step.field == name:
                    await self.answer(each)

    async def form(self, move):
        """Answers each question, then changes whatever the filled-in form still has wrong."""
        prompt, most = self.user.prompt, self.user.presses + 80
        while prompt.busy:
            assert self.user.presses < most, f"{move} leads in a circle:\n{await self.user.sees()}"
            if prompt.step.field and prompt.step.line and self.wrong(move, besides=prompt.step.field):
                closing = prompt.step.field
                await self.answer(Label("The whole form…"))
                await self.change(self.wrong(move, besides=closing)[0])
            elif prompt.step.field:
                await self.field(move, prompt.step.field)
            elif not prompt.step.line:
                await self.choose(0)  # a tile that has no name
            elif wrong := self.wrong(move):
                await self.change(wrong[0])
            else:
                await self.choose(0)

    def wrong(self, move, besides=None):
        """The fields in which the form that is showing differs from the move."""
        shown = parse_move(self.user.prompt.step.line, self.user.game.table)
        skipped = (*UNASKED, "using", besides, *(["stars"] * bool(move.values.get("free"))))
        wrong = [n for n in move.verb.by_name if n not in skipped and not same(shown[n], move[n])]
        return wrong + ["type"] * bool(move.values.get("search") and not shown["type"])

    async def change(self, name):
        await self.choose(self.find(lambda option: isinstance(option.value, Field) and option.value.name == name))

    async def start(self, move):
        """Passes the questions that stand before the move, and picks its option. False if the menu has none."""

        def offers(option):
            offered = option.value
            if not isinstance(offered, Move) or (offered.verb, offered.player) != (move.verb, move.player):
                return False
            if move.verb.name == "book" and (offered["using"] or "book") != (move["using"] or "book"):
                return False
            kept = {name: value for name, value in offered.values.items() if name not in ("using", "groupie", "kind")}
            return all(same(move[name], value) for name, value in kept.items())

        while (number := self.find(offers)) is None:
            if (passing := self.find(lambda option: isinstance(option.value, Passed))) is None:
                return False
            await self.choose(passing)
        await self.choose(number)
        return True

    async def from_more(self, move):
        await self.answer(Label("More…"))
        await self.answer(Label(move.verb.title))
        if move.player:
            await self.answer(move.player)

    async def play(self, line):
        table = self.user.game.table
        move = parse_move(line, table)
        name, before = move.verb.name, len(self.user.game.lines)
        if name == "fader" or (name == "roll" and move["dice"].count(6) < 3):
            return  # optional: the action implies the fader, and a roll matters only for three 6s
        if name == "roll":
            move = table.verbs["beast"](move.player)
        if name == "boost":
            for token in move["tokens"]:
                await self.token(token)
            return
        if name in ("post", "book", "take"):
            move = self.user.game.enter([line]).entered[0].move  # with all that is inferred spelled out
        if name in ("album", "band", "deal", "replace", "lose", "gain") and not self.mouse:
            await self.user.enter(line)
        elif name == "band":
            while self.find(lambda option: option.label == "Rocker by Rocker") is None:
                await self.choose(self.find(lambda option: isinstance(option.value, Passed)))
            await self.answer(Label("Rocker by Rocker"))
            await self.field(move, "singer")
        elif not await self.start(move):
            await (self.from_more(move) if self.mouse else self.user.enter(line))
        await self.form(move)
        assert len(self.user.game.lines) == before + 1, f"{line} was not entered:\n{await self.user.sees()}"
        if name == "song" and move["type"] and not move["search"]:
            await self.play(f"{move.player}: take {move['type']}")
