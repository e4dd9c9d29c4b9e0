"""The look-up on venues and performing."""

from companion.core.topics import Topic

TOPICS = (
    Topic(
        "show",
        "Shows",
        "Add the die, the rating that the card tests, your top Flyers there and 1 for every 2 Volume spent, and read "
        "the card's chart. The setlist bonus pays for each matching Song. The first of a venue's two spaces headlines "
        "for 1 Awesome; a band cannot take both.",
        "Even a Show that sucked earns the setlist bonus and the Sticker.",
        aliases=("venue", "perform", "performance", "performance score"),
        section="Anatomy of a Show Card",
        questions=(
            "How do I calculate my Performance score?",
            "Do my Flyers help at a Show?",
            "Do I use Rock or Hotness when I perform?",
            "What do I add to my die at a Show?",
            "How does performing work?",
        ),
    ),
    Topic(
        "pay-to-play",
        "Getting a Show",
        "Before placing the die, meet any one item of the To Play line at the top of the venue: Fans, Songs, or Volume "
        "that you pay. Fans and Songs are only shown, not spent. The Bourbon Bar asks for 50 Fans, or 1 Song, or 2 "
        "Volume. The lower levels must have been played too.",
        aliases=("to play", "pay", "qualify"),
        section="Venues (Shows)",
        questions=(
            "What do I need to play at a venue?",
            "Do I need all the To Play requirements, or just one?",
            "Can I pay Volume to perform without enough Fans?",
            "Do I spend the Fans or Songs to get in?",
            "Can I play the Bourbon Bar with no Fans or Songs?",
            "What is pay-to-play?",
            "How do I qualify for a Show?",
        ),
    ),
    Topic(
        "sticker",
        "Venue levels",
        "Play level I before II, and II before III; paying Volume does not skip a level. Put a Sticker on a venue the "
        "first time that you perform there. You can always go back to a lower level.",
        aliases=("level",),
        section="Venues (Shows)",
        questions=(
            "Can I go straight to the level III venue?",
            "What are the Stickers for?",
            "Can I play a venue again in a later round?",
            "Can I skip level 1 or 2 by paying?",
            "Do I have to Kick Ass to move up a level?",
            "Do I have to play the venues in order?",
            "Can I go back to a smaller venue?",
            "What unlocks the next venue?",
        ),
    ),
    Topic(
        "headliner",
        "Headliner and opener",
        "A venue has 2 dice spaces. The band on the left one headlines and gets 1 Awesome at once. Another band may "
        "open on the second, and performs in the same way without that bonus.",
        aliases=("opener", "opening act"),
        section="Venues (Shows)",
        questions=(
            "What does the headliner get?",
            "How many bands can play a venue in a round?",
            "Can two players perform the same Show?",
            "Does the second band at a venue get less?",
        ),
    ),
    Topic(
        "own-opener",
        "Opening for yourself",
        "You cannot. A band puts only one die at each venue in a round, so the second space is for a rival. Other "
        "venues are still open to you, and any other location takes several of your dice.",
        section="FAQs",
        questions=(
            "Can I open for myself?",
            "Can I put two dice at the same venue?",
            "Can I play the same Show twice in one round?",
            "Can I take both spaces at a venue?",
            "Can I be my own opening act?",
            "Can I be both headliner and opener?",
        ),
    ),
    Topic(
        "show-rewards",
        "Sucked, Rocked and Kicked Ass",
        "Each Show card has its own chart, whose top row is Kicking Ass. At the Bourbon Bar you Kick Ass from 12 (2 "
        "Awesome and 25 Fans), Rock from 8 (2 Awesome), and below that you Suck (1 Awesome). At Spacewood you Kick Ass "
        "from 14 (5 Awesome and 25 Fans), Rock from 10 (4 Awesome), or else Suck (1 Awesome).",
        aliases=("kick ass", "spacewood", "bourbon bar"),
        section="Anatomy of a Show Card",
        questions=(
            "What score do I need to Kick Ass?",
            "Do I get anything if my Show sucks?",
            "What are the rewards for a Show?",
            "What does Kick Ass mean?",
            "What if my Performance score is low?",
        ),
    ),
    Topic(
        "setlist",
        "The setlist bonus",
        "On top of the chart's reward, a Show pays its bonus once for each of your Songs that fits, so three such "
        "Songs triple it. You keep the Songs. The Bourbon Bar gives 25 Fans a Hit, and Spacewood 1 Awesome a Power "
        "Ballad.",
        section="Anatomy of a Show Card",
        questions=(
            "Do I get the setlist bonus for every matching Song?",
            "Do my Songs give a bonus when I perform?",
            "Do I get the setlist bonus if I sucked?",
            "Do I discard Songs after playing them?",
            "What is the Song icon on a Show card?",
            "I have three Power Ballads at Spacewood",
        ),
    ),
    Topic(
        "new-shows",
        "When Show cards change",
        "Only at the Reset. A Show that was performed goes to the bottom of its pile and reveals the next. One that "
        "nobody played stays on top.",
        section="Phase 4: Reset",
        questions=(
            "Does the Show card change right after I perform?",
            "What happens to a Show that nobody played?",
            "When do we get new Shows?",
            "Where does a performed Show card go?",
            "Does a Show that nobody played get swapped?",
        ),
    ),
)
