"""Create Your Band, and Replacements: Rockers joining and leaving, with their ratings and Assets."""

from companion.core.benefits import Bundle, Gain
from companion.core.box import Box
from companion.core.errors import Unreadable
from companion.core.text.english import listed, printed_name
from companion.hair.box import need_card
from companion.hair.gains import book_outcome
from companion.hair.ledger import Ledger
from companion.hair.rulebook import RATINGS, ROCKERS, ROLES, SECOND_DRAW_VOLUME, band_picks
from companion.hair.state import Band, Play, ambiguity, without, without_one
from companion.hair.talents import discard_talents_of
from companion.hair.values import ASSETS, Rocker


def _look_up_rocker(box: Box, given: Rocker) -> Rocker:
    """Return `given` with its ratings and Asset, from the box if it is named. Raise `Missing` for an unknown name."""
    if not given.name:
        return given
    ratings = box.need("rockers", need_card(box, "rockers", given.name), "ratings")
    asset = box.get("rockers", given.name, "asset")
    return Rocker(ratings, given.assets or ((asset,) if asset else ()))


def form_band(play: Play) -> None:
    """Set the three Rating markers from the four Rockers or from their totals, and give the Assets."""
    move, ledger = play.move, Ledger(play)
    band = ledger.band
    rockers = {instrument: _look_up_rocker(play.box, move[instrument]) for instrument in ROCKERS if move[instrument]}
    totals = {rating: move[rating] for rating in RATINGS if move[rating] is not None}
    if (len(rockers), len(totals)) not in ((len(ROCKERS), 0), (0, len(RATINGS))):
        notation = "Write band 6 4 4, or band singer=1/1/1 guitar=… bass=… drums=…."
        raise Unreadable("Give the three totals, or all four Rockers.", notation=notation)
    named = [printed_name(move[each].name) for each in rockers if move[each].name]
    names = listed([*named, f"{len(rockers) - len(named)} more"] if 0 < len(named) < len(rockers) else named)
    play.headline(f"{band.name} formed a band with {names}" if names else f"{band.name} formed a band")
    if band.formed:
        play.breach("auditions", f"{band.name} has a band already.", "Replace a Rocker instead", "The move is replace.")
    band.formed, band.rockers, band.rocker_names, band.talents_due = True, rockers, {}, ()
    for rating, count in (totals or band_picks([rocker.ratings for rocker in rockers.values()])).items():
        ledger.change(rating, count - band.picks[rating])
    for instrument in rockers:
        _join(ledger, instrument, move[instrument])
    for instrument in ROCKERS:
        _give_talent(play, instrument, has_plus=instrument in move["plus"])
    for asset in move["assets"]:
        if len(asset) == 1:
            book_outcome(ledger, asset[0], "comes with a Rocker")
        else:
            ledger.receive([asset], "comes with a Rocker")
    gains = (gain for asset in move["assets"] if len(asset) == 1 for gain in asset[0])
    band.unassigned_assets = tuple(_without_gear_name(gain) for gain in gains if gain.kind in ASSETS.types)
    band.may_have_unassigned_asset = tuple(each for each in ROCKERS if not (each in rockers and rockers[each].assets))


def _join(ledger: Ledger, instrument: str, given: Rocker) -> None:
    """Add a Rocker to the band: give their Asset, and note their name."""
    band, play = ledger.band, ledger.play
    rocker = band.rockers[instrument] = _look_up_rocker(play.box, given)
    who = printed_name(given.name) or f"the {ROLES[instrument]}"
    if any(gain.kind == "gear" and not gain.details for gain in rocker.assets):
        play.receipt.format = 2
    book_outcome(ledger, rocker.assets, f"comes with {who}")
    if not given.name:
        return
    name = band.rocker_names[instrument] = printed_name(given.name)
    if (plays := play.box.get("rockers", given.name, "plays")) not in (None, instrument):
        gap = f"{name} is a {ROLES[plays]}, not a {ROLES[instrument]}."
        play.breach("auditions", gap, "Pick one Rocker for each instrument")


def _give_talent(play: Play, instrument: str, *, has_plus: bool) -> None:
    """Note that a Talent is due to a Rocker who has just joined, if the move or the box says that they have a +."""
    band = play.state.bands[play.seat]
    name = band.rocker_names.get(instrument)
    if has_plus or (name and play.box.get("rockers", name, "talent")):
        band.talents_due += (instrument,)
        play.note(f"{band.name} has to draw a Talent for {band.rocker_called(instrument)}", "owed")


def replace(play: Play) -> None:
    """Replace a Rocker, with their Talent and Asset. Ratings move by the cards' difference, so raises are kept."""
    move, ledger = play.move, Ledger(play)
    band, instrument, given = ledger.band, move["rocker"], move["ratings"]
    new, old = _look_up_rocker(play.box, given), move["was"] or band.rockers.get(instrument)
    if old is None:
        message = f"The app knows only the totals of {band.name}'s band, so it needs the leaving Rocker's ratings too."
        raise Unreadable(message, notation="Add them as in was=1/0/3.")
    talents = band.talents
    discard_talents_of(play, instrument)
    assets = _leaving_assets(play, band, instrument, old)
    leaving, joining = band.rocker_names.pop(instrument, f"the {ROLES[instrument]}"), printed_name(given.name)
    play.headline(f"{band.name} replaced {leaving} with {joining}" if joining else f"{band.name} replaced {leaving}")
    unnamed = " with any Talent under that card" if band.talents == talents else ""
    play.chore(f"Discard {leaving}{unnamed}, and put the new Rocker in that slot")
    if move["second"]:
        play.chore("Discard the Rocker that you drew and did not keep")
        ledger.pay(SECOND_DRAW_VOLUME, "a second draw")
    for rating, before, after in zip(RATINGS, old.ratings, new.ratings, strict=True):
        ledger.change(rating, after - before)
    for asset in assets:
        ledger.lose(asset, f"leaves with {leaving}")
    band.talents_due = without(band.talents_due, instrument)
    if not ledger.settle(instrument):
        ledger.settle("rocker")
    _join(ledger, instrument, given)
    _give_talent(play, instrument, has_plus=move["plus"])


def _without_gear_name(asset: Gain) -> Gain:
    """Return `asset` without the name of any Gear, since a Rocker's card prints only "Gear"."""
    return Gain("gear") if asset.kind == "gear" else asset


def _leaving_assets(play: Play, band: Band, instrument: str, old: Rocker) -> Bundle:
    """Return the Assets lost with a leaving Rocker. Raise `Ambiguous` if a new move leaves unclear which they are."""
    assets = tuple(map(_without_gear_name, old.assets or band.rockers.get(instrument, old).assets))
    if instrument not in band.may_have_unassigned_asset:
        return assets
    if play.is_new and band.unassigned_assets and not (assets or play.move["was"]):
        cards = {ASSETS.say(each): old._replace(assets=(each,)) for each in band.unassigned_assets} | {"Nothing": old}
        question = f"What is at the top right of {play.name}'s old {ROLES[instrument]}? It leaves too."
        raise ambiguity(play.move, "was", question, list(cards.items()))
    for asset in assets:
        band.unassigned_assets = without_one(band.unassigned_assets, asset)
    band.may_have_unassigned_asset = without(band.may_have_unassigned_asset, instrument)
    return assets
