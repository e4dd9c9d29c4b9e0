"""Hair Band's one-off sums."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from companion.cli.shared import INVENTED, AsJson, BoxPath, columns, emit, group, one_file, warn
from companion.cli.sums import emit_sum
from companion.core.errors import Refused, Unreadable
from companion.core.limits import NUMBER
from companion.hair import bounds, sums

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
    from companion.hair.contenders import read_contenders
    from companion.hair.deal import REQUIREMENTS, open_questions, win_check

    if len(bands) == 1 and (
        bands[0].lower().endswith(".toml") or ("=" not in bands[0] and os.path.isfile(bands[0]))  # noqa: PTH113 - Path's own may raise
    ):
        from companion.cli.games import opened
        from companion.store import files

        files.read(path := one_file(Path(bands[0])), "game", game="hair")
        saved = opened(path)
        check = win_check([band.contender for band in saved.game.table.state.bands])
        for warning in saved.warnings:
            warn(f"Check: {warning}")
        surprises = []
    else:
        check = win_check(read_contenders(bands))
        surprises = list(bounds.surprises_in(check.bands))
    rows = [
        [
            band.name,
            f"{len(band.met)} of {len(REQUIREMENTS)}",
            ", ".join(REQUIREMENTS[name] for name in band.met) or "-",
            ", ".join(band.missing.values()) or "-",
        ]
        for band in check.bands
    ]
    table = columns([["", "met", "has", "lacks"], *rows], left=4)
    notes = [*check.steps, *check.warnings, *open_questions(check.bands)]
    notes += [f"Check: {each}" for each in surprises]
    emit(as_json, {**check.view(), "surprises": surprises}, [*table, "", *notes, check.headline])


def _even(spend: int) -> int:
    if spend % sums.VOLUME_PER_POINT:
        raise Refused(f"Volume is spent in twos, and --spend {spend} is odd. Spend {spend - 1} or {spend + 1}.")
    return spend


def _to_next(score: int, chart: dict[str, int], labels: dict[str, str]) -> tuple[dict[str, Any], list[str]]:
    better = sums.next_grades(score, chart)
    first = next(iter(better), None)
    data = {"next": first, "volume_to_next": better.get(first or "")}
    return data, [f"{volume} more Volume: {labels[name]}" for name, volume in better.items()]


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
    parts = sums.song_parts(die, rating, first, _even(spend), bonus)
    score = sum(parts.values())
    quality = sums.grade(score, sums.QUALITY_SCORES)
    awesome = sums.QUALITY_AWESOME[quality]
    better, advice = _to_next(score, sums.QUALITY_SCORES, sums.QUALITIES)
    working = [f"Score {score} = {sums.working(parts)}", f"{sums.QUALITIES[quality]}: {awesome} Awesome", *advice]
    data = {"score": score, "quality": quality, "awesome": awesome, **better, "working": working}
    emit_sum(as_json, data, working, [*bounds.SPEND.surprises(spend), *bounds.BONUS.surprises(bonus)])


@commands.command(epilog="\b\nExample: companion hair show spacewood --die 6 --rating 4 --flyers 2 --spend 4")
def show(
    card: Annotated[str, typer.Argument(help="spacewood, bourbon-bar, or a Show in your box.", show_default=False)],
    die: Die,
    rating: Rating,
    flyers: Annotated[int, typer.Option(min=0, max=sums.FLYER_SPACES, help="The band's top Flyers there.")] = 0,
    spend: Spend = 0,
    bonus: Bonus = 0,
    headliner: Annotated[bool, typer.Option("--headliner", help="The die is on the first space.")] = False,
    setlist: Annotated[int, typer.Option(min=0, max=72, help="Songs that match the setlist.")] = 0,
    box: BoxPath = None,
    as_json: AsJson = False,
) -> None:
    """A Performance's score and rewards. Where a reward is a choice, the totals leave it out."""
    from companion.hair import cards
    from companion.hair.box import REWARD
    from companion.store import boxes
    from companion.store.home import Home

    known = boxes.chosen_box(Home.default(), "hair", box)
    parts = sums.show_parts(die, rating, flyers, _even(spend), bonus)
    card = cards.need_card(known, "shows", card)
    score, chart = sum(parts.values()), cards.chart(known, card)
    result = sums.grade(score, chart)
    rewards = cards.rewards(known, card, result, setlist) | ({"headliner": cards.HEADLINER} if headliner else {})
    totals = {
        kind: sum(gain.amount for each in rewards.values() if len(each) == 1 for gain in each[0] if gain.kind == kind)
        for kind in ("awesome", "fans")
    }
    choices = [REWARD.write(each) for each in rewards.values() if len(each) > 1]
    better, advice = _to_next(score, chart, sums.RESULTS)
    working = [
        f"Score {score} = {sums.working(parts)}: {sums.RESULTS[result].upper()}",
        *(f"  {source}: {REWARD.say(each)}" for source, each in rewards.items()),
        f"In all: {totals['awesome']} Awesome, {totals['fans']} Fans" + ", and the choice" * bool(choices),
        *advice,
        *["A placed 6 draws a Drama card."] * (die == 6),
        *[INVENTED] * known.invented,
    ]
    data = {"score": score, "result": result, **totals, "choices": choices, **better, "working": working}
    surprises = [*bounds.SPEND.surprises(spend), *bounds.BONUS.surprises(bonus), *bounds.SETLIST.surprises(setlist)]
    emit_sum(as_json, data, working, surprises)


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

    if len(rockers) != len(sums.ROCKERS):
        raise Unreadable(f"A band has {len(sums.ROCKERS)} Rockers, not {len(rockers)}.")
    cards = []
    for rocker in rockers:
        with place(f"The Rocker {cited(rocker)} (ROCK/HOTNESS/SONGWRITING)"):
            cards.append(ListOf(Number(0, 3), joint="/", labels=list(sums.RATINGS)).parse(rocker))
    picks = sums.band_picks(cards)
    awesome = sum(count >= sums.WHITE_LINE for count in picks.values())
    working = [
        f"{label} {sums.rating(picks[name])}: {' + '.join(str(card[at]) for card in cards)} = {picks[name]} pick spaces"
        for at, (name, label) in enumerate(sums.RATINGS.items())
    ] + [f"Past the white line: {awesome} Awesome"] * bool(awesome)
    rated = {name: sums.rating(count) for name, count in picks.items()}
    emit(as_json, {"picks": picks, "ratings": rated, "awesome": awesome, "working": working}, working)
