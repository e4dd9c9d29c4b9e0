"""What Hair Band's one-off sums ask."""

from collections.abc import Iterator

from companion.core.result import Calculation
from companion.core.values import Digit, Number, Switch
from companion.forms.sum_forms import BoxNow, Figures, Given, SumForm
from companion.hair import calculators, deal, rulebook
from companion.hair.forms import figures as usual
from companion.hair.values import DIE, RATINGS, SHOW_CARD

_DIE = Given("die", "Die", usual.ASK_DIE, DIE)
_SPEND = Given("spend", "Volume spent", usual.ASK_SPEND, usual.SPEND, 0)
_BONUS = Given("bonus", "Gear bonus", usual.ASK_BONUS, usual.BONUS, 0)
_AWESOME = Number(usual=range(20, 41))
_FANS = usual.fans(range(0, 501, rulebook.FAN_STEP))
_BANDS = Digit(2, 4)
_FOR_VOLUME = f"1 for every {rulebook.VOLUME_PER_POINT} Volume spent"


def _song(figures: Figures, box: BoxNow) -> Iterator[Given]:
    yield _DIE
    yield Given("rating", "SONGWRITING", usual.ask_rating("SONGWRITING"), usual.RATING)
    yield Given("first", "First space", usual.ASK_FIRST, Switch())
    yield from (_SPEND, _BONUS)


def _show(figures: Figures, box: BoxNow) -> Iterator[Given]:
    known = box()
    yield Given("card", "Show", "Which Show?", SHOW_CARD, known=known.names("shows"), starts_over=True)
    yield _DIE
    tested = rulebook.RATINGS.get(known.get("shows", figures["card"], "tests"))
    prompt = usual.ask_rating(tested or "ROCK or HOTNESS (whichever the card shows)")
    yield Given("rating", tested or "Rating", prompt, usual.RATING)
    yield Given("flyers", "Flyers", usual.ASK_FLYERS, usual.FLYERS)
    yield Given("headliner", "Headliner", usual.ASK_HEADLINER, Switch())
    if prompt := usual.ask_setlist(known, figures["card"]):
        yield Given("setlist", "Setlist Songs", prompt, usual.SONGS)
    yield from (_SPEND, _BONUS)


def _work_show(figures: Figures, box: BoxNow) -> Calculation:
    return calculators.show(box(), **{"setlist": 0, **figures})


def _ratings(figures: Figures, box: BoxNow) -> Iterator[Given]:
    for rocker in rulebook.ROCKERS:
        for rating, label in rulebook.RATINGS.items():
            name = rocker.capitalize()
            yield Given(f"{rocker} {rating}", f"{name} {label}", f"{name}: {label} on the card?", RATINGS.item)


def _work_ratings(figures: Figures, box: BoxNow) -> Calculation:
    return calculators.ratings(
        [[figures[f"{rocker} {rating}"] for rating in rulebook.RATINGS] for rocker in rulebook.ROCKERS]
    )


def _band_name(seat: int) -> str:
    return f"Band {seat + 1}"


def _of_band(seat: int, key: str, label: str, prompt: str, kind: Number | Switch, default: int | None = None) -> Given:
    name = _band_name(seat)
    return Given(f"{seat} {key}", f"{name} {label}", f"{name} · {prompt}", kind, default)


def _win(figures: Figures, box: BoxNow) -> Iterator[Given]:
    """Groupies are asked for only where they could change the verdict."""
    yield Given("bands", "Bands", "How many bands play?", _BANDS)
    seats = range(figures["bands"])
    for seat in seats:
        yield _of_band(seat, "awesome", "Awesome", "Awesome?", _AWESOME)
        yield _of_band(seat, "fans", "Fans", "Fans?", _FANS)
        yield _of_band(seat, "album", "Album", "is the Album complete?", Switch())
        yield _of_band(seat, "kickass", "Kick Ass at III", "Kicked Ass at a level III Show?", Switch())
        for key, kind, front in (("awesome", _AWESOME, deal.FRONT_AWESOME), ("fans", _FANS, deal.FRONT_FANS)):
            prompt = f"{deal.TERMS[key]}, on the back of the Record Deal card?"
            yield _of_band(seat, f"needs {key}", deal.TERMS[key], prompt, kind, front)
    spare = rulebook.groupies_in_play(len(seats))
    for seat in _groupie_holders(figures):
        yield _groupies(seat, spare)
        spare -= figures[f"{seat} groupies"]


def _groupie_holders(figures: Figures) -> Iterator[int]:
    """Yields the seats whose Groupies have been given, and then each that has to be asked."""
    yield from (seat for seat in range(figures["bands"]) if f"{seat} groupies" in figures)
    while unknown := deal.seats_to_ask(_contenders(figures)):
        yield unknown[0]


def _groupies(seat: int, spare: int) -> Given:
    prompt = "how many Groupies in hand? They could change the verdict."
    return _of_band(seat, "groupies", "Groupies", prompt, Digit(0, spare))


def _contenders(figures: Figures) -> list[deal.Contender]:
    return [
        deal.Contender(
            _band_name(seat),
            awesome=figures[f"{seat} awesome"],
            fans=figures[f"{seat} fans"],
            album=figures[f"{seat} album"],
            kickass=figures[f"{seat} kickass"],
            groupies=figures.get(f"{seat} groupies", 0),
            needs_awesome=figures[f"{seat} needs awesome"],
            needs_fans=figures[f"{seat} needs fans"],
            groupies_given=f"{seat} groupies" in figures,
        )
        for seat in range(figures["bands"])
    ]


FORMS = (
    SumForm(
        "song",
        "Song",
        "score and quality",
        f"The die + SONGWRITING, {rulebook.FIRST_SPACE_BONUS} for the first space, and {_FOR_VOLUME}.",
        _song,
        lambda figures, _: calculators.song(**figures),
    ),
    SumForm(
        "show",
        "Show",
        "score and rewards",
        f"The die + the card's rating + the band's Flyers there, and {_FOR_VOLUME}.",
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
        lambda figures, _: calculators.win(_contenders(figures)),
    ),
)
