"""The band itself: auditions, the Album and the deal, Talents, the Manager, ratings and replacements."""

from collections.abc import Sequence

from companion.core.benefits import Gain
from companion.core.errors import Unreadable
from companion.core.table import check_room
from companion.core.text.english import counted, listed, printed_name
from companion.core.text.matching import find
from companion.hair import sums
from companion.hair.books import Books
from companion.hair.deal import TERMS
from companion.hair.state import Play, Rocker, Talent

_ROCKER_NAMES = {"singer": "singer", "guitar": "guitar player", "bass": "bass player", "drums": "drummer"}


def form(play: Play) -> None:
    """Sets the three markers from the four Rockers or from their totals, and gives the Assets."""
    move, books = play.move, Books(play)
    band = books.band
    rockers = {name: move[name] for name in sums.ROCKERS if move[name]}
    totals = {name: move[name] for name in sums.RATINGS if move[name] is not None}
    is_by_rocker = len(rockers) == len(sums.ROCKERS) and not totals
    is_in_totals = len(totals) == len(sums.RATINGS) and not rockers
    if not is_by_rocker and not is_in_totals:
        raise Unreadable(
            "Give the three totals, or all four Rockers.",
            notation="Write band 6 4 4, or band singer=1/1/1 guitar=… bass=… drums=….",
        )
    play.headline(f"{band.name} formed a band")
    if band.formed:
        play.breach("auditions", f"{band.name} has a band already.", "Replace a Rocker instead", "The move is replace.")
    band.formed, band.rockers = True, rockers
    picks = totals if is_in_totals else sums.band_picks([rocker.ratings for rocker in rockers.values()])
    for rating, count in picks.items():
        books.change(rating, count - band.picks[rating])
    for rocker in rockers.values():
        books.bundle(rocker.assets, "Asset")
    books.benefits(move["assets"], "Asset")


def album(play: Play) -> None:
    move = play.move
    counts = tuple(move[kind] or 0 for kind in sums.SONG_TYPES)
    if move["name"] and not any(counts):
        counts = tuple(play.box.need("albums", move["name"], kind) for kind in sums.SONG_TYPES)
        play.infer(**dict(zip(sums.SONG_TYPES, counts, strict=True)))
    play.headline(f"{play.name} planned an Album of {say_album(counts)}")
    if sum(counts) != sums.ALBUM_SONGS:
        gap = f"An Album has {sums.ALBUM_SONGS} Songs, not {sum(counts)}."
        play.breach("album", gap, "Count the card's Song types again")
    play.state.bands[play.seat].album = counts if any(counts) else ()


def say_album(counts: Sequence[int]) -> str:
    types = zip(sums.SONG_TYPES.values(), counts, strict=False)
    return listed(counted(count, label) for label, count in types if count) or "no Songs"


def deal(play: Play) -> None:
    books = Books(play)
    terms = books.band.deal
    for term, figure in TERMS.items():
        if play.move[term] is not None:
            books.record(figure, terms[term], play.move[term])
            terms[term] = play.move[term]
    play.headline(f"{play.name} took a Record Deal card for {terms['awesome']} Awesome and {terms['fans']} Fans")
    if terms["fans"] % sums.FAN_STEP:
        gap = f"Fans move in {sums.FAN_STEP}s, and {terms['fans']} is not such a number."
        play.breach("fans", gap, "Read the card again")


def talent(play: Play) -> None:
    move, band = play.move, play.state.bands[play.seat]
    play.headline(f"{play.name} gained the Talent {printed_name(move['name'])}")
    check_room(band.talents, "Talents for one band")
    band.talents += (Talent(move["name"], move["at"], move["rocker"], move["once"], move["note"]),)


def hire(play: Play) -> None:
    move, books = play.move, Books(play)
    band = books.band
    role = f"in place of {printed_name(band.manager)}" if band.manager else "as Manager"
    play.headline(f"{play.name} hired {printed_name(move['name'])} {role}")
    if move["second"]:
        books.pay(sums.SECOND_DRAW_VOLUME, "a second draw")
    band.manager, band.manager_note, band.manager_used = move["name"], move["note"] or "", False


def manager(play: Play) -> None:
    books = Books(play)
    play.headline(f"{play.name} used {printed_name(books.band.manager) or 'the Manager'}'s ability")
    if books.band.manager_used:
        play.breach("manager", f"{play.name} has used the Manager this round.", "Wait for the next round")
    books.band.manager_used = True
    books.pay(play.move["fee"], "the Manager's fee")


