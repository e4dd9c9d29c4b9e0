"""The band itself: auditions, the Album and the deal, Talents, the Manager, ratings and replacements."""

from collections.abc import Sequence

from companion.core.benefits import Gain
from companion.core.errors import Unreadable
from companion.core.table import check_room
from companion.core.text.english import listed
from companion.core.text.matching import find
from companion.hair import sums
from companion.hair.gains import Books
from companion.hair.state import Play, Rocker, Talent


def form(play: Play) -> None:
    move, books = play.move, Books(play)
    band = books.band
    rockers = {name: move[name] for name in sums.ROCKERS if move[name]}
    totals = {name: move[name] for name in sums.RATINGS if move[name] is not None}
    if (len(rockers), len(totals)) not in ((len(sums.ROCKERS), 0), (0, len(sums.RATINGS))):
        raise Unreadable(
            "Give the three totals (band 6 4 4), or all four Rockers (band singer=1/1/1 guitar=… bass=… drums=…)."
        )
    if band.formed:
        play.breach("auditions", f"{band.name} has a band already.", "Use replace for a new Rocker")
    band.formed, band.rockers = True, rockers
    picks = totals or sums.band_picks([rocker.ratings for rocker in rockers.values()])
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
    if sum(counts) != sums.ALBUM_SONGS:
        play.breach(
            "album", f"An Album has {sums.ALBUM_SONGS} Songs, not {sum(counts)}.", "Count the card's Song types again"
        )
    play.state.bands[play.seat].album = counts if any(counts) else ()
    play.note(f"{play.name}'s Album: {say_album(counts)}")


def say_album(counts: Sequence[int]) -> str:
    return ", ".join(f"{count} {label}" for label, count in zip(sums.SONG_TYPES.values(), counts, strict=False))


def deal(play: Play) -> None:
    terms = play.state.bands[play.seat].deal
    terms |= {name: play.move[name] for name in terms if play.move[name] is not None}
    if terms["fans"] % sums.FAN_STEP:
        play.breach(
            "fans", f"Fans move in {sums.FAN_STEP}s, and {terms['fans']} is not such a number.", "Read the card again"
        )
    play.note(f"{play.name}'s Record Deal asks for {terms['awesome']} Awesome and {terms['fans']} Fans")


def talent(play: Play) -> None:
    move = play.move
    check_room(play.state.bands[play.seat].talents, "Talents for one band")
    play.state.bands[play.seat].talents += (
        Talent(move["name"], move["at"], move["rocker"], move["once"], move["note"]),
    )
    play.note(f"{play.name} has the Talent {move['name']}")


def hire(play: Play) -> None:
    books = Books(play)
    if play.move["second"]:
        books.pay(sums.SECOND_DRAW_VOLUME, "a second draw")
    play.note(
        f"{play.name} hires {play.move['name']}" + (f" in place of {books.band.manager}" if books.band.manager else "")
    )
    books.band.manager, books.band.manager_note = play.move["name"], play.move["note"] or ""
    books.band.manager_used = False


def manager(play: Play) -> None:
    books = Books(play)
    if books.band.manager_used:
        play.breach("manager", f"{play.name} has used the Manager this round.", "Wait for the next round")
    books.band.manager_used = True
    books.pay(play.move["fee"], "the Manager's fee")
    play.chore(f"{play.name} uses {books.band.manager or 'the Manager'}'s ability")


def raise_ratings(play: Play) -> None:
    books = Books(play)
    shares = {rating: play.move[rating] for rating in sums.RATINGS}
    room = {rating: sums.PICK_SPACES - picks for rating, picks in books.band.picks.items()}
    due = min(sums.RAISE_SPACES, sum(room.values()))
    if sum(shares.values()) != due:
        play.breach("raise", f"A raise shares out {due} pick spaces, not {sum(shares.values())}.", f"Share out {due}")
    for rating, share in shares.items():
        if share > room[rating]:
            play.breach(
                "raise",
                f"{sums.RATINGS[rating]} has room for {room[rating]} more, not {share}.",
                "Raise another rating",
            )
    if books.band.volume < sums.MAX_VOLUME:
        play.breach(
            "raise",
            f"{play.name} has {books.band.volume} Volume, and a raise costs {sums.MAX_VOLUME}.",
            "Practice first",
        )
    books.change("volume", -sums.MAX_VOLUME)
    for rating, share in shares.items():
        books.change(rating, share)


def cash(play: Play) -> None:
    books = Books(play)
    if not books.band.groupies:
        way_on = "Party at Lucky 7 for one" if books.band.groupies_given else "Give the count first: set groupies 1"
        play.breach("groupie", f"{play.name} has no Groupie.", way_on)
    books.change("groupie", -1)
    books.change("awesome", 1, "Groupie")


def discard_talent(play: Play, name: str) -> bool:
    band = play.state.bands[play.seat]
    found = find(name, dict.fromkeys(each.name for each in band.talents))
    at = next((at for at, each in enumerate(band.talents) if each.name == found), None)
    if at is not None:
        band.talents = band.talents[:at] + band.talents[at + 1 :]
        play.chore(f"discard the Talent {found}")
    return at is not None


def drop(play: Play) -> None:
    books, name = Books(play), play.move["gear"]
    if find(name, dict.fromkeys(books.band.gear)):
        books.lose_gear(name)
    elif not discard_talent(play, name):
        play.breach(
            "gear",
            f"{play.name} has no {name}.",
            f"Drop {listed(books.band.gear, 'or')}" if books.band.gear else "Go on",
        )


def replace(play: Play) -> None:
    """The markers move by the difference, so permanent raises stay."""
    move, books = play.move, Books(play)
    band, new = books.band, move["ratings"]
    old: Rocker | None = move["was"] or band.rockers.get(move["rocker"])
    if old is None:
        raise Unreadable(
            f"{band.name}'s band was entered in totals, so add the leaving Rocker's ratings, as in was=1/0/3."
        )
    if move["second"]:
        books.pay(sums.SECOND_DRAW_VOLUME, "a second draw")
    play.note(f"{band.name} replaces the {move['rocker']}")
    for rating, gone, come in zip(sums.RATINGS, old.ratings, new.ratings, strict=True):
        books.change(rating, come - gone)
    for each in band.talents:
        if each.rocker == move["rocker"]:
            play.chore(f"discard the Talent {each.name}")
    band.talents = tuple(each for each in band.talents if each.rocker != move["rocker"])
    assets = old.assets or band.rockers.get(move["rocker"], old).assets
    books.lose(tuple(Gain("gear") if gain.kind == "gear" else gain for gain in assets), "lost Asset")
    band.rockers[move["rocker"]] = new
    books.bundle(new.assets, "Asset")
    play.note("the old Rocker's Talent and Asset go; the new one's come now", "tip")
