"""The look-up on a round, and placing dice."""

from companion.core.topics import Topic

TOPICS = (
    Topic(
        "round",
        "A round",
        "Four phases: Dice, Drama, Flyers and Reset. The Reset begins with the win check.",
        aliases=("phase", "next"),
        section="How to Play",
        questions=("What are the phases of a round, in order?", "How does a round go?"),
    ),
    Topic(
        "turn",
        "A turn",
        "Place one die on a free space and take the reward at once. Play goes clockwise from the band with the Guitar "
        "until all have placed three of their four.",
        aliases=("order",),
        section="Phase 1: Dice",
        questions=(
            "What do I do on my turn?",
            "How many dice do I place each round?",
            "Do I get my reward immediately?",
            "Can I place all my dice at once?",
            "What is the turn order?",
            "Why do I place only 3 of my 4 dice?",
        ),
    ),
    Topic(
        "dice",
        "Dice",
        "Everybody rolls four dice at the same time, once a round. Higher ones earn more, but each 6 that you place "
        "draws a Drama card, face down, before you take the reward. A 6 that you only roll draws nothing.",
        "A die counts as placed, not as rolled: one changed to a 6 draws a card, and a 6 changed to less does not.",
        aliases=("die", "roll", "six", "6"),
        section="Phase 1: Dice",
        questions=(
            "How many dice do I roll?",
            "Is there a penalty for a 6?",
            "What happens when I place a 6?",
            "Do I take Drama for rolling a six, or only for placing it?",
            "Do two sixes mean two Drama cards?",
            "Do we all roll at the same time?",
            "Are high numbers better?",
            "Why are sixes bad?",
        ),
    ),
    Topic(
        "beast",
        "Mark of the Beast",
        "Three 6s in your opening roll of a round earn 3 Awesome.",
        "Four 6s pay the same, once.",
        aliases=("666", "three sixes"),
        section="Phase 1: Dice",
        questions=("What happens if I roll three 6s?", "Is there a bonus for triple sixes?"),
    ),
    Topic(
        "tuck",
        "The tucked card",
        "After the roll, the start player hides a Drama card, unseen, under any of the 8 locations. Whoever goes there "
        "first takes it face down, even the start player; if nobody does, the start player must.",
        aliases=("tucked",),
        section="Phase 1: Dice",
        questions=(
            "What does the first player do with a Drama card?",
            "Who gets the Drama card under a location if nobody goes there?",
            "Can the start player look at the card that they tuck?",
            "Is the card tucked before or after rolling?",
            "Where can I put the hidden Drama card?",
            "Do I take my own tucked card?",
            "I went to the location with the hidden card",
            "Nobody took the face-down card",
        ),
    ),
    Topic(
        "fourth-die",
        "The fourth die",
        "When all have placed three, only the band with the lowest total on those three may place its last die, and "
        "draws a Drama card for it, or two if it is a 6. Bands tied for lowest each get the choice, in turn order.",
        "The total counts the dice as placed.",
        aliases=("4th die", "lowest total", "pass", "overtime"),
        section="Phase 1: Dice",
        questions=(
            "Who gets to place the fourth die?",
            "What if we tie for the lowest total?",
            "Do I draw Drama for the extra die?",
            "Does my unplaced die count in the total?",
            "What happens to my leftover die?",
            "What is the downside of the extra die?",
            "Why would I place low numbers?",
            "Who gets an extra turn?",
        ),
    ),
    Topic(
        "fourth-optional",
        "Declining the fourth die",
        "You never have to place it. If it is a 6, placing it draws two Drama cards, one for the 6 and one for the "
        "extra turn, and leaving it draws none.",
        section="FAQs",
        questions=("Must I place my 4th die if I am lowest?", "My leftover die is a 6, how many Drama cards do I get?"),
    ),
    Topic(
        "same-location",
        "Two dice at one location",
        "You may put more than one of your dice at a location in a round, while it has a free dice space. The red "
        "venues are the exception: one die a band at each.",
        section="FAQs",
        questions=(
            "Can I place two dice at the same location?",
            "Can I go to the same place twice in a round?",
            "Can I practice, party or write a Song twice?",
            "Can I go where another player already is?",
            "Can I visit the Gear Shop or Pinkie's again in the same round?",
            "Can I put more than one die in a place?",
        ),
    ),
    Topic(
        "full",
        "Full locations",
        "A location with every dice space taken is closed for the round, except to a Groupie or a Manager's ability. "
        "You may visit a location twice, but not a venue.",
        aliases=("dice spaces", "location"),
        section="Phase 1: Dice",
        questions=(
            "Can I place a die where all the spaces are taken?",
            "Can I be blocked from a location?",
            "There is no space left at the location",
        ),
    ),
    Topic(
        "first-space",
        "The first dice space",
        "Dice fill a location from the left, except at the Gear Shop. The first space gives 1 extra: Volume at the "
        "Practice Space, a Flyer at Pinkie's, a Boost token at Lucky 7, a point of Song score at Sundown Sound, and "
        "Awesome at a venue.",
        aliases=("leftmost",),
        section="The Locations",
        questions=("Is there a bonus for being first at a location?", "Can I choose which dice space I take?"),
    ),
    Topic(
        "locations",
        "The eight locations",
        "The Gear Shop gives Gear, the Practice Space Volume, Pinkie's Printing Flyers, Lucky 7 Boost tokens, and "
        "Sundown Sound Songs. The three red venues are for Shows, which earn Awesome and Fans.",
        section="Quick Reference; The Locations",
        questions=("What locations are there?", "Where can my dice go?"),
    ),
    Topic(
        "slash",
        "What a slash means",
        'A slash (/) means "or". With 2 Awesome / 25 Fans you choose one, and do not get both.',
        section="FAQs",
        questions=("Do I get both rewards when there is a slash between them?", "Does it mean and or or?"),
    ),
    Topic(
        "owed",
        "What is owed",
        "Flyers to post, Boost tokens to enter, a choice, a fourth Gear token and Volume over 11 stay owed until they "
        "are settled or skipped. The turn or the phase waits for them. A slash on a card is a choice.",
        aliases=("take", "skip", "choice"),
        section="Phase 1: Dice",
    ),
    Topic(
        "reset",
        "The Reset",
        "If nobody has won: a Boost token on each unvisited location, a new Show wherever one was played, three fresh "
        "Gear tokens, dice back, and the Guitar to the left.",
        "The order is that of the main text; the Quick Reference swaps Gear and dice.",
        section="Phase 4: Reset",
        questions=(
            "What do we do at the end of a round?",
            "In which order are the clean-up steps?",
            "When do I get my dice back?",
        ),
    ),
)
