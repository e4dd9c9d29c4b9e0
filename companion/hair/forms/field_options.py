"""The legal answers to a move's fields, and what each would earn, for guided entry."""

from typing import NamedTuple

from companion.core.benefits import Benefit
from companion.core.errors import CompanionError
from companion.core.moves import Move
from companion.core.receipts import Receipt
from companion.core.replay import apply, attempt
from companion.core.text.english import capital, counted, printed_name
from companion.core.text.matching import slug
from companion.forms.fields import Offer, Values
from companion.forms.pickers import finish_gain
from companion.forms.steps import Flow, Option, choose
from companion.hair import flyers, rulebook, shows
from companion.hair.abilities import Use, known_uses
from companion.hair.effects import works_at
from companion.hair.forms.pickers import posting_options
from companion.hair.scores import known_rewards
from companion.hair.shows import is_by_hand
from companion.hair.state import Band, Table, band_of, dice_spaces, place_name
from companion.hair.talents import is_reminder
from companion.hair.values import BENEFITS, TOKENS

_MOST_FEE = 9
_NUMERALS = {"1": "I", "2": "II", "3": "III"}
TOKEN_KINDS = [Option(capital(f"{sort.label}…" if sort.usual else sort.label), kind) for kind, sort in TOKENS.items()]


def location_of(table: Table, move: Move) -> str | None:
    """None for a Show whose level the box does not know yet."""
    if move.verb.name != "show":
        return move.verb.name
    card = move["card"] or ""
    if card in rulebook.VENUES:
        return card
    level = table.box.get("shows", card, "level")
    return str(level) if level else None


def is_full(table: Table, location: str) -> bool:
    spaces = dice_spaces(table, location)
    return spaces is not None and len(table.state.dice_on_spaces(location)) >= spaces


def boosts_wait(table: Table, move: Move) -> bool:
    return bool(table.state.boosts.get(location_of(table, move) or ""))


def flyers_found(table: Table, move: Move) -> bool:
    sides = [side for token in move["found"] for side in token]
    return any(gain.kind == "flyers" for side in sides for gain in side)


def has_rolled(table: Table, move: Move) -> bool:
    return band_of(table, move).rolled is not None


def is_occupied(table: Table, move: Move) -> bool:
    """Whether a rival's die is at the move's location."""
    placed = table.state.dice.get(location_of(table, move) or "", ())
    return any(die.seat != table.seat_of(move.player) for die in placed)


def has_groupie(table: Table, move: Move) -> bool:
    return bool(band_of(table, move).groupies and location_of(table, move) in table.state.dice)


def rocker_unknown(table: Table, move: Move) -> bool:
    return move["rocker"] not in band_of(table, move).rockers


def optional_uses(table: Table, move: Move) -> list[Use]:
    """The ways in which the band could still use a card of its choice with this die, fees aside."""
    band, location = band_of(table, move), location_of(table, move) or ""
    uses = [use for use in known_uses(table, band) if use.effect.is_optional]
    uses = [use for use in uses if works_at(use.effect.at, location, band.visited)]
    copies = {use: uses.count(use) for use in uses}
    return [use for use, count in copies.items() if _times_used(move, use) < count]


def _times_used(move: Move, use: Use) -> int:
    if use.group == "managers":
        return 1 if move["manager"] else 0
    return sum(slug(name) == slug(use.name) for name in move["use"])


def stacking_uses(table: Table, move: Move) -> list[Use]:
    """Those with which the band can afford to stack its die on a rival's here."""
    if not rivals_spaces(table, move):
        return []
    volume = band_of(table, move).volume
    return [use for use in optional_uses(table, move) if use.effect.die == "stack" and use.effect.fee <= volume]


def rivals_spaces(table: Table, move: Move) -> dict[int, int]:
    """The seat of each rival's die at the move's location, by its space."""
    taken = enumerate(table.state.dice_on_spaces(location_of(table, move) or ""), 1)
    return {space: die.seat for space, die in taken if die.seat != table.seat_of(move.player)}


def usable(table: Table, move: Move) -> list[Option[Values]]:
    """For the whole form: the band's optional Gear and Talents that work at the move's location."""
    band, location = band_of(table, move), location_of(table, move) or ""
    uses = [use for use in optional_uses(table, move) if use.group != "managers"]
    options: list[Option[Values]] = [Option(use.title, use.added_to(move).values, use.effect.does) for use in uses]
    for talent in band.talents:
        if talent.once and is_reminder(table, talent) and works_at(talent.at, location):
            options.append(Option(printed_name(talent.name), {"use": (*move["use"], talent.name)}))
    return options


def can_use(table: Table, move: Move) -> bool:
    return bool(usable(table, move))


def abilities(table: Table, move: Move) -> list[Option[Values]]:
    uses = [use for use in optional_uses(table, move.but(manager=None)) if use.group == "managers"]
    return [Option(capital(use.effect.does), {"manager": use.way or 1}, f"{use.effect.fee} Volume") for use in uses]


