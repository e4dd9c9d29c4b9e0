"""The rules for keys, checked on every screen and every kind of question."""

import pytest

from companion.app.keys import DELETING, SHARED_KEYS
from companion.app.screens.questions import QuestionScreen
from companion.conversation.box.sharing import DisagreementsPlace
from companion.conversation.mend.log import MendPlace
from companion.conversation.page import Choice, Picked, Typed
from companion.conversation.places import PLACES
from companion.forms.steps import Takes
from companion.games import GAMES
from companion.store import boxes
from tests.app.driver import using
from tests.app.scenes import SCENES, Scene, scene
from tests.app.test_textual_names import own_classes
from tests.conversation.saved_games import FEST, HAIR, saved

FINISHED = [*FEST, "finish"]
TO_HISTORY = ["escape", "escape", "8"]
WALK = {
    **{
        name: SCENES[name]
        for name in (
            *("home", "setup", "fest-demo", "fest-owed", "fest-form", "fest-closing", "fest-refused", "fest-question"),
            *("fest-plan", "scores", "log", "log-hair", "match", "details", "people", "box", "rules", "hair-demo"),
            *("hair-describe", "hair-title", "hair-drama", "signing", "recap", "stats", "tracker", "scorepad"),
            *("check", "check-groupies", "check-phases", "sums", "sums-show", "phones", "piece", "scores-final"),
            *("match_faders", "forecast"),
            *("pack_away", "put_back", "table_setup"),
            "settle",
        )
    },
    "history": Scene("fest", FINISHED, TO_HISTORY),
    "empty-trash": Scene("fest", FINISHED, [*TO_HISTORY, "t"]),
    "code": Scene("hair", HAIR, ["2", "s"]),
    "share": Scene("hair", HAIR, ["ctrl+p", *"share", "enter"]),
    "result": Scene(None, keys=["a", "1", *"Ann 5", "enter"]),
    "saved_result": Scene("fest", ["Janis: wins"], depth="result"),
    "clock": Scene("fest", ["fader artist"], ["a", "ctrl+o"], depth="faders"),
    "learn": Scene(None, keys=["h"]),
    "lesson": Scene(None, keys=["h", "1", "right"]),
    "backup": Scene(None, keys=["b"]),
    "mend": Scene("fest", FEST[:10], ["ctrl+r", "escape"]),
    "whole-card": Scene("fest", keys=["2", "3"]),
    "is-that-right": Scene("hair", keys=[*"225", "enter"], depth="check"),
    "yes-or-no-cell": Scene("hair", keys=["down", "down"], depth="check"),
    "number-menu": Scene("fest", ["sell 0"]),
    "number-in-form": Scene("fest", keys=[*"115", "enter"]),
    "search": Scene("fest", keys=["."]),
    "claim-menu": Scene("fest", ["objective A1 speed 8 5 measure=stages goal=1", "stage 1"]),
}
STRAYS = ("~", "z", "b", "7", "zq", "1122248")


def take_disagreements(user):
    """The one place that no key leads to without a friend's file."""
    home = user.device.session.home
    theirs = boxes.users_box(home, "fest").with_rows({("master",): 6})
    boxes.change_box(home, "fest", lambda box: box.with_rows({("master",): 5}))
    user.device.open(DisagreementsPlace(user.device, [theirs], "Theirs"))
    user.app.follow_device()


def stored_files(home):
    folders = (home.games, home.trash.games, home.box("fest").parent)
    return {path: path.read_bytes() for folder in folders for path in folder.glob("*.toml")}


async def replies_to(user, *keys):
    """Returns what the keys would send. The question stays as it is."""
    replies = []
    user.prompt.start_line(None)
    user.prompt.ask()
    user.app.screen.send = replies.append
    await user.press_unseen(*keys)
    user.prompt._end_delay()  # as its timer would
    del user.app.screen.send
    return replies


async def check_strays(user):
    question = user.question
    keys = {chip.key: chip.leads_to for chip in user.prompt.offered if len(chip.key) == 1}
    right = [([key], reply) for key, reply in keys.items() if isinstance(reply, Picked)]
    right = right[:1] + right[1:][-1:]
    if question.takes is Takes.NUMBER:
        right.append((["5", "enter"], Typed("5")))
    for stray in STRAYS:
        is_text = user.prompt.takes_text and question.is_in_form and question.takes is Takes.CHOICE and stray.isalpha()
        is_figure = question.takes is Takes.NUMBER and stray.isdigit()
        if is_text or is_figure or any(map(user.prompt._chip_for, stray)):
            continue
        if question.card and stray[0] in [field.opener.key for field in question.card.fields]:
            continue
        if await replies_to(user, *stray):
            assert user.place in (
                "home",
                "learn",
                "stats",
                "match_faders",
                "settle",
            )  # whose bodies have keys of their own
            continue
        assert user.prompt.line.value or f"'{stray[-1]}'" in user.message
        for pressed, reply in right:
            assert await replies_to(user, *stray, *pressed) == [reply], (stray, pressed)


