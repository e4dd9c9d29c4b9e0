"""The look-up on the public objectives."""

from companion.core.topics import Topic

TOPICS = (
    Topic(
        "objectives",
        "Objectives",
        "A speed objective is claimed on your own turn, once, in the best place still free. An end objective ranks "
        "everybody after the game: tied players share a place, the next player gets the very next place, and a player "
        "with none of what it counts gets nothing.",
        "You can still claim until the next player's first move. With no place left there is no claim. A marker on "
        "either kind is a completed objective in a tie-break. Where the books count a track, an end objective goes by "
        "steps climbed, so a token on the start places no marker; a speed objective goes by the printed value.",
        aliases=("objective", "claim", "count", "goal", "marker"),
        section="Public Objectives",
        questions=("How do objectives work?", "How many points is an objective worth?"),
    ),
    Topic(
        "choosing-objectives",
        "Which objectives are in play",
        "Four: two A cards and two B cards, drawn at random or chosen, in any mix of speed and end objectives. Speed "
        "cards make for more of a race. For a first game take the four with a hand in the corner. The reference sheet "
        "explains each card.",
        section="Public Objectives; Main Setup",
        questions=(
            "How many objectives do we use?",
            "Which objectives for our first game?",
            "What does the hand symbol on an objective mean?",
            "Can we pick the objectives ourselves?",
        ),
    ),
    Topic(
        "speed",
        "Speed objectives",
        "Claim one only during your own turn, by putting your marker on the leftmost free place below it. It takes no "
        "action, and you may claim several in a turn, but each card only once. Those who get there later take the next "
        "places, for fewer VP.",
        section="Speed Objectives",
        questions=(
            "Can I claim an objective on someone else's turn?",
            "Can I complete two objectives in one turn?",
            "Can I score the same objective twice?",
            "Can I still complete an objective after another player has?",
            "Does claiming an objective use my action?",
            "Where does my marker go?",
            "Where does my cube go when I complete an objective?",
            "Do I get more points for being first to an objective?",
            "I met an objective during another player's turn",
        ),
    ),
    Topic(
        "end-objectives",
        "End of game objectives",
        "They are judged only after the last turn, with the best player's marker furthest left. Tied players share a "
        "place and its VP, and the next player takes the very next place. With none of what the card counts, you place "
        "no marker and score nothing.",
        section="End of Game Objectives",
        questions=(
            "What if we tie on an end game objective?",
            "Two are tied for first on an objective, is the next second or third?",
            "Do I score an objective if I have zero of the thing?",
            "When are end objectives evaluated?",
            "Does the last player get points for an end objective?",
        ),
    ),
)
