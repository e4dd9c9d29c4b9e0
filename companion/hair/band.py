"""The band itself: auditions, the Album and the deal, Talents, the Manager, ratings and replacements."""

from collections.abc import Sequence

from companion.core.benefits import Bundle, Gain
from companion.core.errors import Ambiguous, Unreadable
from companion.core.table import check_room
from companion.core.text.english import capital, counted, listed, printed_name
from companion.core.text.matching import find
from companion.hair import gains, rulebook
from companion.hair.deal import TERMS
from companion.hair.effects import can_act, effects_of
from companion.hair.ledger import Books
from companion.hair.rockers import NamedRocker, Rockers, rocker_of
from companion.hair.scores import need_card
from companion.hair.state import Play, Rocker, Talent
from companion.hair.talents import discard_talents_of, remove_talent
from companion.hair.values import ASSETS


def form(play: Play) -> None:
    """Sets the three markers from the four Rockers or from their totals, and gives the Assets."""
    move, books = play.move, Books(play)
    band = books.band
    rockers = {name: rocker_of(play.box, move[name]) for name in rulebook.ROCKERS if move[name]}
    totals = {name: move[name] for name in rulebook.RATINGS if move[name] is not None}
    is_by_rocker = len(rockers) == len(rulebook.ROCKERS) and not totals
    is_in_totals = len(totals) == len(rulebook.RATINGS) and not rockers
    if not is_by_rocker and not is_in_totals:
        raise Unreadable(
            "Give the three totals, or all four Rockers.",
            notation="Write band 6 4 4, or band singer=1/1/1 guitar=… bass=… drums=….",
        )
    names = [printed_name(move[each].name) for each in rockers if isinstance(move[each], NamedRocker)]
    play.headline(f"{band.name} formed a band with {listed(names)}" if names else f"{band.name} formed a band")
    if band.formed:
        play.breach("auditions", f"{band.name} has a band already.", "Replace a Rocker instead", "The move is replace.")
    band.formed, band.rockers = True, rockers
    picks = totals if is_in_totals else rulebook.band_picks([rocker.ratings for rocker in rockers.values()])
    for rating, count in picks.items():
        books.change(rating, count - band.picks[rating])
    band.rocker_names, band.talents_due = {}, ()
    for instrument in rockers:
        _join(books, instrument, move[instrument])
    books.benefits(move["assets"], "Asset")
    gains = (gain for asset in move["assets"] if len(asset) == 1 for gain in asset[0])
    band.unassigned_assets = tuple(gain for gain in gains if gain.kind in ASSETS.sorts)
    band.may_have_unassigned_asset = tuple(
        each for each in rulebook.ROCKERS if not (each in rockers and rockers[each].assets)
    )


def _join(books: Books, instrument: str, given: Rocker | NamedRocker) -> None:
    """Gives a new Rocker's Asset, and notes their name and whether a Talent is due."""
    band, play = books.band, books.play
    rocker = band.rockers[instrument] = rocker_of(play.box, given)
    if any(gain.kind == "gear" and not gain.details for gain in rocker.assets):
        play.receipt.format = 2
    gains.book(books, rocker.assets, "Asset")
    if isinstance(given, Rocker):
        return
    name = band.rocker_names[instrument] = printed_name(given.name)
    if (plays := play.box.get("rockers", given.name, "plays")) not in (None, instrument):
        gap = f"{name} is a {rulebook.ROLES[plays]}, not a {rulebook.ROLES[instrument]}."
        play.breach("auditions", gap, "Pick one Rocker for each instrument")
    if play.box.get("rockers", given.name, "talent"):
        band.talents_due += (instrument,)
        play.chore(f"Draw a Talent for {name}")


def name_band(play: Play) -> None:
    band, move = play.state.bands[play.seat], play.move
    band.title, band.wants_song_titles = move["band"], move["titles"]
    play.headline(f"{play.name} named the band {band.title}")


