"""The look-up on the end of the game, and the score."""

from companion.core.topics import Topic

TOPICS = (
    Topic(
        "end",
        "The end of the game",
        "Once the master fader is at the top, the round is played out to the last seat, on the first player's right, "
        "so that all have had as many turns. If that player brought it there, nobody plays again. The refresh that "
        "brings it there is paid.",
        "Refreshes in those last turns pay as well, and the master fader stays put.",
        aliases=("last turn", "master", "master fader", "turns left", "game over", "final round"),
        section="Master Fader",
        questions=(
            "When does the game end?",
            "Does everyone get one more turn?",
            "Who takes the last turn?",
            "Do we finish the round?",
            "The last player triggered the end",
            "How many rounds does the game last?",
            "Do we all get the same number of turns?",
            "What happens when the master fader reaches the top?",
            "Does everyone get equal turns?",
        ),
    ),
    Topic(
        "master-moves",
        "When the master fader moves",
        "It goes up one step with each refresh, that is, whenever any of the three action faders has reached its end. "
        "It shows how near the end of the game is.",
        section="Refresh Actions; Master Fader",
        questions=(
            "What makes the master fader go up?",
            "Does the master fader move every turn?",
            "What is the big fader for?",
        ),
    ),
    Topic(
        "last-income",
        "Income at the last refresh",
        "It is paid. Everyone collects before the master fader moves, so the refresh that ends the game still pays, "
        "even on the very last turn.",
        section="FAQ",
        questions=(
            "Do we still get income when the game ends?",
            "Do we collect money if the master fader hits the top?",
            "Is there a final payout before scoring?",
        ),
    ),
    Topic(
        "scoring",
        "Scoring",
        "Add up the lineup (each genre's final VP × your artists of it), your lowest track, objectives, the venue's "
        "constructions, project sets, each stage by its artists, and 1 VP for every full 5 money. Nothing else scores. "
        "The list is printed to the right of the master fader, and on the player aid.",
        aliases=("score", "vp", "victory points", "points", "scorepad"),
        section="End of the Game and Scoring; FAQ",
        questions=(
            "What gives points in the end?",
            "How does final scoring work?",
            "Is there a reminder of the scoring categories?",
            "Do constructions score?",
        ),
    ),
    Topic(
        "lineup-score",
        "What artists score",
        "Each artist scores the VP that its genre's knob shows at the end of the game, whatever the volume was when "
        "you booked it. Multiply by your artists of that genre, leaving out those who clash.",
        section="End of the Game and Scoring; Artists",
        questions=(
            "How many points is an artist worth?",
            "Do artists score by the final volume?",
            "How do I score my lineup?",
            "How many points do my bands give at the end?",
        ),
    ),
    Topic(
        "clash",
        "Artists who play at the same time",
        "Where your artists share a time slot on different stages, only one of them may score for the lineup.",
        "The page on artists applies this to any two; the scoring section and its example only to two of one genre. "
        "The default is the scoring section. The house rule clash=any keeps just the most valuable artist of each "
        "slot. Either way, all artists count for stages and tie-breaks.",
        aliases=("same time", "overlap", "house rule"),
        section="End of the Game and Scoring; Artists",
        questions=(
            "Two of my artists play at the same time, do both score?",
            "Do artists of different genres in the same time slot clash?",
            "Can I book two bands of one genre in the same row?",
            "Two artists overlap on different stages",
        ),
    ),
    Topic(
        "track-score",
        "What the tracks score",
        "Only the lowest of your three tokens (amenities, attendance and ticket price) scores: take the VP to the "
        "right of it. The two higher ones add nothing.",
        aliases=("lowest track",),
        section="End of the Game and Scoring",
        questions=(
            "Do I score all three tracks?",
            "How many points do I get for attendance, amenities and ticket price?",
            "Which track counts at the end, the lowest or the highest?",
        ),
    ),
    Topic(
        "sets",
        "Project sets",
        "Completed projects score in groups of different categories, by the table on the player board. You can have "
        "several groups, so a repeated category starts another. Cards in hand are not scored.",
        "The largest set is made first: one of each category, then one of each that is left, and so on.",
        aliases=("groups",),
        section="End of the Game and Scoring",
        questions=(
            "How do projects score?",
            "Do duplicate projects of the same category give points?",
            "Can I score more than one set of projects?",
            "Are projects left in my hand worth points?",
            "Why complete projects of different categories?",
            "How many points are my projects worth?",
        ),
    ),
    Topic(
        "stage-score",
        "What stages score",
        "Each lineup board scores by its number of artists, from the table at its foot. A stage with no artist gives "
        "negative VP.",
        aliases=("empty stage",),
        section="End of the Game and Scoring; Lineup Boards",
        questions=(
            "Is there a penalty for an empty stage?",
            "How many points is a stage worth?",
            "Do I lose points for a stage without artists?",
            "How many points for a full stage?",
            "What is the table at the bottom of a lineup board?",
        ),
    ),
    Topic(
        "money-score",
        "What money scores",
        "Every full 5 money left at the end is 1 VP, rounded down.",
        section="End of the Game and Scoring",
        questions=(
            "Is leftover money worth points?",
            "Do I round my money up or down?",
            "How many VP do I get for my money?",
            "How much money makes a point?",
        ),
    ),
    Topic(
        "ties",
        "Ties",
        "Equal VP are settled by artists in the lineup, then attendance, amenities, completed objectives and money. "
        "Players who are level in all five win together.",
        "Attendance and amenities are compared by their printed values. The tie-breakers order the lower places too, "
        "as far as their figures have been given.",
        aliases=("tie-break", "tiebreaker", "tied", "draw", "winner", "win"),
        section="End of the Game and Scoring",
        questions=(
            "Who wins if we have the same score?",
            "What is the tiebreaker at the end?",
            "Can we share the victory?",
            "We are level on points at the end",
        ),
    ),
)
