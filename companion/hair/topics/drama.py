"""The look-up on Drama cards."""

from companion.core.topics import Topic

TOPICS = (
    Topic(
        "drama",
        "Drama",
        "Cards stay unseen until the Dice phase is over, and then all are revealed together. One hits only if you did "
        "what it names this round, at a location of its colour; otherwise discard it. A white DUUUDE card always hits. "
        "Lose as much as you have, and of two outcomes pick one that you can do.",
        aliases=("duuude",),
        section="Phase 2: Drama",
        questions=(
            "Does a Drama card affect me if I did not go to that location?",
            "When do we reveal and resolve Drama?",
            "What does a white Drama card do?",
            "What does the coloured border mean?",
            "The card says if you performed or partied, and I did not",
            "Do all Drama cards apply?",
            "When do we flip the Drama cards over?",
        ),
    ),
    Topic(
        "drama-sources",
        "When you draw Drama",
        "In three ways: for each 6 that you place, for placing your fourth die, and for taking the tucked card. They "
        "add up.",
        section="Phase 1: Dice",
        questions=("How do I get Drama cards?", "How can I avoid Drama?"),
    ),
    Topic(
        "peeking",
        "Looking at a Drama card",
        "Nobody may look before the Drama phase, not even at their own cards. If you see one by accident, discard it "
        "and draw a new one, unseen.",
        aliases=("peek",),
        section="FAQs; Phase 1: Dice",
        questions=(
            "Can I look at my Drama cards?",
            "I accidentally saw my Drama card",
            "I looked at my Drama card by mistake",
            "Are Drama cards kept face down?",
        ),
    ),
    Topic(
        "cannot-lose",
        "Losing what you do not have",
        "Give up as much as you have, and forget the remainder.",
        section="FAQs",
        questions=(
            "Drama makes me lose more Fans or Volume than I have",
            "Can I go negative?",
            "The card takes a Song or Gear, and I have none",
            "What if I cannot pay for a Drama card?",
            "I owe more Volume to a Drama card than I have",
        ),
    ),
    Topic(
        "two-outcomes",
        "A Drama card with a choice",
        "If only one of the two outcomes is possible for you, you must take that one. You cannot pick the impossible "
        "one to escape the card.",
        section="FAQs",
        questions=(
            "Can I choose the Drama option that I cannot do?",
            "I cannot do one of the two options",
            "Can I pick the impossible option to dodge a Drama card?",
        ),
    ),
    Topic(
        "undone",
        "Undone progress",
        "When Drama takes away something just achieved, such as the Song that finished your Album, its Awesome and its "
        "Record Deal requirement go too.",
        "A Song, a Fan milestone or the white line gives its Awesome back only if lost in the round that earned it, "
        "and can then be earned again. Auditions are part of round 1. Kicking Ass stays unless a card takes it.",
        aliases=("lose song", "take back"),
        section="Phase 2: Drama",
        questions=(
            "Drama made me discard a Song, is my Album still complete?",
            "Can I lose a requirement that I already completed?",
            "Do I lose the Awesome from a lost Song?",
        ),
    ),
    Topic(
        "emergency",
        "Emergency Calls",
        "An optional token, one for each band for the whole game, that throws a Drama card away unresolved. A new "
        "Manager brings no second one. The house rule emergency=off leaves them out.",
        section="Managers; Replacements",
        questions=(
            "Can I cancel a Drama card?",
            "How many Emergency Calls do I get?",
            "Do I get another Emergency Call with a new Manager?",
            "Do we have to play with the Emergency Call tokens?",
            "Is there a way to ignore or avoid a bad Drama card?",
        ),
    ),
    Topic(
        "used-drama",
        "Drama cards afterwards",
        "Read them out for fun. A card that missed is discarded, and you may keep those that hit as the story of your "
        "band.",
        section="Phase 2: Drama",
        questions=("Do I keep resolved Drama cards?", "Should we read the cards aloud?"),
    ),
)
