"""`ChecklistPlace`, the base class of pages with a list that is dealt out to the phones and ticked by everyone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from companion.conversation.page import Choice, Controls, Pointed, Question
from companion.conversation.place import BaseDevice, Place
from companion.conversation.play.file_place import FilePlace
from companion.conversation.shared_game import SharedGame
from companion.conversation.task import Task
from companion.core.blocks import Block, CheckItem, Checklist, CheckPart, Meter, Tabs
from companion.core.limits import clamp


def deal(parts: Sequence[CheckPart], helpers: Sequence[int]) -> list[CheckPart]:
    """Give each part to one of the seats in `helpers`: to its owner if possible, or else to whoever has least to do."""
    loads = {seat: sum(len(part.items) for part in parts if part.seat == seat) for seat in helpers}
    dealt = list(parts)
    for at, part in sorted(enumerate(parts), key=lambda each: -len(each[1].items)):
        helper = part.seat
        if helper not in loads:
            helper = min(loads, key=loads.__getitem__)
            loads[helper] += len(part.items)
        dealt[at] = part._replace(helper=helper)
    return dealt


@dataclass
class Ticks:
    """What the devices at one checklist share. It is not saved."""

    ticked: set[tuple[str, str]] = field(default_factory=set)
    """The id and the text of each ticked item, so that an item whose text changes has to be ticked again."""
    places: set[Place] = field(default_factory=set)
    is_dealt: bool = False
    """Whether everyone was sent to the list, each to their own share."""
    moment: object = None
    """The point in the game at which the list was last opened."""


class TicksByList(dict[str, Ticks]):
    """A game's `Ticks`, by the name of the checklist's place."""


class BaseChecklistPlace(Place):
    """A page with a checklist, which needs no game. A subclass gives `NAME`, the three texts below, and `parts`."""

    PROMPT = ""
    ALL_TICKED = ""
    """Replaces the prompt once nothing is left to tick."""
    DONE = ""
    """The label of the choice that closes the list."""
    CONTROLS = Controls(
        help="↑ and ↓ pick a line, and Enter, Space or a click ticks it. With phones, each player can get their own"
        " pieces and a share of the rest, and every screen shows all the ticks. Ticks change nothing in the game.",
        keys={"done": "g", "deal": "s"},
        hints={"checklist": "Enter ticks · ↑ ↓ other steps"},
    )
    ticks: Ticks
    _at = 0

    def parts(self) -> Sequence[CheckPart]:
        """Return the whole list, with nothing ticked or dealt."""
        raise NotImplementedError

    def lead_in(self) -> Sequence[Block]:
        """Return what the page shows above the list."""
        return []

    def finish(self) -> Task[None] | None:
        raise NotImplementedError

    def redraw_all(self) -> None:
        self.device.session.connected.redraw_all()

    # The list.

    def whole_list(self) -> list[CheckPart]:
        """Return every part, with its ticks."""
        ticked = self.ticks.ticked
        return [
            part._replace(items=[item._replace(is_ticked=(item.id, item.text) in ticked) for item in part.items])
            for part in self.parts()
        ]

    def parts_in_view(self) -> list[CheckPart]:
        return self.whole_list()

    def shown(self) -> Checklist:
        shown = Checklist(self.parts_in_view(), is_read_only=self.device.only_watches)
        return shown._replace(at=clamp(self._at, 0, len(shown.items) - 1))

    @property
    def is_all_ticked(self) -> bool:
        return not Checklist(self.whole_list()).left

    def point_at(self, item: CheckItem) -> None:
        """Put the cursor on `item`, so that it is in view when the page is shown again."""
        self._at = next((at for at, each in enumerate(self.shown().items) if each.id == item.id), self._at)

    def _set(self, item: CheckItem) -> None:
        """Tick an item that was shown unticked, or the reverse."""
        self.point_at(item)
        if item.is_ticked:
            self.ticks.ticked.discard((item.id, item.text))
        else:
            self.ticks.ticked.add((item.id, item.text))
        self.redraw_all()

    def _set_and_go_on(self, item: CheckItem) -> None:
        self._set(item)
        if not item.is_ticked:
            items = self.shown().items
            unticked = [at for at, each in enumerate(items) if not each.is_ticked]
            self._at = min(unticked, key=lambda at: (at - self._at) % len(items), default=self._at)

    def replies_so_far(self) -> list[dict[str, object]]:
        return [{"pick": item._replace(is_ticked=False).command} for item in self.shown().items if item.is_ticked]

    def pointed(self, reply: Pointed) -> None:
        self._at = clamp(reply.row, 0, len(self.shown().items) - 1)
        if reply.is_tap:
            self._set(self.shown().items[self._at])

    # The page.

    def blocks(self) -> list[Block]:
        shown = self.shown()
        count, elsewhere = len(shown.items), Checklist(self.whole_list()).left - shown.left
        others = f" · {elsewhere} left on other phones" if elsewhere and not shown.left else ""
        meter = Meter(count - shown.left, count, f"{count - shown.left} of {count} ticked{others}")
        return [*self.lead_in(), meter, shown]

    def commands(self) -> list[Choice]:
        """Add a command for each item. It says which way to tick, so that two people's taps do not cancel out."""
        ticking = [Choice(item.command, item.label, partial(self._set, item)) for item in self.shown().items]
        return [*super().commands(), *ticking]

    def question(self) -> Question:
        """Offer to tick the item under a terminal's cursor, and that item's buttons, which run their commands."""
        shown = self.shown()
        item = shown.items[shown.at or 0]
        label = "Untick" if item.is_ticked else "Tick"
        choices = [
            Choice("tick", label, partial(self._set_and_go_on, item), needs_laptop=True),
            *(
                Choice(each.command, each.label, None, each.note, str(key), needs_laptop=True)
                for key, each in enumerate(item.buttons, 1)
            ),
            Choice("done", self.DONE, self.finish),
        ]
        if self.is_all_ticked:
            return Question(self.ALL_TICKED, choices, "checklist", default="done")
        return Question(self.PROMPT, choices, "checklist", default="tick")