def raise_ratings(play: Play) -> None:
    """Spends 11 Volume on four pick spaces, or on all that are left where there are fewer."""
    books = Books(play)
    shares = {rating: play.move[rating] for rating in sums.RATINGS}
    room = {rating: sums.PICK_SPACES - picks for rating, picks in books.band.picks.items()}
    raised = [label for rating, label in sums.RATINGS.items() if shares[rating] and room[rating]]
    play.headline(f"{play.name} raised {listed(raised) or 'no rating'}")
    due = min(sums.RAISE_SPACES, sum(room.values()))
    if sum(shares.values()) != due:
        play.breach("raise", f"A raise shares out {due} pick spaces, not {sum(shares.values())}.", f"Share out {due}")
    for rating, share in shares.items():
        if share > room[rating]:
            gap = f"{sums.RATINGS[rating]} has room for {room[rating]} more, not {share}."
            play.breach("raise", gap, "Raise another rating")
    if books.band.volume < sums.MAX_VOLUME:
        gap = f"{play.name} has {books.band.volume} Volume, and a raise costs {sums.MAX_VOLUME}."
        play.breach("raise", gap, "Practice first")
    books.change("volume", -sums.MAX_VOLUME)
    for rating, share in shares.items():
        books.change(rating, share)


def cash(play: Play) -> None:
    books = Books(play)
    play.headline(f"{play.name} cashed a Groupie")
    if not books.band.groupies:
        gap = f"{play.name} has no Groupie."
        if books.band.groupies_given:
            play.breach("groupie", gap, "Party at Lucky 7 for one")
        else:
            play.breach("groupie", gap, "Give the count of Groupies first", "Write set groupies 1.")
    books.change("groupie", -1)
    books.change("awesome", 1)


def _remove_talent(play: Play, name: str) -> str | None:
    """Takes the Talent from the band, and returns its printed name. None if the band has no such Talent."""
    band = play.state.bands[play.seat]
    names = [talent.name for talent in band.talents]
    found = find(name, dict.fromkeys(names))
    if found is None:
        return None
    at = names.index(found)
    band.talents = band.talents[:at] + band.talents[at + 1 :]
    return printed_name(found)


def discard_talent(play: Play, name: str) -> bool:
    """Whether the band had the Talent."""
    removed = _remove_talent(play, name)
    if removed:
        play.chore(f"Discard the Talent {removed}")
    return removed is not None


def drop(play: Play) -> None:
    books, name = Books(play), play.move["gear"]
    if gear := find(name, dict.fromkeys(books.band.gear)):
        play.headline(f"{play.name} returned {printed_name(gear)} to the bag")
        books.lose_gear(name)
    elif talent := _remove_talent(play, name):
        play.headline(f"{play.name} discarded the Talent {talent}")
    else:
        play.headline(f"{play.name} had no {printed_name(name)} to return")
        carried = listed(map(printed_name, books.band.gear), "or")
        play.breach("gear", f"{play.name} has no {printed_name(name)}.", f"Return {carried}" if carried else "Go on")


def replace(play: Play) -> None:
    """The markers move by the difference, so permanent raises stay. The old Rocker's Talent and Asset go."""
    move, books = play.move, Books(play)
    band, instrument, new = books.band, move["rocker"], move["ratings"]
    old: Rocker | None = move["was"] or band.rockers.get(instrument)
    if old is None:
        raise Unreadable(
            f"{band.name}'s band was entered in totals, so the leaving Rocker's ratings are needed too.",
            notation="Add them as in was=1/0/3.",
        )
    play.headline(f"{band.name} replaced the {_ROCKER_NAMES[instrument]}")
    if move["second"]:
        books.pay(sums.SECOND_DRAW_VOLUME, "a second draw")
    for rating, gone, come in zip(sums.RATINGS, old.ratings, new.ratings, strict=True):
        books.change(rating, come - gone)
    for each in band.talents:
        if each.rocker == instrument:
            play.chore(f"Discard the Talent {printed_name(each.name)}")
    band.talents = tuple(each for each in band.talents if each.rocker != instrument)
    assets = old.assets or band.rockers.get(instrument, old).assets
    books.lose(tuple(Gain("gear") if gain.kind == "gear" else gain for gain in assets), "lost Asset")
    band.rockers[instrument] = new
    books.bundle(new.assets, "Asset")
    play.chore("Draw a Talent if the new Rocker has a +")
