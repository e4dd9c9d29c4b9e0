"""The forecast's own page, for a whole game, whose board has no room for it. Phones draw it as they do the tracker."""

from functools import partial

from companion.conversation.page import Choice, Controls, Question
from companion.conversation.play.file_place import FilePlace
from companion.core.blocks import Art, Bar, Block, Span, TableBlock, Text
from companion.core.text.english import counted
from companion.fest.board import tracker_board
from companion.fest.forecast import Forecast, forecast


class ForecastPlace(FilePlace):
    NAME = "forecast"
    HEADING = "turns left"
    CONTROLS = Controls(
        help="The chances come from where the faders stand, and from how often this table has picked each. The range is"
        " certain, whatever anyone picks. Both count the turn that is being played.",
        keys={"match_faders": "w"},
        phone_title="Turns left",
    )

    def blocks(self) -> list[Block]:
        if self.device.IS_PHONE:
            return [Art(tracker_board(self.table, self.game.replay.receipts, self.own_seat))]
        if (ahead := forecast(self.table)) is None:
            return []
        if ahead.now.is_over:
            return [Text(ahead.ending)]
        return [*self._own_turns(ahead), *self._faders(ahead), self._everyone(ahead)]

    def _own_turns(self, ahead: Forecast) -> list[Block]:
        own = ahead.player(self.own_seat)
        blocks: list[Block] = [Text((Span(f"{own.likely}. ", "strong"), f"{own.certain}."))]
        blocks += [Text(Span(sentence, "warning")) for sentence in (own.last_turn, ahead.ending) if sentence]
        if own.is_guess:
            rows = [(str(bar.turns), bar.percent) for bar in own.bars]
            blocks.append(TableBlock("", ("Turns", "Chance"), rows, left=0, bars=[Bar(bar.height) for bar in own.bars]))
        return blocks

    def _faders(self, ahead: Forecast) -> list[Block]:
        own = ahead.player(self.own_seat)
        rows = [
            (each.fader.title(), each.turns, f"in {counted(each.steps, 'move')}: {each.payout}")
            for each in ahead.effects(own.seat)
        ]
        return (
            [TableBlock("", ("If this fader moves", f"For {own.who}", "Refresh: all get money"), rows, left=3)]
            if rows
            else []
        )

    def _everyone(self, ahead: Forecast) -> Block:
        rows = [(Span(each.name, seat=each.seat), each.figure, each.left.span) for each in ahead.players()]
        return TableBlock("", ("Player", "Most likely", "Possible"), rows, name_columns=1)

    def question(self) -> Question:
        back = Choice("back", "Back", self.leave)
        if forecast(self.table) is None:
            return Question("The app must first know how long the four faders are.", [back], default=back.id)
        match = Choice("match_faders", "Correct the faders", partial(self.show, "match_faders"))
        return Question("How near is the end?", [match, back], "reading", default=back.id)
