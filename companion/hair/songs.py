"""Sundown Sound: writing a Song, in a whole game (`song`) and in check mode (`write`)."""

from companion.hair.check_mode import CheckLedger, stated_score
from companion.hair.dice import placing
from companion.hair.ledger import Ledger
from companion.hair.rounds import begin_turn
from companion.hair.rulebook import LOCATIONS, QUALITY_AWESOME, SEARCH_VOLUME, song_name
from companion.hair.scores import GradedScore, song_score
from companion.hair.state import Play


def _pay(ledger: Ledger) -> None:
    ledger.pay_for_score()
    if ledger.play.move["search"]:
        ledger.pay(SEARCH_VOLUME, "searching the pile")


def _grade(play: Play, score: GradedScore) -> str:
    """Write the Song score on the receipt, and return the Song's quality."""
    play.note(f"Song score {score.total} ({score.working})", id="score")
    play.receipt.score = score.total
    play.receipt.outcome = score.grade
    return play.receipt.outcome


def song(play: Play) -> None:
    """Write a Song in a whole game, taking the rating and the first-space bonus from the game's state."""
    begin_turn(play)
    with placing(play, "song") as placement:
        _pay(placement)
        die, song_type, title = placement.die, play.move["type"], play.move["title"]
        rating, bonus = placement.band.rating("songwriting"), placement.cards.bonus("songwriting")
        score = song_score(die, rating, placement.is_first, play.move["spend"], bonus)
        quality = _grade(play, score)
        if title:
            play.headline(f"{play.name} wrote a {song_name(quality, song_type)}, “{title}”, with a {die}")
        else:
            play.headline(f"{play.name} wrote a {song_name(quality, song_type)} with a {die}")
        placement.add_song(quality, song_type, QUALITY_AWESOME[quality], title=title)
        placement.suggest_upgrade(score)


def write(play: Play) -> None:
    """Write a Song in check mode, which books only its Awesome and the Volume spent."""
    ledger = CheckLedger(play)
    _pay(ledger)
    if play.move["first"]:
        warning = f"{play.name} has been to the first space at {LOCATIONS['song']} in round {play.state.round} already."
        ledger.visit("song", warning)
    ledger.learn_rating()
    score = stated_score(play.table, play.move)
    quality = _grade(play, score)
    ledger.advise(score)
    play.headline(f"{play.name} wrote a {song_name(quality)}")
    ledger.change("awesome", QUALITY_AWESOME[quality], "Song")
