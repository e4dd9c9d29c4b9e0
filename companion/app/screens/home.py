"""The first screen: each job is one key away."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from textual.content import Content
from textual.widget import Widget

from companion.app.screens.base import Frame
from companion.app.text import BAD, DIM, HEAVY, KEY, Part, beside, big, centred, fit, panel, shares, tagged, text
from companion.app.widgets.picture import Picture
from companion.core.errors import CompanionError
from companion.guide.steps import Flow, Option, Step, choose
from companion.store.files import GAMES
from companion.store.recent import Saved, saved_games

_LEVELS = "▂▄▆█▆▃▅▇▄▂▃▆█▇▄▂▅▃▆▄▂▄▇█▅▃▂▄▆▃▅▇▄▂"
DEPTHS = {"full": "every move", "faders": "fader tracker", "scorepad": "scorepad", "check": "win check"}


class Job(NamedTuple):
    key: str
    title: str
    summary: str
    run: Callable[[], object]


class HomeScreen(Frame):
    HEADING = "Table Companion · unofficial"
    LISTS_GAMES = True
    GUIDE = (
        "Press the key beside what you want, or click it. The scorepad, the fader tracker and the win check need no"
        " preparation. Everything is saved as you go, and can be resumed from here."
    )

    def __init__(self) -> None:
        super().__init__()
        self._recent: list[Saved] = []
        self._at = 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back"

    def action_back(self) -> None:
        self.say(("Ctrl+Q closes the app.", DIM))

    def body(self) -> Iterable[Widget]:
        yield Picture(self._picture, self._clicked, classes="board")

    def on_screen_resume(self) -> None:
        self._recent = list(islice(saved_games(self.companion.home), 3))
        if any(_needs_replay(saved) for saved in self._recent):
            self.call_after_refresh(self._check_results)  # the first paint waits for no replay

    def _check_results(self) -> None:
        from companion.store.history import completed

        self._recent = [completed(saved) if _needs_replay(saved) else saved for saved in self._recent]
        self.draw()

    def jobs(self) -> list[list[Job]]:
        new, demo = self.companion.set_up, self.companion.demo
        return [
            [
                Job("1", "Scorepad", "add up a game", partial(new, "fest", "scorepad")),
                Job("2", "Fader tracker", "one key a turn", partial(new, "fest", "faders")),
                Job("3", "Whole game", "every move", partial(new, "fest", "full")),
                Job("6", "Demo", "invented numbers", partial(demo, "fest")),
            ],
            [
                Job("4", "Win check", "who gets signed?", partial(new, "hair", "check")),
                Job("5", "Whole game", "every move", partial(new, "hair", "full")),
                Job("7", "Demo", "invented numbers", partial(demo, "hair")),
            ],
            [
                Job(key, "Resume", "", partial(self.companion.resume, saved.path))
                for key, saved in zip("rst", self._recent, strict=False)
            ],
        ]

    def _line(self, job: Job, width: int, tail: Part) -> Content:
        jobs = [each.key for group in self.jobs() for each in group]
        if job.key == jobs[min(self._at, len(jobs) - 1)] and self.prompt.chips.at < 0:
            line = fit(text("▶", job.key, "  ", fit(job.title, 15), text(tail).plain), width).stylize(
                "bold reverse $text-primary"
            )
        else:
            line = fit(text(" ", (job.key, KEY), "  ", fit((job.title, "bold"), 15), tail), width)
        return tagged(line, job=job.key)

    def _picture(self, width: int, height: int) -> list[Part]:
        inner, roomy = min(width - 2, 110), height >= 26
        fest, hair, recent = self.jobs()
        art = (
            text(("".join(_LEVELS[at % len(_LEVELS)] for at in range(inner)), "$text-primary")),
            text(("★ · " * inner, "$text-accent")),
        )
        cards = []
        for title, jobs, colour, across, band in zip(
            GAMES.values(), (fest, hair), ("primary", "accent"), shares(inner, 2), art, strict=True
        ):
            lines = [
                line for job in jobs for line in [self._line(job, across - 2, (job.summary, DIM)), *[text()] * roomy]
            ]
            top = [band[: across - 2], *[text()] * roomy]
            cards.append(
                panel(
                    (title.upper(), f"bold $text-{colour}"),
                    [*top, *lines],
                    across,
                    f"$text-{colour}",
                    5 + 5 * roomy,
                    HEAVY,
                )
            )
        games = [self._line(job, inner - 2, _about(saved)) for job, saved in zip(recent, self._recent, strict=True)]
        lines = [
            *(centred(row, inner) for row in beside(big("Table ", "$text-primary"), big("Companion", "$text-accent"))),
            *[centred(("keeps the books while you play with the cardboard", DIM), inner), text()] * roomy,
            *beside(*cards),
            *panel("Latest games", games or [(" Your games will be listed here.", DIM)], inner),
        ]
        margin = " " * ((width - inner) // 2)
        return [*[""] * max(0, (height - len(lines)) // 2), *(text(margin, line) for line in lines)]

    def resting(self) -> Step:
        options = [Option("History", self.companion.action_history, key="8"), Option("Your box", self._box, key="9")]
        if last := next((saved.record for saved in self._recent if saved.record), None):
            options.append(Option("Rematch", partial(self.companion.start, last.game, last.setup), key="m"))
        options += [Option("Rules", self.action_rules, key="l"), Option("Quit", self.app.exit, key="q")]
        return Step("What shall it be?", options, default=-1)

    def steer(self, key: str) -> bool:
        jobs = [job for group in self.jobs() for job in group]
        if keyed := [job for job in jobs if job.key == key.lower()]:
            keyed[0].run()
        elif key in ("up", "down"):
            self._at = (self._at + (1 if key == "down" else -1)) % len(jobs) if self.prompt.chips.at < 0 else self._at
            self.prompt.ask()
        elif key not in ("left", "right"):
            return False
        self.draw()
        return key not in ("left", "right")

    def typed(self, line: str) -> None:
        jobs = [job for group in self.jobs() for job in group]
        self.prompt.line.put("")
        self.prompt.ask()
        if not line:
            jobs[min(self._at, len(jobs) - 1)].run()

    def _clicked(self, meta: Mapping[str, Any]) -> None:
        if "job" in meta:
            self.steer(meta["job"])

    def _box(self) -> None:
        from companion.app.screens.box import HomeBoxScreen
        from companion.store.boxes import users_box
        from companion.store.catalog import rules_of

        def which() -> Flow[tuple[str, int]]:
            game = yield from choose("Which game's box?", [Option(title, game) for game, title in GAMES.items()])
            return game, (
                yield from choose(
                    "For how many players?", [Option(str(n), n, key=str(n)) for n in rules_of(game).seats]
                )
            )

        def show(choice: tuple[str, int]) -> None:
            try:
                self.app.push_screen(HomeBoxScreen(users_box(self.companion.home, choice[0]), choice[1]))
            except CompanionError as error:
                self.complain(error)

        self.prompt.run(which, show)


def _needs_replay(saved: Saved) -> bool:
    return bool(saved.record and saved.record.result and not saved.record.is_sure)


def _about(saved: Saved) -> Content:
    record = saved.record
    if record is None:
        return text((f"{saved.path.name} cannot be read", BAD))
    state = f"{', '.join(record.result.winners)} won" if record.result else f"move {len(record.lines)}"
    if record.doubt:
        state = "result disputed" if record.is_disputed else f"{state}, in doubt"
    return text(
        GAMES[record.game],
        (f" {DEPTHS.get(record.setup.depth, '')} · {state} · ", DIM),
        ", ".join(record.setup.players),
    )
