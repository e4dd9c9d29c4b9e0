"""Fest Season's rules in brief, for the look-up."""

from companion.core.topics import CORRECTIONS, Topic

TOPICS = (
    Topic(
        "setup",
        "Setting up",
        "Two, three, four or five players use 4, 5, 7 or 8 genres, each starting at volume 1. Setup cards go out by "
        "seat and fix each player's money, first stage and projects in hand. Four objectives are in play: two A, two B.",
        aliases=("start", "setup card", "first player", "players"),
    ),
    Topic(
        "turn",
        "A turn",
        "Push one of the three faders up a space, take any benefit beside it, then do one of that fader's two actions. "
        "MONO actions are yours alone; STEREO ones give the others something too. A fader at its end brings a refresh "
        "after the action. Play goes clockwise.",
        aliases=("fader", "action", "mono", "stereo", "order"),
    ),
    Topic(
        "money",
        "Money",
        "Nobody can hold more than 50. At the end, every full 5 is worth 1 VP.",
        "The limit of 50 applies after each single gain. A price must be in hand in full; the fader's benefit comes "
        "first and counts towards it.",
        ("cap", "limit", "pay", "cost", "cash", "50"),
    ),
    Topic(
        "build",
        "Building a construction",
        "Pay the tile's cost and put it on a free venue space, where it stays. An amenity moves you one step up that "
        "track at once, a sponsor pays at artist and project refreshes, and its VP count at the end. Some tiles must "
        "touch a stage.",
        aliases=("construction", "wc", "water", "consumable", "photo op", "service", "amenity"),
    ),
    Topic(
        "venue",
        "The venue",
        "Grass is open from the start; mud needs the shovel on the attendance track. Covering a circle of your colour "
        "pays its benefit, and so does closing in an obstruction on every arrow. Nothing goes on an obstruction.",
        aliases=("mud", "grass", "shovel", "terrain", "obstruction", "adjacent"),
    ),
    Topic(
        "stage",
        "Building a stage",
        "A stage is free, must cover a stage marker, and brings a lineup board with the same stars. Refill the "
        "construction market first. Everyone else collects their ticket price. At the end each board scores by how "
        "many artists it holds, and an empty one loses VP.",
        aliases=("stars", "empty stage"),
    ),
    Topic(
        "book",
        "Booking an artist",
        "The price is the tile's cost × its genre's volume before the booking. Pay, place the artist, turn the "
        "genre's knob, then move your hype by the tile's faces × the slot's multiplier.",
        aliases=("artist", "hire", "band", "price"),
    ),
    Topic(
        "lineup",
        "Lineup boards and time slots",
        "A board has two day slots (1 and 2, at the bottom) and two night slots (3 and 4). An artist needs an empty "
        "slot at its time of day on a board with exactly its stars, and never moves again. Slot 4 is locked until you "
        "reach the lock on the amenities track.",
        aliases=("slot", "time slot", "day", "night", "lock", "locked", "headliner", "board"),
    ),
    Topic(
        "volume",
        "A genre's volume",
        "Every booking, free or paid, turns the genre's knob one line; slot 4 of a 3-star stage turns it two. The "
        "volume is the last number that the knob has reached. It sets artists' prices now and their VP at the end.",
        "Bookings cannot turn a knob past its highest line.",
        ("knob", "genre", "popularity"),
    ),
    Topic(
        "collect",
        "Collecting money",
        "Refill the artist market and take your attendance + ticket price, or 5 if that is more. Everyone else "
        "collects their ticket price.",
        aliases=("income", "minimum"),
    ),
    Topic(
        "projects",
        "Completing a project",
        "Take one from the market or your hand. It costs its own price, plus or minus its market position, plus 3 for "
        "each project of that category that you have completed. Its benefits cost nothing and come in any order.",
        "The whole price must be in hand before any benefit. Only a market card has a position to pay for.",
        ("complete", "fee", "hand", "category", "surcharge"),
    ),
    Topic(
        "selling",
        "Selling projects",
        "Take one project from the market, settling its position first, then discard as many as you like for 5 each. "
        "The others may discard for 4 each.",
        "The sale cannot pay for the position. Each other player discards once, until the next turn begins; a sale on "
        "the game's last turn counts too.",
        ("sell", "sale", "discard"),
    ),
    Topic(
        "requirements",
        "Requirements",
        "An artist or project may ask for constructions of some category, or for a least value of amenities, "
        "attendance or ticket price. You must have all of it beforehand, and you keep it.",
        "A track requirement is compared with the number printed beside the token, not with its steps.",
        ("needs",),
    ),
    Topic(
        "hype",
        "Hype",
        "Move the exact distance and take the benefit where you land, none on the way. You cannot overshoot "
        "the end: take its benefit and go back to the start.",
        "Two hype benefits are two landings. A move of 0 pays nothing, and neither does a space that one chain of "
        "benefits meets again. Hype given by the last space counts from the start.",
        ("faces", "multiplier"),
    ),
    Topic(
        "tracks",
        "Amenities, attendance and ticket price",
        "Each step shows a value on the left and VP on the right, and some have a benefit. At the end you score only "
        "your lowest token.",
        "A step that is passed pays like one that is landed on (the rulebook says both). Steps beyond the top are "
        "lost. The lowest token is the one with the fewest VP beside it.",
        ("amenities", "attendance", "ticket", "ticket price"),
    ),
    Topic(
        "owed",
        "Benefits and what is owed",
        "Benefits are free and may trigger more. A choice or a free action stays owed until it is taken, played or "
        "skipped, and the turn and its refresh wait for it. Skip only what cannot be done.",
        "Benefits apply in the order in which they are entered, each with all that it triggers. Hype entered after "
        "something owed waits for that, unless you take it sooner.",
        ("benefit", "choice", "take", "skip", "chain", "reminder"),
    ),
    Topic(
        "free-action",
        "Free constructions and artists",
        "A benefit that builds or books costs nothing and moves no fader. One kind of booking ignores the artist's "
        "requirements; another may use any empty slot, even a locked one. Neither does both. If you cannot build or "
        "book, collect your ticket price instead.",
        aliases=("free", "any-slot", "no-needs"),
    ),
    Topic(
        "refresh",
        "Refreshes",
        "After the action that took a fader to its end, everybody is paid: attendance + ticket price for the "
        "construction fader (with no minimum), sponsors for the other two. Then the master fader goes up, that market "
        "is refreshed and the fader returns to its start.",
        aliases=("sponsor", "payday"),
    ),
    Topic(
        "markets",
        "Refilling the markets",
        "Between turns, top up the construction or artist market once it is down to 3 tiles, and slide and fill the "
        "project market whenever it has a gap.",
        aliases=("refill", "bag"),
    ),
    Topic(
        "objectives",
        "Objectives",
        "A speed objective is claimed on your own turn, once, in the best place still free. An end objective ranks "
        "everybody after the game: tied players share a place, the next player gets the very next place, and a player "
        "with none of what it counts gets nothing.",
        "You can still claim until the next player's first move. With no place left there is no claim. A marker on "
        "either kind is a completed objective in a tie-break. Where the books count a track, an end objective goes by "
        "steps climbed, so a token on the start places no marker; a speed objective goes by the printed value.",
        ("speed", "claim", "count", "goal", "marker"),
    ),
    Topic(
        "end",
        "The end of the game",
        "Once the master fader is at the top, the round is played out to the last seat, so that all have had as many "
        "turns. The refresh that brings it there is paid.",
        "Refreshes in those last turns pay as well, and the master fader stays put.",
        ("master", "master fader", "last turn", "turns left", "game over"),
    ),
    Topic(
        "scoring",
        "Scoring",
        "Add up the lineup (each genre's final VP × your artists of it), your lowest track, objectives, the venue's "
        "constructions, project sets, each stage by its artists, and 1 VP for every full 5 money.",
        aliases=("score", "vp", "victory points", "points", "scorepad"),
    ),
    Topic(
        "sets",
        "Project sets",
        "Completed projects score in groups of different categories, by the table on the player board. You can have "
        "several groups.",
        "The largest set is made first: one of each category, then one of each that is left, and so on.",
        ("groups",),
    ),
    Topic(
        "clash",
        "Artists who play at the same time",
        "Where your artists share a time slot on different stages, only one of them may score for the lineup.",
        "The page on artists applies this to any two; the scoring section and its example only to two of one genre. "
        "The default is the scoring section. The house rule clash=any keeps just the most valuable artist of each "
        "slot. Either way, all artists count for stages and tie-breaks.",
        ("same time", "overlap", "house rule"),
    ),
    Topic(
        "ties",
        "Ties",
        "Equal VP are settled by artists in the lineup, then attendance, amenities, completed objectives and money. "
        "Players who are level in all five win together.",
        "Attendance and amenities are compared by their printed values. The tie-breakers order the lower "
        "places too, as far as their figures have been given.",
        ("tie-break", "tiebreaker", "tied", "draw", "winner", "win"),
    ),
    CORRECTIONS,
)
