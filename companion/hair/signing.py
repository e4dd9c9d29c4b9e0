"""The win check at the end of a round: signing the Record Deal, and taking a signing back."""

from companion.core.text.english import counted, listed
from companion.hair import rulebook
from companion.hair.deal import TO_WIN, Check, Contender, open_questions, say_deciding_figures, win_check
from companion.hair.flyers import FLYER_REWARD
from companion.hair.state import Band, Play, Strip


def check(state: Strip) -> Check:
    return win_check([band.contender for band in state.bands])


def _figures(state: Strip) -> tuple[Contender, ...]:
    """What the win check reads. Confirming a figure as it stands changes none of it."""
    return tuple(band.contender._replace(groupies_given=True, not_given=()) for band in state.bands)


def album_could_decide(band: Band) -> bool:
    """Whether the band's Album card is not known, though completing it could be what wins."""
    return not band.knows_album and len(band.songs) >= rulebook.ALBUM_SONGS and _could_sign_with_album(band)


def _could_sign_with_album(band: Band) -> bool:
    return not (band.has_left or band.has_album) and len(band.contender.cashed(band.groupies).met) >= TO_WIN - 1


def _song_type_could_decide(band: Band) -> bool:
    untyped = sum(song.type is None for song in band.songs)
    return band.knows_album and 0 < sum(band.songs_lacking.values()) <= untyped and _could_sign_with_album(band)


def _with_gains_as_given(band: Contender) -> Contender:
    """A stored signing may rest on a figure that has only been gained to."""
    return band._replace(not_given=tuple(key for key in band.not_given if not getattr(band, key)))


def _refuse_missing_figures(play: Play, result: Check) -> None:
    """Refuses a check that a missing figure could decide. A round that ends with no deal only names a missing number."""
    bands = play.state.bands
    for band in filter(album_could_decide, bands):
        gap = f"{band.name} has {counted(len(band.songs), 'Song')}, and the win check does not know their Album."
        play.breach("album", gap, "Enter the Album card first", "Write album anthem=N ballad=N scorcher=N.")
    for band in filter(_song_type_could_decide, bands if play.is_new or result.winners else ()):
        gap = f"{band.name} has a Song whose type is not known, and it could complete their Album."
        play.breach("album", gap, "Correct the band's Songs first", "Write set songs hit:anthem,… with all of them.")
    for gap in say_deciding_figures(result.bands if play.is_new else list(map(_with_gains_as_given, result.bands))):
        if result.winners:
            play.breach("deal", gap, "Enter that figure first", "Write NAME: set awesome N, or NAME: set fans N.")
        else:
            play.note(gap, "warn")


def sign_if_won(play: Play) -> bool:
    """Makes the win check, and says its result in the headline. True if that ended the game."""
    state = play.state
    result = check(state)
    _refuse_missing_figures(play, result)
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


def _is_reward_owed(state: Strip) -> bool:
    return any(owed.options == FLYER_REWARD for owed in state.owed)


def watch_signing(play: Play) -> None:
    """Takes a signing back when a new move changes the figures on which it was made."""
    state = play.state
    if state.phase != "over":
        state.signed = ()
    elif play.is_new and (state.signed != _figures(state) or _is_reward_owed(state)):
        take_back_signing(play)
        winners = check(state).winners
        if not winners:
            play.note("No deal now", "turn")
        elif len(winners) == 1:
            play.note(f"{winners[0]} would sign now", "turn")
        else:
            play.note(f"{listed(winners)} would tie now", "turn")
