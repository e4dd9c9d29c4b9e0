"""The win check at the end of a round: signing the Record Deal, and taking a signing back."""

from companion.core.text.english import counted, listed
from companion.hair import sums
from companion.hair.deal import TO_WIN, Check, Contender, open_questions, win_check
from companion.hair.state import Band, Play, Strip


def check(state: Strip) -> Check:
    return win_check([band.contender for band in state.bands])


def _figures(state: Strip) -> tuple[Contender, ...]:
    """What the win check reads. Confirming a count of Groupies changes none of it."""
    return tuple(band.contender._replace(groupies_given=True) for band in state.bands)


def album_could_decide(band: Band) -> bool:
    """Whether the band's Album card is not known, though completing it could be what wins."""
    if band.has_left or band.album or band.album_done or len(band.songs) < sums.ALBUM_SONGS:
        return False
    return len(band.contender.met) >= TO_WIN - 1


def sign_if_won(play: Play) -> bool:
    """Makes the win check, and says its result in the headline. True if that ended the game."""
    state = play.state
    for band in filter(album_could_decide, state.bands):
        gap = f"{band.name} has {counted(len(band.songs), 'Song')}, and the win check does not know their Album."
        play.breach("album", gap, "Enter the Album card first", "Write album anthem=N ballad=N scorcher=N.")
    result = check(state)
    for warning in (*result.warnings, *open_questions(result.bands)):
        play.note(warning, "warn")
    if not result.winners:
        play.headline(f"Round {state.round} ended with no deal")
        return False
    did = "signed" if result.outcome == "win" else "tied for"
    play.headline(f"{listed(result.winners)} {did} the Record Deal")
    for step in result.steps:
        play.note(step)
    if result.outcome == "tie":
        play.note("Play again to settle it", "turn")
    state.phase, state.signed = "over", _figures(state)
    play.receipt.ends_game = True
    return True


def is_signed_by_nobody(state: Strip) -> bool:
    """Whether corrections that were stored after the signing leave no band with a deal."""
    return bool(state.signed) and not check(state).winners


def take_back_signing(play: Play) -> None:
    """Only for a new move. The signing's line leaves the game, so a replay comes to the same phase."""
    play.state.phase, play.state.signed = "flyers", ()
    play.receipt.reopens_game = True
    play.note("The signing is taken back", "warn")


def watch_signing(play: Play) -> None:
    """Takes a signing back when a new move changes the figures on which it was made."""
    state = play.state
    if state.phase != "over":
        state.signed = ()
    elif play.is_new and state.signed != _figures(state):
        take_back_signing(play)
        winners = check(state).winners
        if not winners:
            play.note("No deal now", "turn")
        elif len(winners) == 1:
            play.note(f"{winners[0]} would sign now", "turn")
        else:
            play.note(f"{listed(winners)} would tie now", "turn")
