"""Hair Band's rules in brief, for the look-up."""

from companion.core.topics import CORRECTIONS, Topic

TOPICS = (
    Topic(
        "auditions",
        "Creating a band",
        "Two to four bands start with 2 Volume, and with exactly three, a Groupie each. Keep one of two Rockers for "
        "each instrument, and one of two Managers. A weak Rocker may bring a Talent, and an Asset (Volume, Fans or "
        "Gear) that you get at once.",
        aliases=("setup", "start", "band", "rocker", "asset"),
    ),
    Topic(
        "ratings",
        "Ratings",
        "Add your Rockers' ROCK, HOTNESS and SONGWRITING and count that many pick spaces, 12 at most. A test uses the "
        "white number: half the spaces, rounded up. A marker raised to space 9 or beyond has passed the white line "
        "and earns 1 Awesome, at auditions too.",
        aliases=("picks", "white line", "rock", "hotness", "songwriting"),
    ),
    Topic(
        "talents",
        "Talents",
        "A Talent works at the location of its colour, or anywhere if it is white, for as long as its Rocker stays. "
        "One with a trash can works once.",
    ),
    Topic(
        "manager",
        "Managers",
        "Once a round, pay the Manager's fee in Volume to use the ability. A die that an ability stacks on a rival's "
        "first space gets that space's bonus too, and at a venue shares the headline.",
        aliases=("stack", "hire", "co-headliner"),
    ),
    Topic(
        "round",
        "A round",
        "Four phases: Dice, Drama, Flyers and Reset. The Reset begins with the win check.",
        aliases=("phase", "next"),
    ),
    Topic(
        "turn",
        "A turn",
        "Place one die on a free space and take the reward. Play goes clockwise from the band with the Guitar until "
        "all have placed three.",
        aliases=("order", "guitar", "start player"),
    ),
    Topic(
        "dice",
        "Dice",
        "Everybody rolls four dice a round. Higher ones earn more, but each 6 that you place draws a Drama card.",
        "A die counts as placed, not as rolled: one changed to a 6 draws a card, and a 6 changed to less does not.",
        ("die", "roll", "six", "6"),
    ),
    Topic(
        "beast",
        "Mark of the Beast",
        "Three 6s in your opening roll of a round earn 3 Awesome.",
        "Four 6s pay the same, once.",
        ("666", "three sixes"),
    ),
    Topic(
        "tuck",
        "The tucked card",
        "After the roll, the start player hides a Drama card under one location. Whoever goes there first takes it; "
        "if nobody does, the start player must.",
        aliases=("tucked",),
    ),
    Topic(
        "fourth-die",
        "The fourth die",
        "When all have placed three, the band with the lowest total may place its last die for a Drama card, or two "
        "if it is a 6. Bands tied for lowest each get the choice, in turn order.",
        "The total counts the dice as placed.",
        ("4th die", "lowest total", "pass", "overtime"),
    ),
    Topic(
        "full",
        "Full locations",
        "A location with every dice space taken is closed for the round, except to a Groupie or a Manager's ability. "
        "You may visit a location twice, but not a venue.",
        aliases=("dice spaces", "location"),
    ),
    Topic(
        "gear",
        "Gear",
        "Any die at the Gear Shop takes one of its three tokens. Gear works at the location of its colour every time, "
        "or once if it has a trash can. It adds to scores and never moves a marker. With a fourth token you return "
        "one. Merch is sold after the Show, so its Fans cannot get you in.",
        "Two copies of a token both work.",
        ("gear shop", "synergy", "street team", "producer", "body guard", "merch", "custom instruments", "roadie"),
    ),
    Topic(
        "practice",
        "Practice Space",
        "A die of 1–2 gives 3 Volume, 3–4 gives 4 and 5–6 gives 5. The first space gives 1 more.",
    ),
    Topic(
        "volume",
        "Volume",
        "Every 2 Volume spent adds 1 to a Song or Performance score. You can go past 11 for a moment, but must spend "
        "down to 11 before your turn ends.",
        "Volume over 11 outside a turn must be spent before the phase ends. Skipping it cuts the knob to 11, which "
        "the rulebook does not offer.",
        ("spend", "11", "eleven"),
    ),
    Topic(
        "raise",
        "Raising ratings",
        "11 Volume buys 4 pick spaces for good, shared among the ratings as you like. Volume beyond the 11 stays.",
        "A raise is allowed at any moment. It uses all 4 spaces, unless the track has less room.",
    ),
    Topic(
        "flyers",
        "Flyers",
        "At Pinkie's a die of 1–2 prints 1 Flyer, 3–4 prints 2 and 5–6 prints 3; the first space adds 1. Post them at "
        "once at any venues, or at Lucky 7 with four players. They stay from round to round, and each of yours on top "
        "adds 1 to a Performance there.",
        aliases=("pinkie's printing", "print", "post"),
    ),
    Topic(
        "flyer-war",
        "The Flyer war",
        "A place has three Flyer spaces. Only when they are full may you cover a rival's Flyer, and a covered one "
        "counts for nothing.",
        "You cannot cover your own. A Flyer that is taken down uncovers the one beneath.",
        ("cover",),
    ),
    Topic(
        "majority",
        "Flyer rewards",
        "In the Flyers phase, the one band with the most top Flyers at a place picks 2 Awesome or 25 Fans. A tie pays "
        "nobody.",
        aliases=("flyers phase", "most flyers"),
    ),
    Topic(
        "party",
        "Lucky 7",
        "A die of 1–3 draws 2 Boost tokens and 4–6 draws 3. The first space adds 1, and with four players so does "
        "each of your top Flyers there.",
    ),
    Topic(
        "boost",
        "Boost tokens",
        "A token pays at once and goes back in the bag; only a Groupie is kept. At the Reset each location without a "
        "die gains one, up to three, for its next visitor.",
        "You collect waiting tokens once your die is down, in time for that location's score and for Volume spent "
        "on it. They come too late to get you into a venue.",
        ("token", "found"),
    ),
    Topic(
        "groupie",
        "Groupies",
        "On a later turn, spend one to place a die at a full location. Or cash it whenever you like for 1 Awesome.",
        "A Groupie's die gets no first-space bonus, and does not let a band play one venue twice in a round.",
        ("cash", "lips"),
    ),
    Topic(
        "song",
        "Songs",
        "At Sundown Sound, add the die, your SONGWRITING rating, 1 for the first space and 1 for every 2 Volume spent. "
        "Up to 8 is a B-Side, 9–11 is Rockin' (2 Awesome), 12 or more a Hit! (4 Awesome). Take the top card, or pay "
        "2 Volume to search for a type.",
        "The rulebook's example has Rob place a 1 and score 1 + 4 + 3. The die is read as the 4, and the 1 as the "
        "first space.",
        ("sundown sound", "search", "hit", "rockin", "b-side", "anthem", "power ballad", "scorcher"),
    ),
    Topic(
        "album",
        "The Album",
        "Your Album card lists five Songs by type. Having them all is one of the Record Deal's requirements.",
        "Any quality will do. The Album is complete only while the band still holds those Songs.",
    ),
    Topic(
        "show",
        "Shows",
        "Add the die, the rating that the card tests, your top Flyers there and 1 for every 2 Volume spent, and read "
        "the card's chart. The setlist bonus pays for each matching Song. The first of a venue's two spaces headlines "
        "for 1 Awesome; a band cannot take both.",
        "Even a Show that sucked earns the setlist bonus and the Sticker.",
        ("venue", "perform", "performance", "headliner", "setlist", "kick ass", "spacewood", "bourbon bar"),
    ),
    Topic(
        "pay-to-play",
        "Getting a Show",
        "Before placing the die, meet any one item of the card's To Play line: Fans, Songs, or Volume that you pay.",
        aliases=("to play", "pay", "qualify"),
    ),
    Topic(
        "sticker",
        "Venue levels",
        "Play level I before II, and II before III. A Sticker marks each level that you have played, and you can "
        "always go back.",
        aliases=("level",),
    ),
    Topic(
        "fans",
        "Fans",
        "Fans come in 25s. Reaching 300, 400 and 500 earns 2, 4 and 6 Awesome.",
        "Each milestone pays once a game, unless it is undone in the same round.",
        ("milestone",),
    ),
    Topic(
        "drama",
        "Drama",
        "Cards stay unseen until the Dice phase is over. One hits if you did what it names this round; a white one "
        "always hits. Lose as much as you have, and of two outcomes pick one that you can do.",
        aliases=("duuude",),
    ),
    Topic(
        "undone",
        "Undone progress",
        "When Drama takes away something just achieved, its Awesome and its Record Deal requirement go too.",
        "A Song, a Fan milestone or the white line gives its Awesome back only if lost in the round that earned it, "
        "and can then be earned again. Auditions are part of round 1. Kicking Ass stays unless a card takes it.",
        ("lose song", "take back"),
    ),
    Topic(
        "emergency",
        "Emergency Calls",
        "An optional token, one for each band for the whole game, that throws a Drama card away unresolved. A new "
        "Manager brings no second one. The house rule emergency=off leaves them out.",
    ),
    Topic(
        "replace",
        "Replacements",
        "Draw one new Rocker or Manager, or pay 1 Volume to choose from two. Move each marker by the difference "
        "between the two Rockers, so that raises are kept. The old one's Talent and Asset go, and the new one's come.",
        aliases=("second draw", "quit"),
    ),
    Topic(
        "reset",
        "The Reset",
        "If nobody has won: a Boost token on each unvisited location, a new Show wherever one was played, three fresh "
        "Gear tokens, dice back, and the Guitar to the left.",
        "The order is that of the main text; the Quick Reference swaps Gear and dice.",
    ),
    Topic(
        "deal",
        "Winning the Record Deal",
        "Have three of these four as a round ends: 30 Awesome, your Album, 250 Fans, Kick Ass at a level III Show. A "
        "card's back asks for slightly different things. Between several bands: most requirements, then Awesome, "
        "then Fans.",
        "The books are read after the Flyer rewards, and Groupies can be cashed until then. Bands that are level in "
        "everything tie, and the game is over.",
        ("win", "winner", "record deal", "requirements", "tie", "tie-break", "tiebreaker", "awesome", "end"),
    ),
    Topic(
        "owed",
        "What is owed",
        "Flyers to post, Boost tokens to enter, a choice, a fourth Gear token and Volume over 11 stay owed until they "
        "are settled or skipped. The turn or the phase waits for them. A slash on a card is a choice.",
        aliases=("take", "skip", "choice", "slash"),
    ),
    CORRECTIONS,
)
