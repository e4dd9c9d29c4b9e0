"""The win check at the end of a round: signing the Record Deal, and taking a signing back."""

from companion.core.text.english import counted, listed
from companion.hair.deal import TO_WIN, Contender, WinCheck, say_deciding_figures, say_unknown_groupies, win_check
from companion.hair.flyers import FLYER_REWARD
from companion.hair.reset import reset
from companion.hair.rulebook import ALBUM_SONGS, SONG_TYPES
from companion.hair.state import Band, Play, Strip


def check(state: Strip) -> WinCheck:
    """Return who would win with the bands' current values."""
    return win_check([band.contender for band in state.bands])._replace(is_final=state.phase == "over")


def _figures(state: Strip) -> tuple[Contender, ...]:
    """Return the values that decide who wins, without the flags for whether a player has entered them."""
    return tuple(band.contender._replace(groupies_given=True, not_given=()) for band in state.bands)


def album_could_decide(band: Band) -> bool:
    """Return whether a band's Album card is unknown, although a complete Album could make the band sign."""
    return not band.knows_album and len(band.songs) >= ALBUM_SONGS and _could_sign_with_album(band)


def _could_sign_with_album(band: Band) -> bool:
    return not (band.has_left or band.has_album) and len(band.contender.cashed(band.groupies).met) >= TO_WIN - 1


def _song_type_could_decide(band: Band) -> bool:
    untyped = sum(song.type is None for song in band.songs)
    return band.knows_album and 0 < sum(band.songs_lacking.values()) <= untyped and _could_sign_with_album(band)


def _with_gains_as_given(band: Contender) -> Contender:
    """Return `band` with any Awesome or Fans above 0 marked as entered, so that wins in older files stay valid."""
    return band._replace(not_given=tuple(key for key in band.not_given if not getattr(band, key)))


def _refuse_missing_figures(play: Play, result: WinCheck) -> None:
    """Refuse to end the round if an unknown Album, Song type or number could decide who wins.

    If nobody wins as things stand, an unknown number only gives a warning.
    """
    bands = play.state.bands
    for band in filter(album_could_decide, bands):
        gap = f"{band.name} has {counted(len(band.songs), 'Song')}, and their Album card has not been entered."
        play.breach("album", gap, "Enter the Album card first", "Write album anthem=N ballad=N scorcher=N.")
    for band in filter(_song_type_could_decide, bands if play.is_new or result.winners else ()):
        gap = f"{band.name} has a Song whose type is not known, and it could complete their Album."
        play.breach("album", gap, "Correct the band's Songs first", "Write set songs hit:anthem,… with all of them.")
    for gap in say_deciding_figures(result.bands if play.is_new else list(map(_with_gains_as_given, result.bands))):
        if result.winners:
            play.breach("deal", gap, "Enter that figure first", "Write NAME: set awesome N, or NAME: set fans N.")
        else:
            play.note(gap, "warn")


def end_round(play: Play) -> None:
    """Make the win check. Either a deal is signed and the game ends, or the next round begins."""
    state, result = play.state, check(play.state)
    _refuse_missing_figures(play, result)
    for warning in (*result.warnings, *say_unknown_groupies(result.bands)):
        play.note(warning, "warn")
    if not result.winners:
        play.headline(f"Round {state.round} ended, and nobody has won yet")
        reset(play)
        return
    for step in result.steps:
        play.note(step)
    if result.outcome == "win":
        play.headline(f"{result.winners[0]} signed the Record Deal")
    else:
        play.headline(f"{listed(result.winners)} tied for the Record Deal")
        play.note("Play again to settle it", "turn")
    state.phase, state.signed, play.receipt.ends_game = "over", _figures(state), True


def is_over_without_winner(state: Strip) -> bool:
    """Return whether the game ended with a winner, but later corrections have left no band that qualifies."""
    return bool(state.signed) and not check(state).winners


def take_back_signing(play: Play) -> None:
    """Reopen a finished game. Call this only for a new move, since it takes the signing out of the log."""
    play.state.phase, play.state.signed = "flyers", ()
    play.receipt.reopens_game = True
    play.note("The signing is taken back", "warn")


def review_signing(play: Play) -> None:
    """Reopen a finished game if a new move has changed the values that decided it, or left a Flyer reward owed."""
    state, is_reward_owed = play.state, any(owed.options == FLYER_REWARD for owed in play.state.owed)
    if state.phase != "over":
        state.signed = ()
    elif play.is_new and (state.signed != _figures(state) or is_reward_owed):
        take_back_signing(play)
        winners = check(state).winners
        if not winners:
            play.note("No deal now", "turn")
        elif len(winners) == 1:
            play.note(f"{winners[0]} would sign now", "turn")
        else:
            play.note(f"{listed(winners)} would tie now", "turn")


def needs(band: Band) -> list[str]:
    """Return a phrase for each requirement that the band has not met, such as "75 more Fans" or "2 Anthems"."""
    gaps = band.contender.missing
    gaps |= {key: gaps[key].replace(" ", " more ") for key in ("awesome", "fans") if key in gaps}
    if "album" in gaps and band.songs_lacking:
        gaps["album"] = listed(counted(count, SONG_TYPES[kind]) for kind, count in band.songs_lacking.items())
    return list(gaps.values())


def say_needs(band: Band) -> str:
    lacking = TO_WIN - len(band.contender.met)
    if lacking <= 0:
        return f"{band.name} has enough goals to win when this round ends"
    return f"To win, {band.name} still needs {lacking} of these: {' · '.join(needs(band))}"


def report_progress(play: Play) -> None:
    """Say on the receipt what the moving band still needs, if it has just met or lost one of its requirements."""
    band = play.state.bands[play.seat]
    if (count := len(band.contender.met)) != band.requirements_reported:
        band.requirements_reported = count
        play.note(say_needs(band), "tip")
