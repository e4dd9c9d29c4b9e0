"""Plays a written game through guided entry, taking the quickest of the options that each step shows.

The player works through hands: `ScreenlessHands` here, or `AppHands` in the app's driver.
"""

import json
from itertools import takewhile

from companion.app.keys import HARMLESS, nothing_among
from companion.conversation.page import Picked, Typed
from companion.core.benefits import Counted
from companion.core.moves import Move
from companion.core.notation import parse_move, split_moves
from companion.core.text.matching import slug
from companion.core.values import ListOf, Name
from companion.fest.objectives import MEASURES
from companion.forms.fields import layout_of
from companion.forms.menus import DismissQuestion
from companion.forms.pickers import ShortCut
from companion.forms.steps import Takes, narrowed
from companion.hair.dice_moves import PLACEMENTS
from companion.hair.rulebook import ROCKERS
from companion.store import boxes
from tests.conversation.answers import Id, Label, Route, answers, gain_answers, same
from tests.conversation.describing import ENTER, fill_in_without_name, open_field
from tests.conversation.placing import answer_placing, can_begin_with_die
from tests.conversation.tapping import tap_card
from tests.support import EXAMPLES

UNASKED = ("needs", "board", "type")
"""Fields that change nothing in the books, or that a later step settles."""
PART_OF_A_TURN = {"take", "skip", "discard", "claim", "boost", "post", "drop", "raise"}


def typing(text):
    return Route([*text, "enter"], Typed(text))


class ScreenlessHands:
    """Sends a person's replies, and notes the keys or clicks that each would take in the app."""

    def __init__(self, person):
        self.user = person
        self.pressed = []

    @property
    def marked(self):
        """The option that Enter would pick; -1 for none."""
        question = self.user.question
        if question.default not in HARMLESS:
            return -1
        suggested = [command for command in self.user.page.commands if command.is_suggested]
        return [choice.id for choice in (*question.choices, *suggested)].index(question.default)

    @property
    def chip_keys(self):
        keys = [choice.shortcut for choice in self.user.question.choices]
        if (at := nothing_among(self.user.question)) is not None:
            keys[at] = "n"
        return [*keys, "Esc"] if self.user.question.is_in_form else keys

    async def press(self, route):
        self.pressed += route.keys
        if route.reply is not None:
            self.user.reply(route.reply)

    async def click(self, number):
        self.pressed.append(f"click {number}")
        self.user.reply(Picked(self.user.question.choices[number].id))

    async def tap(self, id):
        self.pressed.append(f"tap {id}")
        self.user.pick(id)

    async def unfold(self):
        self.pressed.append("unfold")


