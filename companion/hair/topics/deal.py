"""The look-up on Awesome, Fans and the Record Deal."""

from companion.core.topics import Topic

TOPICS = (
    Topic(
        "deal",
        "Winning the Record Deal",
        "Have three of these four as a round ends: 30 Awesome, your Album, 250 Fans, and Kicking Ass at level III. A "
        "card's back asks for slightly different things. Between several bands: most requirements, then Awesome, then "
        "Fans.",
        "The books are read after the Flyer rewards, and Groupies can be cashed until then. Bands that are level in "
        "everything tie, and the game is over.",
        aliases=("win", "winner", "record deal", "requirements", "goal"),
        section="Rock & Roll Dreams",
        questions=(
            "How do I win?",
            "Do I need all four requirements?",
            "How many Awesome points or Fans do I need to win?",
            "Do I have to Kick Ass at level III or finish the Album to win?",
            "What does the label want?",
            "How many goals do I need?",
        ),
    ),
    Topic(
        "game-end",
        "When the game ends",
        "Nobody wins in the middle of a round. Check at the start of the Reset, after Drama and Flyers: the game ends "
        "if a band has 3 of its 4 requirements then. There is no set number of rounds.",
        aliases=("end", "win check"),
        section="Rock & Roll Dreams; Phase 4: Reset",
        questions=(
            "Do I win immediately when I complete my third requirement?",
            "Do we finish the round?",
            "When do we check for a winner?",
            "How many rounds are there?",
            "I have three goals in the middle of a round, is it over?",
        ),
    ),
    Topic(
        "ties",
        "Several bands win at once",
        "The most completed requirements win, then the most Awesome, then the most Fans. If that is level too, the "
        "rulebook's answer is to play again.",
        aliases=("tie", "tie-break", "tiebreaker"),
        section="Rock & Roll Dreams",
        questions=(
            "What if two players get the Record Deal in the same round?",
            "Who wins a tie?",
            "We are still even after all tiebreaks",
        ),
    ),
    Topic(
        "deal-card",
        "The Record Deal card",
        "Take one at random, and choose its side at setup. The fronts are all the same, and each back differs a "
        "little. Mark a requirement that you have met by covering it with one of your Flyers.",
        section="Setup; Rock & Roll Dreams",
        questions=(
            "Which side of the Record Deal card do I use?",
            "Does everyone have the same goals?",
            "How do I track completed requirements?",
            "Is the back of the Record Deal different?",
        ),
    ),
    Topic(
        "awesome",
        "Awesome points",
        "Awesome is the game's points, kept on two knobs for tens and ones; 30 meet a Record Deal requirement. It "
        "comes from Shows, good Songs, Flyer majorities, Boost tokens, Groupies, Fan milestones and the white line.",
        section="Band Boards",
        questions=("How do I earn Awesome?", "Why are there two Awesome knobs?"),
    ),
    Topic(
        "fans",
        "Fans",
        "Fans come in 25s, mostly from Flyer majorities and from Shows. They get you into better venues, and 250 meet "
        "a Record Deal requirement. Reaching 300, 400 and 500 earns 2, 4 and 6 Awesome.",
        "Each milestone pays once a game, unless it is undone in the same round.",
        aliases=("milestone",),
        section="Band Boards",
        questions=(
            "How do I get more Fans?",
            "What are Fans for?",
            "What do I get at 300, 400 or 500 Fans?",
            "What are the numbers beside the Fans knob?",
            "How much is one step on the Fans knob?",
            "Is there a bonus for lots of Fans?",
        ),
    ),
)