def has_ability(table: Table, move: Move) -> bool:
    return bool(abilities(table, move))


def dice(table: Table, move: Move) -> list[Option[Values]]:
    rolled = band_of(table, move).rolled
    faces = sorted(set(rolled)) if rolled and not move["was"] else range(1, 7)
    return [Option(str(die), {"die": die}, earnings(table, move.but(die=die)).hint) for die in faces]


def spends(table: Table, move: Move) -> list[Option[Values]]:
    """Nothing, and each least amount that buys a better line of the chart; with no chart, all that the band can pay."""
    if shows.is_by_hand(move):
        affordable = range(0, band_of(table, move).volume - move["fee"] + 1, rulebook.VOLUME_PER_POINT)
        return [Option(str(spend), {"spend": spend}, partial=True) for spend in affordable]
    receipt = tried(table, move.but(spend=0))
    grades = {receipt.outcome: 0, **receipt.buys}
    return [Option(str(spend), {"spend": spend}, OUTCOMES.get(grade, "")) for grade, spend in grades.items()]


def may_play(table: Table, band: Band, venue: str) -> bool:
    """Whether the venue is open to the band, whatever its Show asks."""
    if shows.lacks_sticker(band, venue) or venue in band.visited:
        return False
    can_stack = any(use.effect.die == "stack" and use.effect.fee <= band.volume for use in known_uses(table, band))
    return band.groupies > 0 or can_stack or not is_full(table, venue)


def cards(table: Table, move: Move) -> list[Option[Values]]:
    """The Shows that the band could play, paying or spending a Groupie where it must, and then the bare venues."""
    on_top = {*table.state.shows.values(), *table.state.on_top.values()}
    names = sorted(table.box.names("shows"), key=lambda card: card not in on_top)
    options = [_show_option(table, move.but(card=card)) for card in [*names, *rulebook.VENUES]]
    return [option for option in options if option is not None]


def _show_option(table: Table, move: Move) -> Option[Values] | None:
    band, card, venue = band_of(table, move), move["card"], location_of(table, move)
    if venue:
        on_top = table.state.shows.get(venue, card)
        if card not in (venue, on_top) or not may_play(table, band, venue):
            return None
    values: dict[str, object] = {"card": card, "pay": None, "groupie": None}
    hints = []
    if venue and card != venue:
        hints.append(_NUMERALS[venue])
    to_play = table.box.get("shows", card, "play")
    if to_play is not None and not shows.qualifies(band, to_play):
        price = shows.price_to_play(table.box, card)
        if not price or price > band.volume:
            return None
        values["pay"] = True
        hints.append(f"pay {price}")
    if venue and is_full(table, venue) and band.groupies:
        values["groupie"] = True
        hints.append("Groupie")
    name = shows.show_name(card)
    return Option(f"{name}: result only" if card == venue else name, values, " ".join(hints))


def finish_token(table: Table, kind: str) -> Flow[Benefit]:
    """Asks for the amount on a Boost token whose kind is known."""
    gain = yield from finish_gain(BENEFITS.gains, kind, table)
    return ((gain,),)


def found(table: Table, move: Move) -> Flow[Values]:
    """Each waiting token, and at a venue where its Flyers go, since they count for the score."""
    location = location_of(table, move) or ""
    count = table.state.boosts[location]
    tokens: list[Benefit] = []
    for number in range(1, count + 1):
        prompt = f"{move.player} · Boost token {number} of {count} waiting at {rulebook.LOCATIONS[location]}?"
        kind = yield from choose(prompt, TOKEN_KINDS)
        tokens.append((yield from finish_token(table, kind)))
    values: dict[str, object] = {"found": tuple(tokens)}
    if location not in rulebook.VENUES:
        return values
    printed = sum(gain.amount for token in tokens for gain in token[0] if gain.kind == "flyers")
    posted: list[flyers.Posting] = []
    for _ in range(min(printed, rulebook.FLYER_SPACES)):
        trial = table.copy()
        try:
            apply(trial, completed(table, move.but(**values)))
        except CompanionError:
            break
        if options := posting_options(flyers.open_postings(trial, table.seat_of(move.player))):
            posted.append((yield from choose(f"{move.player} · Post the token's Flyer where?", options)))
            values["post"] = tuple(posted)
    return values


def shares(rating: str) -> Offer:
    """What a raise can give one rating, so that the ratings after it can take the rest."""

    def offer(table: Table, move: Move) -> list[Option[Values]]:
        room = {name: rulebook.PICK_SPACES - picks for name, picks in band_of(table, move).picks.items()}
        others = [name for name in room if name != rating]
        left = min(rulebook.RAISE_SPACES, sum(room.values())) - sum(move[name] for name in others)
        later = sum(room[name] for name in others if name not in move.values)
        picks = rulebook.PICK_SPACES - room[rating]
        counts = range(max(0, left - later), min(left, room[rating]) + 1)
        return [
            Option(str(count), {rating: count}, f"rating {rulebook.rating(picks + count)}", partial=True)
            for count in counts
        ]

    return offer


