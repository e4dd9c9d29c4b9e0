"""Hair Band's one-off sums."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.options import AsJson, BoxPath, group, one_file
from companion.cli.output import INVENTED, checks, emit, emit_calculation, warn
from companion.core.errors import Missing, Refused, Unreadable
from companion.core.limits import NUMBER
from companion.hair import calculators, rulebook, usual_ranges

if TYPE_CHECKING:
    from companion.hair.deal import Check

commands = group("Hair Band: the win check and one-off sums.")
Die = Annotated[int, typer.Option(min=1, max=6, help="The die as placed.")]
Rating = Annotated[int, typer.Option(min=0, max=6, help="The band's rating: the white number, not the pick space.")]
Spend = Annotated[int, typer.Option(min=0, max=NUMBER, help="Volume spent on the score, in twos.")]
Bonus = Annotated[int, typer.Option(min=-NUMBER, max=NUMBER, help="What Gear and cards add.")]


@commands.command(
    epilog='\b\nExample: companion hair win "Axl awesome=31 fans=250 album" "Lita awesome=30 fans=275 kickass"'
)
def win(
    bands: Annotated[
        list[str],
        typer.Argument(
            metavar="BAND…",
            help="A saved game, or for each band: NAME awesome=N fans=N [album] [kickass] [groupies=N] [needs=awesome:N,fans:N]",
            show_default=False,
        ),
    ],
    as_json: AsJson = False,
) -> None:
    """Settle the win check."""
    from companion.cli.hair.win_check import win_check_lines
    from companion.hair.contenders import read_contenders
    from companion.hair.deal import deciding_figures, say_deciding_figures, win_check

    if len(bands) == 1 and _is_a_file(bands[0]):
        (check, is_signed), surprises = _check_of_file(one_file(Path(bands[0]))), []
    else:
        check, is_signed = win_check(read_contenders(bands)), False
        surprises = list(usual_ranges.surprises_in(check.bands))
    if not is_signed and (deciding := deciding_figures(check.bands)):
        seat, (key, *_) = next(iter(deciding.items()))
        missing = Missing(" ".join(say_deciding_figures(check.bands)), f"{check.bands[seat].name}.{key}")
        missing.way_on = "Give the figure, even if it is 0."
        raise missing
    emit(as_json, {**check.view(), "surprises": surprises}, win_check_lines(check, surprises))


def _is_a_file(word: str) -> bool:
    """Whether the only argument of `win` names a saved game, and not a band."""
    if word.lower().endswith(".toml"):
        return True
    return "=" not in word and os.path.isfile(word)  # noqa: PTH113 - Path's own may raise


def _check_of_file(path: Path) -> tuple["Check", bool]:
    """Returns a saved game's win check, and whether the table has made it final."""
    from companion.cli.user_files import opened
    from companion.hair.signing import check
    from companion.store import doubts, files

    files.read(path, "game", game="hair")  # refuses any other file
    saved = opened(path)
    for line in checks(saved.warnings):
        warn(line)
    now = check(saved.game.table.state)
    if stored := doubts.standing_result(saved.record, saved.game):
        return now.with_saved_winners(stored.winners, stored.decided_by), True
    return now, saved.game.result is not None


def _even(spend: int) -> int:
    if spend % rulebook.VOLUME_PER_POINT:
        raise Refused(f"Volume is spent in twos, and --spend {spend} is odd. Spend {spend - 1} or {spend + 1}.")
    return spend


@commands.command(epilog="\b\nExample: companion hair song --die 4 --rating 3 --first --spend 2")
def song(
    die: Die,
    rating: Rating,
    first: Annotated[bool, typer.Option("--first", help="The die is on the first space.")] = False,
    spend: Spend = 0,
    bonus: Bonus = 0,
    as_json: AsJson = False,
) -> None:
    """A Song's score and quality."""
    emit_calculation(as_json, calculators.song(die, rating, first, _even(spend), bonus))


@commands.command(epilog="\b\nExample: companion hair show spacewood --die 6 --rating 4 --flyers 2 --spend 4")
def show(
    card: Annotated[str, typer.Argument(help="spacewood, bourbon-bar, or a Show in your box.", show_default=False)],
    die: Die,
    rating: Rating,
    flyers: Annotated[int, typer.Option(min=0, max=rulebook.FLYER_SPACES, help="The band's top Flyers there.")] = 0,
    spend: Spend = 0,
    bonus: Bonus = 0,
    headliner: Annotated[bool, typer.Option("--headliner", help="The die is on the first space.")] = False,
    setlist: Annotated[int, typer.Option(min=0, max=rulebook.SONG_CARDS, help="Songs that match the setlist.")] = 0,
    box: BoxPath = None,
    as_json: AsJson = False,
) -> None:
    """A Performance's score and rewards. Where a reward is a choice, the totals leave it out."""
    from companion.core.text.english import printed_name
    from companion.hair import scores
    from companion.store import boxes
    from companion.store.home import Home

    known = boxes.chosen_box(Home.default(), "hair", box)
    spend = _even(spend)
    card = scores.need_card(known, "shows", card)
    worked = calculators.show(
        known,
        card,
        die=die,
        rating=rating,
        flyers=flyers,
        spend=spend,
        bonus=bonus,
        headliner=headliner,
        setlist=setlist,
    )
    if known.invented:
        worked = worked._replace(working=[*worked.working, INVENTED])
    emit_calculation(as_json, worked, printed_name(card))


@commands.command(epilog="\b\nExample: companion hair ratings 1/1/1 1/1/2 3/1/1 1/1/0")
def ratings(
    rockers: Annotated[
        list[str], typer.Argument(metavar="R/H/S…", help="The four Rockers' ratings.", show_default=False)
    ],
    as_json: AsJson = False,
) -> None:
    """A new band's pick spaces and ratings."""
    from companion.core.text.user_text import cited
    from companion.core.toml_keys import place
    from companion.core.values import ListOf, Number

    if len(rockers) != len(rulebook.ROCKERS):
        raise Unreadable(f"A band has {len(rulebook.ROCKERS)} Rockers, not {len(rockers)}.")
    cards = []
    for rocker in rockers:
        with place(f"The Rocker {cited(rocker)} (ROCK/HOTNESS/SONGWRITING)"):
            cards.append(ListOf(Number(0, 3), joint="/", labels=list(rulebook.RATINGS)).parse(rocker))
    worked = calculators.ratings(cards)
    emit(as_json, worked.view(), worked.working)