class ChecklistPlace(BaseChecklistPlace, FilePlace):
    """An open game's checklist, which can be dealt out to the players' phones. A subclass also gives `HEADING`."""

    def __init__(self, device: BaseDevice, shared: SharedGame) -> None:
        super().__init__(device, shared)
        self._shows_all = False
        self.ticks = shared.state_of(TicksByList).setdefault(self.NAME, Ticks())
        if not self.ticks.places and self.moment() != self.ticks.moment:
            self.ticks.ticked.clear()
        self.ticks.moment = self.moment()
        self.ticks.places.add(self)
        self.ticks.is_dealt |= shared.was_just_opened_for_all(self.NAME)

    def moment(self) -> object:
        """Return the present point in the game. Ticks that were made at another are forgotten."""
        return self.game.rules.chapter(self.table), self.table.state.phase, self.table.state.turn

    @property
    def holds_up_play(self) -> bool:
        return self.shared.was_just_opened_for_all(self.NAME)

    def redraw_all(self) -> None:
        self.shared.redraw_all()

    def finish(self) -> Task[None] | None:
        """Close the list on this device or, if everything is ticked, on every device that shows it."""
        is_over = self.ticks.is_dealt and self.is_all_ticked
        self.leave()
        for place in list(self.ticks.places) if is_over else ():
            if place is place.device.places[-1]:
                place.device.follow_to_place(self.shared.job.place, self.shared)
        return None

    def closed(self) -> None:
        super().closed()
        self.ticks.places.remove(self)
        if self.ticks.is_dealt and all(place.device.only_watches for place in self.ticks.places):
            self.ticks.is_dealt = False
            self.shared.opened_for_all_at.pop(self.NAME, None)
            self.redraw_all()

    def follow_game(self) -> None:
        super().follow_game()
        if self.device.only_watches and not self.ticks.is_dealt:
            self.leave()

    def whole_list(self) -> list[CheckPart]:
        """Return every part, with its ticks and, if the list is dealt out, with its helper."""
        parts, connected = super().whole_list(), self.device.session.connected
        helpers = [seat for seat, name in enumerate(self.players) if connected.phones_of(name)]
        return deal(parts, helpers) if helpers and self.ticks.is_dealt else parts

    def _own_share(self) -> list[CheckPart]:
        """Return the parts that were dealt to this device's player."""
        return [part for part in self.whole_list() if self.seat is not None and part.helper == self.seat]

    def parts_in_view(self) -> list[CheckPart]:
        return self.whole_list() if self._shows_all else self._own_share() or self.whole_list()

    def _deal_out(self) -> None:
        """Send every device to the list, except those that have opened a page from it and will come back."""
        self.ticks.is_dealt = True
        self.shared.opened_for_all_at[self.NAME] = len(self.game.lines)
        there = [place.device for place in self.ticks.places]
        for device in [each for each in self.device.session.connected.devices if each not in there]:
            device.follow_to_place(self.NAME, self.shared)
        self.redraw_all()

    def _show_all(self, shows_all: bool) -> None:
        self._shows_all = shows_all

    def blocks(self) -> list[Block]:
        *above, checklist = super().blocks()
        if self._own_share():
            above.append(Tabs({"own": "My share", "all": "Everything"}, "all" if self._shows_all else "own"))
        return [*above, checklist]

    def question(self) -> Question:
        question, own, choices = super().question(), self._own_share(), []
        if own:
            choices.append(Choice("own", "My share", partial(self._show_all, False)))
            choices.append(Choice("all", "Everything", partial(self._show_all, True)))
        if own and not Checklist(own).left and not self.is_all_ticked:
            question = question._replace(prompt="Your share is done. You can help with the rest.")
        others = [phone for phone in self.device.session.connected.phones if phone is not self.device]
        if others and not self.ticks.is_dealt:
            choices.append(Choice("deal", "Split the jobs", self._deal_out, "among the phones"))
        return question.with_before_last(*choices)
