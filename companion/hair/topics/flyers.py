"""The look-up on printing and posting Flyers, and what they earn."""

from companion.core.topics import Topic

TOPICS = (
    Topic(
        "flyers",
        "Flyers",
        "At Pinkie's a die of 1–2 prints 1 Flyer, 3–4 prints 2 and 5–6 prints 3; the first space adds 1. Post them at "
        "once at any venues, or at Lucky 7 with four players. They stay from round to round, and each of yours on top "
        "adds 1 to a Performance there.",
        aliases=("pinkie's printing", "print"),
        section="Pinkie's Printing",
        questions=(
            "How many Flyers do I get at Pinkie's?",
            "How do I make Flyers?",
            "What does the first to visit Pinkie's get?",
            "What are Flyers for?",
        ),
    ),
    Topic(
        "posting",
        "Where Flyers go",
        "Post all of them at once, split as you like among any of the three venues. Lucky 7 takes Flyers too, but only "
        "with 4 players. None is saved for later.",
        aliases=("post",),
        section="Pinkie's Printing",
        questions=(
            "Where can I post my Flyers?",
            "Can I split Flyers between locations?",
            "Can I keep Flyers for a later turn?",
            "Can I put Flyers at Lucky 7 with 2 or 3 players?",
            "Do I have to post my Flyers immediately?",
        ),
    ),
    Topic(
        "flyer-war",
        "The Flyer war",
        "A place has three Flyer spaces, and the empty ones must be filled first. Only when they are full may you "
        "cover a rival's Flyer. The top one counts, and a covered one counts for nothing.",
        "You cannot cover your own. A Flyer that is taken down uncovers the one beneath.",
        aliases=("cover",),
        section="Pinkie's Printing",
        questions=(
            "When can I cover an opponent's Flyer?",
            "Can I cover a Flyer while there is an empty space?",
            "Do buried Flyers still count?",
            "Can I put a Flyer on top of my own?",
            "Can I paste over someone else's Flyer?",
            "How many Flyers fit at a location?",
            "Does only the top Flyer count?",
        ),
    ),
    Topic(
        "majority",
        "Flyer rewards",
        "In every Flyers phase, the one band with the most top Flyers at a place picks 2 Awesome or 25 Fans, for each "
        "such place. A tie pays nobody.",
        "Until the round ends, a reward follows the Flyers: if they change, the old leader gives it back.",
        aliases=("flyers phase", "most flyers"),
        section="Phase 3: Flyers",
        questions=(
            "What do I get for having the most Flyers?",
            "What if we tie for Flyers at a location?",
            "Can I win the reward at several locations?",
            "Do I get both Fans and Awesome for a majority?",
            "When do Flyers pay out?",
            "We have the same number of Flyers",
            "We each have one Flyer there, who scores?",
        ),
    ),
    Topic(
        "flyers-stay",
        "Flyers stay up",
        "Flyers are not removed between rounds or after a Show. They can win the reward again every round, until a "
        "rival covers them.",
        section="Phase 3: Flyers",
        questions=(
            "Do we clear the Flyers at the end of the round?",
            "Can the same Flyers score again next round?",
            "Are my Flyers used up when I perform?",
        ),
    ),
    Topic(
        "flyer-supply",
        "Tall stacks, and running out of Flyers",
        "If a stack gets too tall, keep its top 3 Flyers and hand the others back to their owners. If you run out of "
        "Flyers, do that to the biggest stack.",
        section="FAQs",
        questions=(
            "I have no Flyer tokens left",
            "The pile of Flyers keeps falling over",
            "The Flyer stack is too tall and topples",
        ),
    ),
)
