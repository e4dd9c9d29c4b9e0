"""The look-up on turns, money, refreshes and the markets."""

from companion.core.topics import Topic

TOPICS = (
    Topic(
        "turn",
        "A turn",
        "Push one of the three faders up a space, take any benefit beside it, then do one of that fader's two actions. "
        "MONO actions are yours alone; STEREO ones give the others something too. A fader at its end brings a refresh "
        "after the action. Last, refill any market that needs it. You may also claim speed objectives during your "
        "turn. Play goes clockwise.",
        aliases=("fader", "action", "mono", "stereo", "order"),
        section="Player's Turn",
        questions=(
            "What do I do on my turn?",
            "What are the steps of a turn, in order?",
            "Which direction does play go?",
            "How many actions do I get per turn?",
            "How far do I move the fader?",
            "Can I move two faders?",
            "How many spaces does a fader go up?",
        ),
    ),
    Topic(
        "must-act",
        "No passing",
        "You must move one fader up a single space and do exactly one of its two actions. There is no passing, no "
        "taking both, and no using another fader's action. All three faders are open to you, whichever was moved last.",
        aliases=("pass",),
        section="Player's Turn",
        questions=(
            "Can I pass or skip my turn?",
            "Can I move a fader without doing the action?",
            "Can I do both the MONO and the STEREO action?",
            "Can I pick the same fader as the previous player?",
            "Can I move a fader and do nothing?",
            "Is the action compulsory?",
        ),
    ),
    Topic(
        "mono-stereo",
        "MONO and STEREO actions",
        "MONO, on the left, is for you alone. STEREO, on the right, also gives the others something and refreshes that "
        "market. Construction fader: build a construction (MONO) or a stage (STEREO). Artist fader: book an artist or "
        "collect money. Project fader: complete a project or sell projects.",
        aliases=("mono", "stereo", "six actions"),
        section="Actions; Player's Turn",
        questions=(
            "What is the difference between MONO and STEREO?",
            "Which actions are there?",
            "Which actions benefit the other players?",
            "What are the left and right actions?",
            "What can I do with each fader?",
        ),
    ),
    Topic(
        "fader-benefit",
        "The benefit beside a fader",
        "If there is a benefit to the right of where the fader stops, you get it at once, before your action. So money "
        "from it can pay for the action. Only the player who moved the fader gets it.",
        section="Player's Turn; Benefits",
        questions=(
            "Do I get the fader bonus before or after my action?",
            "Can I spend the money from the fader space this turn?",
            "Who gets the icon next to the fader?",
            "The fader landed next to a coin or a symbol",
        ),
    ),
    Topic(
        "money",
        "Money",
        "Nobody can hold more than 50; anything beyond that is lost. At the end, every full 5 is worth 1 VP.",
        "The limit of 50 applies after each single gain. A price must be in hand in full; the fader's benefit comes "
        "first and counts towards it.",
        aliases=("cap", "limit", "pay", "cost", "cash", "50"),
        section="Player's Area",
        questions=(
            "Is there a maximum amount of money?",
            "What if I go over 50?",
            "Can I buy something that I cannot afford?",
            "My money would go past the end of the track",
            "Can I have more than 50 coins?",
        ),
    ),
    Topic(
        "collect",
        "Collecting money",
        "Refill the artist market and take your attendance + ticket price, or 5 if that is more. Everyone else "
        "collects their own ticket price, with no minimum.",
        aliases=("income", "minimum"),
        section="4) STEREO: Collect Money",
        questions=(
            "How much do I get when I collect money?",
            "What do the other players get when I collect money?",
            "My attendance and ticket price add up to less than 5",
            "Does the minimum of 5 apply to everyone?",
            "How do I get more money?",
            "Do the others get paid when I take money?",
            "What is the least that I can collect?",
            "I am out of money, how do I get some?",
        ),
    ),
    Topic(
        "refresh",
        "Refreshes",
        "After the action that took a fader to its end, everybody is paid: attendance + ticket price for the "
        "construction fader (with no minimum), sponsors for the other two. Then the master fader goes up, that market "
        "is refreshed and the fader returns to its start.",
        aliases=("payday", "refresh action"),
        section="Refresh Actions",
        questions=(
            "What happens when a fader reaches the top of its track?",
            "Does the refresh come before or after my action?",
            "Do I still take my action first if the fader hits the top?",
            "Does everyone get income in a refresh, or just me?",
            "Where does the fader go back to?",
            "What triggers a refresh?",
            "When does everybody get paid?",
            "Where does a fader reset to?",
        ),
    ),
    Topic(
        "refresh-constructions",
        "The construction fader's refresh",
        "Every player collects their attendance + ticket price; the minimum of 5 belongs only to the Collect Money "
        "action. Then the master fader goes up, the construction market's gaps are filled from the bag, and the fader "
        "resets to the space for your number of players.",
        aliases=("refresh constructions",),
        section="1) Refresh Constructions",
        questions=(
            "What happens when the construction fader hits the top?",
            "What income does the construction refresh pay?",
            "Is there a minimum of 5 in the construction refresh?",
        ),
    ),
    Topic(
        "refresh-artists",
        "The artist fader's refresh",
        "Every player collects the sum of their sponsors. Then the master fader goes up, the artist market's gaps are "
        "filled from the bag, with its other tiles staying, and the fader resets to the space for your number of "
        "players.",
        aliases=("refresh artists",),
        section="2) Refresh Artists",
        questions=(
            "What happens when the artist fader hits the top?",
            "What income does the artist refresh pay?",
            "Are the old artists discarded in a refresh?",
        ),
    ),
    Topic(
        "refresh-projects",
        "The project fader's refresh",
        "Every player collects the sum of their sponsors. Then the master fader goes up, any projects on the market "
        "spaces with the discard icon are thrown away, and the fader resets to the space for your number of players. "
        "Afterwards slide and refill the market.",
        aliases=("refresh projects",),
        section="3) Refresh Projects",
        questions=(
            "What happens when the project fader hits the top?",
            "What income does the project refresh pay?",
            "Which projects are discarded from the market in a refresh?",
            "What is the icon below some project market spaces?",
        ),
    ),
    Topic(
        "sponsors",
        "Sponsors",
        "Sponsors pay every player at each artist and each project refresh, but not at a construction refresh, nor "
        "when they are built. Add up those on your constructions and on obstructions that you have surrounded. The "
        "sponsor counter marks that sum on your money track.",
        aliases=("sponsor counter",),
        section="Constructions; 2) Refresh Artists",
        questions=(
            "When do sponsors pay out?",
            "Do I get the sponsor money immediately?",
            "Do sponsors on surrounded obstructions count for income?",
            "What is the sponsor counter token for?",
            "How do I work out my sponsor income?",
            "What do sponsors do?",
        ),
    ),
    Topic(
        "markets",
        "Refilling the markets",
        "Between turns, top up the construction or artist market once it is down to 3 tiles or fewer, and not after "
        "every purchase. Building a stage also refills the constructions, collecting money the artists, and a refresh "
        "its own market. Whenever the project market has a gap after a turn, slide its cards along the arrows and fill "
        "up from the deck.",
        aliases=("refill", "bag"),
        section="Refresh Markets",
        questions=(
            "When do we refill the market?",
            "Do I replace a tile right after buying it?",
            "Only 3 artists or constructions are left in the market",
            "How do the project cards slide?",
            "Is a new project revealed immediately when one is taken?",
            "There is a gap in the project row",
            "The market is nearly empty",
        ),
    ),
)