def fees(table: Table, move: Move) -> list[Option[Values]]:
    return [Option(str(fee), {"fee": fee}) for fee in range(min(band_of(table, move).volume, _MOST_FEE) + 1)]


def free_uses(table: Table, band: Band) -> list[Use]:
    """The cards that the band could use now, with no die."""
    uses = [use for use in known_uses(table, band) if use.effect.needs_no_die and use.effect.fee <= band.volume]
    return list(dict.fromkeys(uses))


def free_cards(table: Table, move: Move) -> list[Option[Values]]:
    uses = free_uses(table, band_of(table, move))
    return [Option(use.title, {"card": use.name, "way": use.way}, use.effect.does) for use in uses]


def posted(table: Table, move: Move) -> list[Option[Values]]:
    return [
        Option(f"{table.name(owner)}'s at {place_name(place)}", {"place": flyers.Posting(place, table.name(owner))})
        for place in table.state.flyers
        for owner in dict.fromkeys(table.state.tops(place))
    ]


OUTCOMES = {**rulebook.QUALITIES, **rulebook.RESULTS}
_NO_REWARD = ((),)


class Earnings(NamedTuple):
    main: str = ""
    """What the location itself gives: "+5 Volume", "Hit!". Empty while the box lacks what it needs."""
    extras: tuple[str, ...] = ()
    """Whatever comes with that, from a chart or a card."""
    drama: int = 0
    buys: tuple[int, ...] = ()
    """The Volume that each better grade would take, as far as the band has it."""
    is_allowed: bool = True

    @property
    def hint(self) -> str:
        """For beside a die. The Awesome and Fans of a Song or a Show are left to the preview."""
        is_graded = self.main in OUTCOMES.values()
        return " ".join(filter(None, [self.main, *(() if is_graded else self.extras), *say_drama(self.drama)]))


def say_drama(cards: int) -> list[str]:
    if cards <= 0:
        return []
    return ["+Drama" if cards == 1 else f"+{cards} Drama"]


def completed(table: Table, move: Move) -> Move:
    """The placement with a stand-in for each answer that is still to come, so that it can be tried."""
    if move.verb.name == "gear" and not move["name"]:
        return move.but(name="roadie")
    card = move.values.get("card")
    if is_by_hand(move) and not move["result"]:
        return move.but(result="sucked")
    if card and not is_by_hand(move) and not move["reward"] and _may_lack_a_reward(table, move):
        return move.but(reward=_NO_REWARD)
    return move


def _may_lack_a_reward(table: Table, move: Move) -> bool:
    has_songs = bool(band_of(table, move).songs)
    lacks_setlist = has_songs and table.box.get("shows", move["card"], "setlist") is None
    return lacks_setlist or len(known_rewards(table.box, move["card"])) < len(rulebook.RESULTS)


def tried(table: Table, move: Move) -> Receipt:
    return attempt(table, completed(table, move))


def earnings(table: Table, move: Move) -> Earnings:
    after, seat = table.copy(), table.seat_of(move.player)
    try:
        receipt = apply(after, completed(table, move), is_new=True)
    except CompanionError:
        return Earnings()

    def newly_owed(kind: str) -> int:
        return after.state.count_owed(seat, kind) - table.state.count_owed(seat, kind)

    waiting = sum(table.state.boosts.values()) - sum(after.state.boosts.values())
    still_waiting = max(0, waiting - len(move["found"]))
    gains = {figure: _signed(_net_change(receipt, move, figure), figure) for figure in ("Volume", "Awesome", "Fans")}
    for kind, count, name in (
        ("Flyers", newly_owed("flyers"), "Flyer"),
        ("Boosts", newly_owed("boosts") - still_waiting, "Boost"),
    ):
        gains[kind] = counted(count, name) if count else ""
    if own := {"practice": "Volume", "print": "Flyers", "party": "Boosts"}.get(move.verb.name):
        main = gains.pop(own) or "nothing"
    elif move.verb.name == "gear":
        main = "Gear"
    else:
        main = "" if is_by_hand(move) else OUTCOMES[receipt.outcome]
    extras = [gain for gain in gains.values() if gain] if main else []
    if still_waiting:
        extras.append(f"+{still_waiting} waiting")
    drama = _net_change(receipt, move, "Drama cards")
    return Earnings(main, tuple(extras), drama, tuple(receipt.buys.values()), not receipt.breaches)


def _signed(amount: int, figure: str) -> str:
    return f"{amount:+} {figure}".replace("-", "−") if amount else ""


def _net_change(receipt: Receipt, move: Move, figure: str) -> int:
    """How far the move takes one of its player's own figures."""
    steps = [change for change in receipt.changes if (change.player, change.figure) == (move.player, figure)]
    return sum(int(change.after) - int(change.before) for change in steps)