async def check_enter(user):
    chips = user.prompt.chips
    for arrows in ([], ["right"], ["left"]):
        if await replies_to(user, *arrows):
            continue  # the screen's own cursor has moved
        marked = chips.highlighted
        if marked and not isinstance(marked.leads_to, Picked):
            continue
        replies = await replies_to(user, *arrows, "enter")
        if marked:
            assert replies == [marked.leads_to]
        elif user.place != "home":  # whose mark is in its picture
            assert (replies, chips.highlighted) == ([], None)


@pytest.mark.parametrize("name", [*WALK, "disagreements", "unfinished"])
async def test_strays_cost_nothing_and_enter_takes_the_mark_and_never_books_by_itself(home, name):
    async with scene(WALK.get(name, Scene(None)), home, (80, 24)) as user:
        if name == "disagreements":
            take_disagreements(user)
            await user.wait()
        elif name == "unfinished":
            for _ in range(4):
                saved(home, "fest")
            await user.press("8", "escape", "g")
            assert user.place == name
        keys = [key for chip in user.prompt.offered for key in (chip.key, chip.other_key) if key]
        assert len(keys) == len(set(keys))
        if user.question.takes is not Takes.TEXT:
            await check_strays(user)
        await check_enter(user)
        user.prompt.start_line(None)
        user.prompt.ask()
        if user.question.card and user.question.default == "enter":
            return  # Enter is the button of a whole card
        game, before = user.device.game, stored_files(home)
        lines = game and game.game.lines
        await user.press(*["enter"] * 4)
        assert (game and game.game.lines) == lines
        assert name == "setup" or stored_files(home) == before


def places():
    named = [*PLACES.values(), *(place for game in GAMES.values() for place in game.places.values())]
    return [*(place() for place in named), DisagreementsPlace, MendPlace]


def test_the_walk_has_every_place():
    walked = {"table", "plan", "disagreements", "unfinished", *WALK, *(name.split("-")[0] for name in WALK)}
    assert {place.NAME for place in places()} - walked == {"seat", "waiting", "saved_game"}  # on phones only


def screens():
    return [each for each in own_classes() if issubclass(each, QuestionScreen)]


def test_no_place_gives_a_shared_key_another_meaning():
    for place in places():
        assert not set(place.CONTROLS.keys.values()) & set(SHARED_KEYS.values()), place
        assert not set(place.CONTROLS.keys) & set(SHARED_KEYS), place


def test_a_control_key_has_one_meaning():
    same = {"end_round": "scores", "save": "scores", "under_way": "match"}
    meanings = {}
    for screen in screens():
        for binding in vars(screen).get("BINDINGS", ()):
            meaning = binding.id or binding.action
            for key in binding.key.split(","):
                assert meanings.setdefault(key, same.get(meaning, meaning)) == same.get(meaning, meaning), key
    assert meanings["ctrl+z"] == "undo"


async def test_d_is_details_on_the_result_and_in_the_history(home):
    async with scene(SCENES["signing"], home, (80, 24)) as user:
        for keys in (["d"], ["escape", "h", "8", "d"]):
            await user.press(*keys)
            assert user.place == "details"
    assert len(home.saved()) == 1


@pytest.mark.parametrize(
    "what",
    [
        SCENES["log-hair"],
        Scene("fest", keys=["*", *"collect", "enter", "=", "*"]),
        Scene("hair", keys=["ctrl+p", *"details", "enter"], depth="check"),
        WALK["history"],
    ],
    ids=["move", "plan", "player", "game"],
)
async def test_deleting_asks_and_enter_is_no_yes(home, what):
    async with scene(what, home, (80, 24)) as user:
        assert any(choice.id in DELETING for choice in user.question.choices)
        before = stored_files(home)
        await user.press("delete", "enter", "enter")
        assert (user.question.is_in_form, stored_files(home)) == (True, before)


@pytest.mark.parametrize(("depth", "key"), [("faders", "e"), ("full", "$"), ("scorepad", "$")])
async def test_a_choice_with_no_key_gets_one_that_cannot_be_typed_text(home, depth, key):
    async with using(home, saved(home, "fest", depth=depth)) as user:
        place, picked = user.device.places[-1], []
        asking = place.question()
        new = Choice("unheard_of", "Delete a pedal", lambda: picked.append(key))
        place.question = lambda: asking._replace(choices=[*asking.choices, new])
        user.device.changed()
        await user.wait()
        await user.press(key)
        assert picked == [key]
