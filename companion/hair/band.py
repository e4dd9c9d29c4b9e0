"""The moves that change only one band: `name`, `album`, `deal`, `hire`, `raise`, `cash` and `drop`."""

from companion.core.text.english import counted, listed, printed_name
from companion.core.text.matching import find
from companion.hair.box import need_card
from companion.hair.deal import TERMS
from companion.hair.effects import effects_of, is_fully_described
from companion.hair.ledger import Ledger, check_fan_step
from companion.hair.rulebook import ALBUM_SONGS, MAX_VOLUME, RATINGS, SECOND_DRAW_VOLUME, SONG_TYPES
from companion.hair.state import Play
from companion.hair.talents import remove_talent


def name_band(play: Play) -> None:
    band = play.state.bands[play.seat]
    band.title, band.wants_song_titles = play.move["band"], play.move["titles"]
    play.headline(f"{play.name} named the band {band.title}")


def album(play: Play) -> None:
    band, name = play.state.bands[play.seat], play.move["name"] or ""
    counts = {kind: play.move[kind] or 0 for kind in SONG_TYPES}
    if name and not any(counts.values()):
        counts = {kind: play.box.need("albums", name, kind) for kind in SONG_TYPES}
        play.infer(**counts)
    songs, total = listed(counted(n, SONG_TYPES[kind]) for kind, n in counts.items() if n), sum(counts.values())
    play.headline(f"{play.name} planned an Album of {songs or 'no Songs'}")
    if total != ALBUM_SONGS:
        play.breach("album", f"An Album has {ALBUM_SONGS} Songs, not {total}.", "Count the card's Song types again")
    band.album_card, band.is_album_partial, band.album_denied_with = name, False, None
    band.album, band.title = counts if total else {}, band.title or printed_name(name)


def deal(play: Play) -> None:
    ledger, back = Ledger(play), play.move["name"]
    terms = ledger.band.deal
    for term, figure in TERMS.items():
        if back and play.move[term] is None:
            play.infer(**{term: play.box.need("deals", need_card(play.box, "deals", back), term)})
        if play.move[term] is not None:
            ledger.record(figure, terms[term], play.move[term])
            terms[term] = play.move[term]
    play.headline(f"{play.name} took a Record Deal card for {terms['awesome']} Awesome and {terms['fans']} Fans")
    check_fan_step(play, terms["fans"], "Read the card again")


def hire(play: Play) -> None:
    move, ledger = play.move, Ledger(play)
    band, new = ledger.band, printed_name(move["name"])
    if band.manager:
        play.headline(f"{play.name} hired {new} in place of {printed_name(band.manager)}")
        play.chore(f"Discard {printed_name(band.manager)}, and any Manager that you drew and did not keep")
    else:
        play.headline(f"{play.name} hired {new} as Manager")
    if is_fully_described(play.box, "managers", move["name"]):
        play.note(f"What {new} does: {listed(effects_of(play.box, 'managers', move['name']), 'or')}")
    if move["second"]:
        ledger.pay(SECOND_DRAW_VOLUME, "a second draw")
    band.manager, band.manager_note, band.manager_used = move["name"], move["note"] or "", False
    ledger.settle("manager")


def raise_ratings(play: Play) -> None:
    """Spend 11 Volume to move the Rating markers four pick spaces in all."""
    ledger = Ledger(play)
    band, shares = ledger.band, {rating: play.move[rating] for rating in RATINGS}
    room, due, total = band.free_picks, band.raise_spaces, sum(shares.values())
    raised = [label for rating, label in RATINGS.items() if shares[rating] and room[rating]]
    play.headline(f"{play.name} raised {listed(raised) or 'no rating'}")
    if total != due:
        play.breach("raise", f"The markers move {due} small spaces in all, not {total}.", f"Move them {due}")
    for rating, share in shares.items():
        if share > room[rating]:
            gap = f"{RATINGS[rating]} has room for {room[rating]} more, not {share}."
            play.breach("raise", gap, "Raise another rating")
    if band.volume < MAX_VOLUME:
        play.breach(
            "raise",
            f"{play.name} has {band.volume} Volume, and raising the ratings costs {MAX_VOLUME}.",
            "Practice first",
        )
    ledger.change("volume", -MAX_VOLUME, "raising ratings")
    for rating, share in shares.items():
        ledger.change(rating, share)


def cash(play: Play) -> None:
    ledger, gap = Ledger(play), f"{play.name} has no Groupie."
    play.headline(f"{play.name} traded a Groupie for 1 Awesome")
    if not ledger.band.groupies and ledger.band.groupies_given:
        play.breach("groupie", gap, "Party at Lucky 7 for one")
    elif not ledger.band.groupies:
        play.breach("groupie", gap, "Give the count of Groupies first", "Write set groupies 1.")
    elif play.state.phase == "flyers":
        ledger.check_groupies()
    ledger.change("groupie", -1)
    ledger.change("awesome", 1, "for a Groupie")


def drop(play: Play) -> None:
    """Return the Gear token that the move names to the bag or, if the name is a Talent's, discard that Talent."""
    ledger, name = Ledger(play), play.move["gear"]
    if gear := find(name, dict.fromkeys(ledger.band.gear)):
        play.headline(f"{play.name} returned {printed_name(gear)} to the bag")
        ledger.lose_gear(name)
    elif talent := remove_talent(ledger.band, name):
        play.headline(f"{play.name} discarded the Talent {talent}")
        ledger.settle("talent")
    else:
        play.headline(f"{play.name} had no {printed_name(name)} to return")
        carried = listed(map(printed_name, ledger.band.gear), "or")
        play.breach("gear", f"{play.name} has no {printed_name(name)}.", f"Return {carried}" if carried else "Go on")
