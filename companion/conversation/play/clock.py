"""The clock as a game's headline shows it, and the page that pauses it, turns it off and sends a nudge."""

from collections.abc import Callable
from functools import partial

from companion.conversation.page import Choice, ClockFace, Controls, Headline, Question
from companion.conversation.play import timing
from companion.conversation.play.file_place import FilePlace
from companion.conversation.task import Task
from companion.core.blocks import Block, Text
from companion.core.clock import BREAK_SECONDS, Clock, Pace, pace_of, pace_table
from companion.core.game import AnyGame
from companion.games import GAMES
from companion.store.home import keep_preference

_LEAST_TURNS = 3
"""The timed turns that an estimate of the end needs."""


def _pace(game: AnyGame) -> list[Pace]:
    return pace_of(game.setup.players, game.lines, game.times)


def _face(game: AnyGame) -> ClockFace | None:
    """Return what the clock shows, or None while it is off, has not started, or it is nobody's turn."""
    clock = game.clock
    if clock.is_off or game.table.state.turn is None or not (clock.since or clock.is_paused):
        return None
    face = ClockFace(clock.since, clock.seconds, clock.since + BREAK_SECONDS)
    turns = len(game.times) - game.times.count(0)
    if turns < _LEAST_TURNS:
        return face
    what, left = GAMES[game.rules.game].boards().turns_to_go(game.table)
    if not left:
        return face
    return face._replace(
        ending=f"expected {what}", ends=clock.since - clock.seconds + round(left * sum(game.times) / turns)
    )


def with_clock(headline: Headline, place: FilePlace) -> Headline:
    """Return a game's headline with its clock, and with this turn's nudge, if any, in place of how near the end is."""
    face = place.shared.cached(_face)
    if face and place.game.clock.is_nudged:
        headline = headline._replace(text=f"{headline.text} · a reminder", aside=place.headline_aside())
    return headline._replace(clock=face)


def your_turn(game: AnyGame) -> str:
    """Return the banner's text for the phone of the player on turn."""
    return "A reminder: it is your turn" if game.clock.is_nudged else "Your turn"


def clock_command(place: FilePlace) -> Choice:
    return Choice("clock", "Clock", partial(place.show, "clock"))


class ClockPlace(FilePlace):
    NAME = "clock"
    HEADING = "clock"
    CONTROLS = Controls(
        help="The move that ends a turn also notes its time. The next move ends a pause.",
        keys={"pause": "p", "go_on": "p", "nudge": "g", "off": "o", "on": "o"},
        phone_title="Clock",
    )

    def headline(self) -> Headline:
        return super().headline()._replace(clock=self.shared.cached(_face))

    def blocks(self) -> list[Block]:
        pace = self.shared.cached(_pace)
        blocks: list[Block] = [pace_table(pace) if pace else Text("No turn has been timed yet.")]
        if self.game.clock.is_off:
            return blocks
        breaks = f"After {BREAK_SECONDS // 60} minutes with no move, the clock takes it for a break, and that turn does not count."
        if sum(each.turns for each in pace) < _LEAST_TURNS:
            blocks.append(Text(f"An estimate of the end needs {_LEAST_TURNS} timed turns."))
        return [*blocks, Text(breaks)]

    def question(self) -> Question:
        clock, back = self.game.clock, Choice("back", "Back", self.leave)
        if clock.is_off:
            choices = [Choice("on", "Turn the clock on", partial(self._turn, is_off=False))]
            return Question("The clock is off, for new games too.", [*choices, back], default=back.id)
        if clock.is_paused:
            choices = [Choice("go_on", "Go on", partial(self._set, lambda clock: clock.counted_to(timing.now())))]
        else:
            pause = Choice("pause", "Pause", partial(self._set, lambda clock: clock.paused(timing.now())))
            choices = [*self._nudge(), pause]
        choices.append(Choice("off", "Turn the clock off", partial(self._turn, is_off=True)))
        prompt = "The clock is paused until the next move." if clock.is_paused else "The clock is on."
        return Question(prompt, [*choices, back], default=back.id)

    def _nudge(self) -> list[Choice]:
        """Return the choice that nudges the player on turn, if nobody has yet and there is another screen to show it."""
        name, is_alone = self.table.name(self.table.state.turn), len(self.device.session.connected.devices) < 2
        if is_alone or name == self.device.holder or self.game.clock.is_nudged or not self.shared.cached(_face):
            return []
        return [Choice("nudge", f"Remind {name}", partial(self._set, lambda clock: clock._replace(is_nudged=True)))]

    def _turn(self, *, is_off: bool) -> Task[None]:
        yield from self._set(
            lambda _: Clock(is_off=True) if is_off else Clock(timing.now(), is_partial=bool(self.game.lines))
        )
        keep_preference(self.shared.file.home, "clock", "off" if is_off else "on")

    def _set(self, change: Callable[[Clock], Clock]) -> Task[None]:
        yield from self.save(partial(self.shared.set_clock, change, self.author))
        self.leave()