def album(play: Play) -> None:
    move = play.move
    counts = tuple(move[kind] or 0 for kind in rulebook.SONG_TYPES)
    if move["name"] and not any(counts):
        counts = tuple(play.box.need("albums", move["name"], kind) for kind in rulebook.SONG_TYPES)
        play.infer(**dict(zip(rulebook.SONG_TYPES, counts, strict=True)))
    play.headline(f"{play.name} planned an Album of {say_album(counts)}")
    if sum(counts) != rulebook.ALBUM_SONGS:
        gap = f"An Album has {rulebook.ALBUM_SONGS} Songs, not {sum(counts)}."
        play.breach("album", gap, "Count the card's Song types again")
    band = play.state.bands[play.seat]
    band.album_card, band.is_album_in_part, band.album_denied_with = move["name"] or "", False, None
    band.album, band.title = counts if any(counts) else (), band.title or printed_name(move["name"] or "")


def say_album(counts: Sequence[int]) -> str:
    types = zip(rulebook.SONG_TYPES.values(), counts, strict=False)
    return listed(counted(count, label) for label, count in types if count) or "no Songs"


def deal(play: Play) -> None:
    books = Books(play)
    terms, back = books.band.deal, play.move["name"]
    if back:
        lacking = [term for term in TERMS if play.move[term] is None]
        play.infer(**{term: play.box.need("deals", need_card(play.box, "deals", back), term) for term in lacking})
    for term, figure in TERMS.items():
        if play.move[term] is not None:
            books.record(figure, terms[term], play.move[term])
            terms[term] = play.move[term]
    play.headline(f"{play.name} took a Record Deal card for {terms['awesome']} Awesome and {terms['fans']} Fans")
    if terms["fans"] % rulebook.FAN_STEP:
        gap = f"Fans move in {rulebook.FAN_STEP}s, and {terms['fans']} is not such a number."
        play.breach("fans", gap, "Read the card again")


def talent(play: Play) -> None:
    """By its name alone, it is the box's card and counts by itself. With a location it is a reminder."""
    move, band = play.move, play.state.bands[play.seat]
    name, rocker = move["name"], move["rocker"]
    play.headline(f"{play.name} gained the Talent {printed_name(name)}")
    check_room(band.talents, "Talents for one band")
    if find(name, dict.fromkeys(each.name for each in band.talents)):
        play.add_surprises([f"{band.name} has the Talent {printed_name(name)} already, and this is a second one."])
    if rocker is None and band.talents_due:
        rocker = band.talents_due[0]
        play.infer(rocker=rocker)
        play.chore(f"Slide it under {band.rocker_names[rocker]}")
    band.talents_due = tuple(each for each in band.talents_due if each != rocker)
    if move["at"] is None:
        effect, *_ = effects = effects_of(play.box, "talents", need_card(play.box, "talents", name))
        play.note(capital(listed(effects, "or")))
        band.talents += (Talent(name, effect.at, rocker, effect.often == "once", move["note"], "by itself"),)
        return
    if play.is_new and can_act(play.box, "talents", name) and not play.table.is_earlier:
        play.infer(reminder=True)
        play.note("It was given with a location, so it is only a reminder", "warn")
    reminder = Talent(name, move["at"], rocker, move["once"], move["note"])
    band.talents += (reminder._replace(counted="by hand") if play.move["reminder"] else reminder,)


def hire(play: Play) -> None:
    move, books = play.move, Books(play)
    band = books.band
    role = f"in place of {printed_name(band.manager)}" if band.manager else "as Manager"
    play.headline(f"{play.name} hired {printed_name(move['name'])} {role}")
    if move["second"]:
        books.pay(rulebook.SECOND_DRAW_VOLUME, "a second draw")
    band.manager, band.manager_note, band.manager_used = move["name"], move["note"] or "", False
    books.settle("manager")


def raise_ratings(play: Play) -> None:
    """Spends 11 Volume on four pick spaces, or on all that are left where there are fewer."""
    books = Books(play)
    shares = {rating: play.move[rating] for rating in rulebook.RATINGS}
    room = {rating: rulebook.PICK_SPACES - picks for rating, picks in books.band.picks.items()}
    raised = [label for rating, label in rulebook.RATINGS.items() if shares[rating] and room[rating]]
    play.headline(f"{play.name} raised {listed(raised) or 'no rating'}")
    due = min(rulebook.RAISE_SPACES, sum(room.values()))
    if sum(shares.values()) != due:
        play.breach("raise", f"A raise shares out {due} pick spaces, not {sum(shares.values())}.", f"Share out {due}")
    for rating, share in shares.items():
        if share > room[rating]:
            gap = f"{rulebook.RATINGS[rating]} has room for {room[rating]} more, not {share}."
            play.breach("raise", gap, "Raise another rating")
    if books.band.volume < rulebook.MAX_VOLUME:
        gap = f"{play.name} has {books.band.volume} Volume, and a raise costs {rulebook.MAX_VOLUME}."
        play.breach("raise", gap, "Practice first")
    books.change("volume", -rulebook.MAX_VOLUME)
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
    elif play.state.phase == "flyers":
        books.check_groupies()
    books.change("groupie", -1)
    books.change("awesome", 1)


