"""The `companion hair` commands: Hair Band's calculators."""

from collections.abc import Callable
from typing import Annotated

import typer

from companion.cli.options import AsJson, BoxPath, group
from companion.cli.output import INVENTED, emit, emit_calculation
from companion.core.errors import Refused, Unreadable, errors_at
from companion.core.lazy import Lazy
from companion.core.limits import NUMBER
from companion.core.text.english import printed_name
from companion.core.text.user_text import cited
from companion.core.values import ListOf, Number
from companion.hair import calculators, rulebook
from companion.hair.box import need_card
from companion.store.boxes import chosen_box
from companion.store.home import Home

commands = group("Settle Hair Band's win check, or work out a single figure.")
Die = Annotated[int, typer.Option(min=1, max=6, help="The die as placed.")]
Rating = Annotated[int, typer.Option(min=0, max=6, help="The band's rating: the white number, not the pick space.")]
Spend = Annotated[int, typer.Option(min=0, max=NUMBER, help="Volume spent on the score, in twos.")]
Bonus = Annotated[int, typer.Option(min=-NUMBER, max=NUMBER, help="What Gear and cards add.")]
_FIRST_SPACE = "The die is on the first space."
_BAND = "NAME awesome=N fans=N [album] [kickass] [groupies=N] [needs=awesome:N,fans:N]"
_PRINT_WIN_CHECK: Lazy[Callable[[list[str], bool], None]] = Lazy("companion.cli.hair.win_check:print_win_check")


@commands.command(
    epilog='\b\nExample: companion hair win "Axl awesome=31 fans=250 album" "Lita awesome=30 fans=275 kickass"'
)
def win(
    bands: Annotated[list[str], typer.Argument(metavar="BAND…", help=f"A saved game, or for each band: {_BAND}")],
    as_json: AsJson = False,
) -> None:
    """Work out which band signs the Record Deal."""
    _PRINT_WIN_CHECK()(bands, as_json)


@commands.command(epilog="\b\nExample: companion hair song --die 4 --rating 3 --first --spend 2")
def song(
    die: Die,
    rating: Rating,
    first: Annotated[bool, typer.Option("--first", help=_FIRST_SPACE)] = False,
    spend: Spend = 0,
    bonus: Bonus = 0,
    as_json: AsJson = False,
) -> None:
    """Work out a Song's score and quality."""
    emit_calculation(as_json, calculators.song(die, rating, first, _checked_spend(spend), bonus))


@commands.command(epilog="\b\nExample: companion hair show spacewood --die 6 --rating 4 --flyers 2 --spend 4")
def show(
    card: Annotated[str, typer.Argument(help="spacewood, bourbon-bar, or a Show in your box.")],
    die: Die,
    rating: Rating,
    flyers: Annotated[int, typer.Option(min=0, max=rulebook.FLYER_SPACES, help="The band's top Flyers there.")] = 0,
    spend: Spend = 0,
    bonus: Bonus = 0,
    headliner: Annotated[bool, typer.Option("--headliner", help=_FIRST_SPACE)] = False,
    setlist: Annotated[int, typer.Option(min=0, max=rulebook.SONG_CARDS, help="Songs that match the setlist.")] = 0,
    box: BoxPath = None,
    as_json: AsJson = False,
) -> None:
    """Work out a Show's score and rewards. The totals leave out any choice."""
    known = chosen_box(Home.default(), "hair", box)
    spend = _checked_spend(spend)
    card = need_card(known, "shows", card)
    calculation = calculators.show(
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
        calculation = calculation._replace(working=[*calculation.working, INVENTED])
    emit_calculation(as_json, calculation, printed_name(card))


def _checked_spend(spend: int) -> int:
    if spend % rulebook.VOLUME_PER_POINT:
        raise Refused(f"Volume is spent in twos, and --spend {spend} is odd. Spend {spend - 1} or {spend + 1}.")
    return spend


@commands.command(epilog="\b\nExample: companion hair ratings 1/1/1 1/1/2 3/1/1 1/1/0")
def ratings(
    rockers: Annotated[list[str], typer.Argument(metavar="R/H/S…", help="The four Rockers' ratings.")],
    as_json: AsJson = False,
) -> None:
    """Work out a new band's pick spaces and ratings."""
    if len(rockers) != len(rulebook.ROCKERS):
        raise Unreadable(f"A band has {len(rulebook.ROCKERS)} Rockers, not {len(rockers)}.")
    cards = []
    for rocker in rockers:
        with errors_at(f"The Rocker {cited(rocker)} (ROCK/HOTNESS/SONGWRITING)"):
            cards.append(ListOf(Number(0, 3), joint="/", labels=list(rulebook.RATINGS)).parse(rocker))
    calculation = calculators.ratings(cards)
    emit(as_json, calculation.view(), calculation.working)