class GuidedPlayer:
    """Whatever guided entry would be slow for is typed, unless by mouse."""

    def __init__(self, hands, *, mouse=False, habit=False):
        """With `mouse`, every answer is a click. With `habit`, an Enter follows every one-key answer."""
        self.hands, self.user, self.mouse, self.habit = hands, hands.user, mouse, habit

    def find(self, fits):
        return next((n for n, option in enumerate(self.user.step.options) if fits(option)), None)

    def offers(self, label):
        return any((option.id if isinstance(label, Id) else option.label) == label for option in self.user.step.options)

    def routes_to(self, number):
        """By the option's key, by the arrows, and by completing its first letter."""
        question, at, keys = self.user.question, self.hands.marked, self.hands.chip_keys
        choice, routes = question.choices[number], []
        if len(keys[number]) == 1:
            routes.append(Route([keys[number]], Picked(choice.id)))
        rows = {field.opener.id for field in question.card.fields} if question.card else set()
        if choice.id in rows:  # the arrows pass only the chips
            return routes
        on_rows = [each.id in rows for each in question.choices]
        place, count = number - sum(on_rows[:number]), len(keys) - sum(on_rows)
        if place >= at:
            routes.append(Route(["right"] * (place - at) + ["enter"], Picked(choice.id)))
        routes.append(Route(["left"] * (count - place + max(0, at)) + ["enter"], Picked(choice.id)))
        if question.takes is Takes.TEXT and self.find(lambda each: each.label[0] == choice.label[0]) == number:
            routes.append(Route([choice.label[0], "tab", "enter"], Typed(choice.label)))
        return routes

    async def choose(self, number, typed=None):
        question = self.user.question
        assert number is not None or (typed and not self.mouse), f"No option fits: {question}"
        if self.mouse and question.card and self.user.device.IS_PHONE:
            id, on_card = question.choices[number].id, [option.id for option in question.card.options]
            await self.hands.tap(
                next(each for each in (id, f"field {question.field} {id}", f"card {id}") if each in on_card)
            )
            return
        if self.mouse:
            await self.hands.click(number)
            return
        routes = []
        if number is not None:
            routes = self.routes_to(number)
            label = question.choices[number].label
            if question.takes is Takes.NUMBER and label.lstrip("-").isdigit():
                typed = label
        if typed and question.takes is not Takes.CHOICE:
            routes.append(typing(typed))
        quickest = min(routes, key=lambda route: len(route.keys))
        await self.hands.press(quickest)
        if self.habit and quickest.keys[-1] != "enter":
            is_whole = self.user.question.card and self.user.question.default == "enter"
            await self.hands.press(Route(["enter"], Picked("enter") if is_whole else None))

    async def type(self, text):
        await self.hands.press(typing(text))

    async def answer(self, wanted):
        def fits(option):
            value = option.value.value if isinstance(option.value, ShortCut) else option.value
            if isinstance(wanted, Id):
                return option.id == wanted
            if isinstance(wanted, Label):
                return option.label == wanted
            return type(value) is type(wanted) and same(value, wanted)

        if self.mouse and isinstance(wanted, int) and self.find(fits) is None:
            await self.choose(self.find(lambda option: option.label == "more…"))
        new = self.find(lambda option: option.label == "A new one…")
        if new is not None and self.find(fits) is None:
            await self.choose(new)
        await self.choose(self.find(fits), None if isinstance(wanted, Label | Id) else str(wanted))

    async def token(self, token):
        ((gain,),) = token
        for id in (str(gain), str(Counted(gain.kind, gain.amount))):  # `rock` is short for `rock:1`
            if self.offers(Id(id)):
                await self.answer(Id(id))
                return
        for each in (Id("another"), *gain_answers(self.user.game.rules.benefits.gains, gain)):
            await self.answer(each)

    async def field(self, move, name):
        def agrees(option):
            own = isinstance(option.value, dict) and name in option.value
            return own and all(
                same(move[key], value)
                for key, value in option.value.items()
                if key in (name, "board", "hand", "amenity")
            )

        step, kind = self.user.step, move.verb.by_name[name].kind
        if name == "measure":
            await self.measure(move[name])
        elif name == "id" and move.verb.name == "objective":
            await self.answer(move[name])
        elif name == "gives" and move.verb.name in ("build", "stage"):
            await self.venue_gives(move[name])
        elif name == "category" and isinstance(kind, Name) and step.takes is Takes.CHOICE:
            await self.category(move[name])
        elif self.offers(Id("another")) and step.takes is Takes.CHOICE and step.read:
            await self.card(move[name], {"gear": "gear", "show": "shows"}.get(move.verb.name))
        elif (number := self.find(agrees)) is not None:
            await self.choose(number)
        elif name == "vp" and isinstance(kind, ListOf) and not self.mouse:
            await self.type(kind.write(move[name]))
        else:
            if isinstance(step.options[0].value, dict):
                await self.choose(self.find(lambda option: option.id == "another"))
            for each in answers(kind, move[name]):
                if self.user.question.is_in_form and self.user.step.field == name:
                    await self.answer(each)

    async def card(self, name, group=None):
        """By its key where it has one, and otherwise typed. One of the `group` that is new is then described."""
        number = self.find(lambda option: isinstance(option.value, str) and slug(option.value) == slug(name))
        is_picked = number is not None and (self.mouse or self.user.step.options[number].key)
        await (self.choose(number) if is_picked else self.type(name))
        if group and number is None:
            await self.teach(group, name)

    async def teach(self, group, name):
        raise AssertionError(f"The box lacks {group}.{name}")

    async def search(self, label):
        """Types the fewest letters that leave an option first."""
        options = self.user.step.options
        starts = (label[:count].lower() for count in range(1, len(label) + 1))
        start = next(each for each in starts if narrowed(options, each)[0].label == label)
        number = self.find(lambda option: option.label == label)
        await self.hands.press(Route([*start, "enter"], Picked(self.user.question.choices[number].id)))

    async def rocker(self, rocker):
        if rocker.name:
            await self.card(rocker.name, "rockers")
            return
        await fill_in_without_name(
            self, "rockers", {"ratings": rocker.ratings, "asset": next(iter(rocker.assets), None)}
        )

    async def audition(self, move):
        """The three totals would be quicker, but would leave the Rockers to be asked for when one is replaced."""
        while not self.user.step.id.startswith("rockers"):
            await self.answer(Id("later"))
        if (singer := move["singer"].name) and not self.offers(Id(singer)):
            await self.answer(Id("another"))
            await self.type(singer)
            await self.teach("rockers", singer)
        else:
            await (self.answer(Id(singer)) if singer else self.rocker(move["singer"]))
        for instrument in ROCKERS[1:]:
            await self.rocker(move[instrument])
        if self.user.question.is_in_form:
            await self.answer(ENTER)

    async def replacement(self, move):
        if self.user.question.is_in_form and self.user.step.field == "rocker":
            await self.answer(move["rocker"])
        if self.user.question.is_in_form:
            await self.rocker(move["ratings"])
            if move["second"]:
                await open_field(self, "second")
            await self.answer(ENTER)

    async def category(self, name):
        known = self.find(lambda option: same(option.value, name))
        await (self.type(name) if known is None else self.choose(known))

    async def venue_gives(self, benefits):
        for ((gain,),) in benefits:
            for each in gain_answers(self.user.game.rules.benefits.gains, gain):
                await self.answer(each)
        await self.answer(Id("done" if benefits else "none"))

    async def measure(self, measure):
        if measure and (group := MEASURES[measure].group):
            await self.answer(group)
        await self.answer(measure or Id("by_hand"))

    async def form(self, move):
        """Answers each question, then changes whatever the filled-in form still has wrong."""
        user, most = self.user, len(self.hands.pressed) + 80
        if user.question.card and layout_of(move.verb) and self.mouse and self.user.device.IS_PHONE:
            await tap_card(self.hands, move)
        if move.verb.name == "replace":
            await self.replacement(move)
        while user.question.is_in_form:
            assert len(self.hands.pressed) < most, f"{move} leads in a circle: {user.question}"
            if move.verb in PLACEMENTS and await answer_placing(self, move):
                continue
            if move.verb.name == "next":
                await self.answer(True)  # it leaves Drama cards unresolved
            elif user.step.field in ("pay", "second"):
                await self.answer(bool(move[user.step.field]))
            elif user.step.field == "tile":
                await self.pick_tile(move)
            elif user.step.field:
                await self.field(move, user.step.field)
            elif wrong := self.wrong(move):
                await self.change(wrong[0])
            else:
                await self.choose(0)

    async def enter_card(self):
        await self.hands.press(Route(["enter"], Picked("card enter")))

    async def pick_tile(self, move):
        """Passes over the remembered tiles, for one that has no name."""
        await self.choose(0)

    def wrong(self, move):
        """The fields in which the form that is showing differs from the move."""
        if not self.user.step.line:
            return []
        shown = parse_move(self.user.step.line, self.user.game.table)
        skipped = [*UNASKED, "using"]
        wrong = [n for n in move.verb.by_name if n not in skipped and not same(shown[n], move[n])]
        if move.verb.name == "song" and move["type"] != shown["type"]:
            wrong.append("type")
        return wrong

    async def change(self, name):
        """Opens a field of a card that waits for its button."""
        (field,) = [field for field in self.user.question.card.fields if field.name == name]
        opener = field.opener
        if self.mouse and self.user.device.IS_PHONE:
            if field.is_folded:
                await self.hands.unfold()
            await self.hands.tap(opener.id)
            return
        await self.hands.press(Route([opener.key], Picked(opener.id)))

    async def start(self, move):
        """Passes the questions that stand before the move, and picks its option. False if the menu has none."""

        def offers(option):
            offered = option.value
            if option.cell and not (self.mouse and can_begin_with_die(self, move)):
                return False
            if not isinstance(offered, Move) or (offered.verb, offered.player) != (move.verb, move.player):
                return False
            if move.verb.name == "book" and (offered["using"] or "book") != (move["using"] or "book"):
                return False
            kept = {name: value for name, value in offered.values.items() if name not in ("using", "groupie", "kind")}
            return all(same(move[name], value) for name, value in kept.items())

        while (number := self.find(offers)) is None:
            if (passing := self.find(lambda option: isinstance(option.value, DismissQuestion))) is None:
                return False
            await self.choose(passing)
        cell = self.find(lambda option: option.cell and offers(option))
        await self.choose(number if cell is None else cell)
        return True

    async def more(self):
        """The page may put choices of its own before it."""
        await self.choose([choice.label for choice in self.user.question.choices].index("More…"))

    async def from_more(self, move):
        await self.more()
        await self.answer(Label(move.verb.title))
        if move.player:
            await self.answer(move.player)

    def spelled_out(self, line):
        """The line's move, with all that is inferred."""
        return self.user.game.enter([line]).entered[0].move

    async def three_sixes(self, name):
        while not self.offers(Id("beast")):
            await self.choose(self.find(lambda option: isinstance(option.value, DismissQuestion)))
        await self.answer(Id("beast"))
        if self.user.question.is_in_form:
            await self.answer(name)

    async def play_several(self, lines):
        """If one answer enters the first of `lines` with later ones, gives it. Returns their indexes, or else []."""
        game = self.user.game
        move = parse_move(lines[0], game.table)
        if move.verb.name == "post" and lines[1:2] == lines[:1]:
            first, second = (each.move["places"] for each in game.enter(lines[:2]).entered)
            together, wanted = [0, 1], [str(move.but(places=first + second))]
        elif move.verb.name == "take" and game.table.state.phase == "flyers":
            takes = [parse_move(line, game.table) for line in takewhile(lambda line: " take " in line, lines)]
            together = [at for at, take in enumerate(takes) if take.player == move.player]
            wanted = sorted(str(takes[at]) for at in together)
        else:
            return []
        number = self.find(lambda option: option.line and sorted(split_moves(option.line)) == wanted)
        if number is None:
            return []
        await self.choose(number)
        return together

    async def play_next(self, lines, play):
        """Enters the first of `lines` with `play`, or several of them with one answer, and takes them off the list."""
        several = await self.play_several(lines)
        if not several:
            await play(lines[0])
        for at in reversed(several or [0]):
            del lines[at]

    async def play(self, line):
        table = self.user.game.table
        move = parse_move(line, table)
        name, before = move.verb.name, len(self.user.game.lines)
        if name == "fader" or (name == "roll" and move["dice"].count(6) < 3):
            return  # optional: the action implies the fader, and a roll matters only for three 6s
        if name in ("roll", "beast"):
            await self.three_sixes(move.player)
            return
        if name == "boost":
            for token in move["tokens"]:
                await self.token(token)
            return
        if name in ("post", "book", "take", "use"):
            move = self.spelled_out(line)
        if name in ("album", "band", "deal", "replace", "lose", "gain") and not self.mouse:
            await self.type(line)
        elif name == "band":
            await self.audition(move)
        elif not await self.start(move):
            await (self.from_more(move) if self.mouse else self.type(line))
        await self.form(move)
        if move.verb.action and self.user.game.lines[before:] == (f"{move.player}: fader project",):
            before += 1  # the fader's project is taken first
            ids = [choice.id for choice in self.user.question.choices]
            await (self.choose(ids.index("book_plan")) if "book_plan" in ids else self.start(move))
            await self.form(move)
        assert len(self.user.game.lines) == before + 1, f"{line} was not entered: {self.user.device.page().message}"

    async def play_turns(self, lines):
        """Plays the lines, and returns the keys or clicks of each turn, with all that it owes."""
        turns, pressed, lines = [], self.hands.pressed, list(lines)
        while lines:
            table, before = self.user.game.table, len(pressed)
            move, is_in_play = parse_move(lines[0], table), table.state.phase in ("play", "dice")
            is_free = move.values.get("free")
            await self.play_next(lines, self.play)
            if move.verb.action and not is_free and move.verb.name not in ("fader", "pass"):
                turns.append(len(pressed) - before)
            elif turns and is_in_play and (move.verb.name in PART_OF_A_TURN or is_free):
                turns[-1] += len(pressed) - before
        return turns


def remember_categories(home, game):
    """A mouse cannot type the sample's project categories, so it is told them."""
    names = {("named", "category", name): "-" for name in ("safety", "media", "green", "food", "art")}
    boxes.change_box(home, game, lambda box: box.with_rows(names))


def totals(game, played):
    """What the guided game came to, beside what the sample says it must."""
    expected = json.loads((EXAMPLES / f"{game}-game.json").read_text(encoding="utf-8"))["show"]["players"]
    players = zip(played.view()["players"], expected, strict=True)
    return [{key: player[key] for key in wanted} for player, wanted in players], expected
