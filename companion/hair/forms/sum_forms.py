"""The questions of Hair Band's calculators."""

from collections.abc import Iterator

from companion.core.result import Calculation
from companion.core.values import Digit, Number, Switch
from companion.forms.sum_forms import BoxLoader, CalculatorInput, Figures, SumForm
from companion.hair import calculators, deal, rulebook
from companion.hair.forms import pickers
from companion.hair.rulebook import FRONT_TERMS, RATINGS, ROCKERS
from companion.hair.usual_ranges import surprises_in
from companion.hair.values import DEAL_AWESOME, DIE, ROCKER_RATINGS, SHOW_CARD

_DIE = CalculatorInput("die", "Die", pickers.ASK_DIE, DIE)
_SPEND = CalculatorInput("spend", "Volume spent", pickers.ASK_SPEND, pickers.SPEND, 0)
_BONUS = CalculatorInput("bonus", "Gear bonus", pickers.ASK_BONUS, pickers.BONUS, 0)
_FANS = pickers.fans_up_to(500)


def _song(figures: Figures, box: BoxLoader) -> Iterator[CalculatorInput]:
    yield _DIE
    yield CalculatorInput("rating", "SONGWRITING", pickers.ASK_RATING.format(rating="SONGWRITING"), pickers.RATING)
    yield CalculatorInput("first", "First space", pickers.ASK_FIRST, Switch())
    yield from (_SPEND, _BONUS)


def _show(figures: Figures, box: BoxLoader) -> Iterator[CalculatorInput]:
    known = box()
    yield CalculatorInput("card", "Show", "Which Show?", SHOW_CARD, known=known.names("shows"), starts_over=True)
    yield _DIE
    tested = RATINGS.get(known.get("shows", figures["card"], "tests"))
    prompt = pickers.ASK_RATING.format(rating=tested or "ROCK or HOTNESS (whichever the card shows)")
    yield CalculatorInput("rating", tested or "Rating", prompt, pickers.RATING)
    yield CalculatorInput("flyers", "Flyers", pickers.ASK_FLYERS, pickers.FLYERS)
    yield CalculatorInput("headliner", "Headliner", pickers.ASK_HEADLINER, Switch())
    if prompt := pickers.setlist_prompt(known, figures["card"]):
        yield CalculatorInput("setlist", "Setlist Songs", prompt, pickers.SONGS)
    yield from (_SPEND, _BONUS)


def _work_show(figures: Figures, box: BoxLoader) -> Calculation:
    return calculators.show(box(), **{"setlist": 0, **figures})


def _ratings(figures: Figures, box: BoxLoader) -> Iterator[CalculatorInput]:
    for rocker in ROCKERS:
        for rating, label in RATINGS.items():
            name = rocker.capitalize()
            yield CalculatorInput(
                f"{rocker} {rating}", f"{name} {label}", f"{name}: {label} on the card?", ROCKER_RATINGS.item
            )


def _work_ratings(figures: Figures, box: BoxLoader) -> Calculation:
    return calculators.ratings([[figures[f"{rocker} {rating}"] for rating in RATINGS] for rocker in ROCKERS])


def _of_band(
    seat: int, key: str, label: str, prompt: str, kind: Number | Switch, default: int | None = None
) -> CalculatorInput:
    """Return the calculator's input for one value of the band at `seat`. `key` names a field of `Contender`."""
    name = f"Band {seat + 1}"
    return CalculatorInput(f"{seat} {key}", f"{name} {label}", f"{name} · {prompt}", kind, default)


def _win(figures: Figures, box: BoxLoader) -> Iterator[CalculatorInput]:
    """Yield the inputs of the win check calculator. Groupies are asked for only if they could change who wins."""
    yield CalculatorInput("bands", "Bands", "How many bands play?", Digit(2, 4))
    seats = range(figures["bands"])
    for seat in seats:
        yield _of_band(seat, "awesome", "Awesome", "Awesome?", DEAL_AWESOME)
        yield _of_band(seat, "fans", "Fans", "Fans?", _FANS)
        yield _of_band(seat, "album", "Album", "is the Album complete?", Switch())
        yield _of_band(seat, "kickass", "Kick Ass at III", "Kicked Ass at a level III Show?", Switch())
        for key, kind in (("awesome", DEAL_AWESOME), ("fans", _FANS)):
            prompt = f"{deal.TERMS[key]}, on the back of the Record Deal card?"
            yield _of_band(seat, f"needs_{key}", deal.TERMS[key], prompt, kind, FRONT_TERMS[key])
    spare = rulebook.groupies_in_play(len(seats))
    for seat in _groupie_holders(figures):
        prompt = "how many Groupies in hand? They could change the verdict."
        yield _of_band(seat, "groupies", "Groupies", prompt, Digit(0, spare))
        spare -= figures[f"{seat} groupies"]


def _groupie_holders(figures: Figures) -> Iterator[int]:
    """Yield the seats that need a Groupies input: those already answered, then each that could change who wins."""
    yield from (seat for seat in range(figures["bands"]) if f"{seat} groupies" in figures)
    while unknown := deal.seats_to_ask(_contenders(figures)):
        yield unknown[0]


def _contenders(figures: Figures) -> list[deal.Contender]:
    bands = []
    for seat in range(figures["bands"]):
        given = {key: figures[f"{seat} {key}"] for key in deal.Contender._fields if f"{seat} {key}" in figures}
        bands.append(deal.Contender(f"Band {seat + 1}", **given, groupies_given="groupies" in given))
    return bands


def _work_win(figures: Figures, box: BoxLoader) -> Calculation:
    bands, working = _contenders(figures), []
    for band in bands:
        name, met, total = band.name, len(band.met), len(deal.REQUIREMENTS)
        if band.lacks:
            working.append(f"{name} has {met} of {total}; lacks {', '.join(band.lacks)}")
        else:
            working.append(f"{name} has {met} of {total}")
    check = deal.win_check(bands)
    return Calculation(check.headline, check.view(), working + check.steps + check.warnings, list(surprises_in(bands)))


FORMS = (
    SumForm(
        "song",
        "Song",
        "score and quality",
        "The die + SONGWRITING, 1 for the first space, and 1 for every 2 Volume spent.",
        _song,
        lambda figures, _: calculators.song(**figures),
    ),
    SumForm(
        "show",
        "Show",
        "score and rewards",
        "The die + the card's rating + the band's Flyers there, and 1 for every 2 Volume spent.",
        _show,
        _work_show,
    ),
    SumForm(
        "ratings",
        "Band ratings",
        "from four Rockers",
        "The four Rockers' figures add up to pick spaces, and each white number has two of those.",
        _ratings,
        _work_ratings,
    ),
    SumForm(
        "win",
        "Who signs?",
        "one win check",
        f"Any {deal.TO_WIN} of the {len(deal.REQUIREMENTS)} requirements. Ties go by requirements, Awesome, then Fans.",
        _win,
        _work_win,
    ),
)