def drop(play: Play) -> None:
    books, name = Books(play), play.move["gear"]
    if gear := find(name, dict.fromkeys(books.band.gear)):
        play.headline(f"{play.name} returned {printed_name(gear)} to the bag")
        books.lose_gear(name)
    elif talent := remove_talent(play, name):
        play.headline(f"{play.name} discarded the Talent {talent}")
        books.settle("talent")
    else:
        play.headline(f"{play.name} had no {printed_name(name)} to return")
        carried = listed(map(printed_name, books.band.gear), "or")
        play.breach("gear", f"{play.name} has no {printed_name(name)}.", f"Return {carried}" if carried else "Go on")


def replace(play: Play) -> None:
    """The markers move by the difference, so permanent raises stay. The old Rocker's Talent and Asset go."""
    move, books = play.move, Books(play)
    band, instrument, given = books.band, move["rocker"], move["ratings"]
    new = rocker_of(play.box, given)
    old: Rocker | None = move["was"] or band.rockers.get(instrument)
    if old is None:
        raise Unreadable(
            f"{band.name}'s band was entered in totals, so the leaving Rocker's ratings are needed too.",
            notation="Add them as in was=1/0/3.",
        )
    discard_talents_of(play, instrument)
    assets = _leaving_assets(play, instrument, old)
    leaving = band.rocker_names.pop(instrument, f"the {rulebook.ROLES[instrument]}")
    joining = f" with {printed_name(given.name)}" if isinstance(given, NamedRocker) else ""
    play.headline(f"{band.name} replaced {leaving}{joining}")
    if move["second"]:
        books.pay(rulebook.SECOND_DRAW_VOLUME, "a second draw")
    for rating, gone, come in zip(rulebook.RATINGS, old.ratings, new.ratings, strict=True):
        books.change(rating, come - gone)
    books.lose(tuple(map(_as_on_card, assets)), "lost Asset")
    band.talents_due = tuple(each for each in band.talents_due if each != instrument)
    books.settle(instrument, "rocker")
    _join(books, instrument, given)
    if not isinstance(given, NamedRocker):
        play.chore("Draw a Talent if the new Rocker has a +")


def _as_on_card(asset: Gain) -> Gain:
    """A Rocker's card does not say which Gear."""
    return Gain("gear") if asset.kind == "gear" else asset


def _leaving_assets(play: Play, instrument: str, old: Rocker) -> Bundle:
    """Returns a leaving Rocker's Asset. A new move has to give `was` where the books do not know whose each one is."""
    band = play.state.bands[play.seat]
    assets = old.assets or band.rockers.get(instrument, old).assets
    if instrument not in band.may_have_unassigned_asset:
        return assets
    unassigned = list(map(_as_on_card, band.unassigned_assets))
    if play.is_new and unassigned and not (assets or play.move["was"]):
        raise _which_asset(play, instrument, old, unassigned)
    for asset in map(_as_on_card, assets):
        if asset in unassigned:
            unassigned.remove(asset)
    band.unassigned_assets = tuple(unassigned)
    band.may_have_unassigned_asset = tuple(each for each in band.may_have_unassigned_asset if each != instrument)
    return assets


def _which_asset(play: Play, instrument: str, old: Rocker, assets: Sequence[Gain]) -> Ambiguous:
    cards = {ASSETS.say(asset): old._replace(assets=(asset,)) for asset in assets} | {"No Asset": old}
    meanings = [(label, str(play.move.but(was=card))) for label, card in cards.items()]
    spellings = listed([f"was={Rockers().write(card)}" for card in cards.values()], "or")
    question = f"Which Asset is on the card of {play.name}'s {rulebook.ROLES[instrument]}, and is lost?"
    return Ambiguous(question, meanings, f"Add {spellings} for none.")
