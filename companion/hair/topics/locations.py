"""The look-up on the Gear Shop, the Practice Space and Lucky 7."""

from companion.core.topics import Topic

TOPICS = (
    Topic(
        "gear",
        "Gear",
        "Any die at the Gear Shop takes the token beside its space; the number does not matter. Gear works at the "
        "location of its colour every time, or once if it has a trash can. It adds to scores and never moves a marker. "
        "With a fourth token you return one. Merch is sold after the Show, so its Fans cannot get you in.",
        "Two copies of a token both work.",
        aliases=("gear shop",),
        section="Gear Shop",
        questions=(
            "How do I get Gear?",
            "Does the value of the die matter at the Gear Shop?",
            "Can I pick any token in the shop?",
        ),
    ),
    Topic(
        "gear-use",
        "Using Gear",
        "A token works every time that you go to the location of its colour, and a white one anywhere. One with a "
        "trash can is discarded after a single use.",
        aliases=("trash can",),
        section="Gear Shop",
        questions=(
            "How often can I use my Gear?",
            "What does the trash can icon mean?",
            "What do the colours of Gear tokens mean?",
            "Do I keep Gear from round to round?",
            "Is Gear used up, or is it permanent?",
            "Where does my Gear work?",
        ),
    ),
    Topic(
        "gear-limit",
        "How much Gear a band can hold",
        "Three tokens at most. You may take a fourth, but must then discard one.",
        section="Gear Shop",
        questions=(
            "Is there a limit on Gear?",
            "What if I get a 4th piece of Gear?",
            "My Gear slots are full",
            "How many pieces of Gear can I carry?",
        ),
    ),
    Topic(
        "gear-ratings",
        "Gear that adds to a rating",
        "Red and green Gear never moves your Rating markers. Add its ROCK, HOTNESS or SONGWRITING straight to the "
        "Performance or Song score.",
        section="Gear Shop",
        questions=("Do I move my marker up for Gear that gives Rock?", "Does Gear raise my ratings permanently?"),
    ),
    Topic(
        "gear-refill",
        "Restocking the Gear Shop",
        "The shop is restocked only at the Reset: unclaimed tokens go back in the bag, and 3 new ones are drawn.",
        section="Gear Shop; Phase 4: Reset",
        questions=(
            "Does Gear stay in the shop for the next round?",
            "Is a Gear token replaced as soon as it is taken?",
            "What happens to Gear that nobody took?",
            "When do we refill the shop?",
            "Does unclaimed Gear stay?",
        ),
    ),
    Topic(
        "gear-tokens",
        "What the Gear tokens do",
        "Synergy: 1 more Volume when you practice. Street Team: 1 more Flyer at Pinkie's. Body Guard: 1 Awesome at "
        "Lucky 7. Custom Instruments: 2 more at a Show that tests ROCK. Used once: Producer, 4 more on a Song score, "
        "and Merch, 50 Fans after a Show. The rulebook describes only these and the Roadie.",
        aliases=("synergy", "street team", "producer", "body guard", "bodyguard", "custom instruments"),
        section="Gear Shop",
    ),
    Topic(
        "roadie",
        "Roadies",
        "A Roadie is white Gear, and works anywhere. Before you place a die, it changes the number as the token shows.",
        section="Gear Shop",
        questions=("Can I change the value of a die?", "What do white Gear tokens do?"),
    ),
    Topic(
        "merch",
        "Merch",
        "Merch gives 50 Fans after a Show, and is then discarded. It comes too late to help you meet that Show's Fans "
        "requirement.",
        section="FAQs; Gear Shop",
        questions=(
            "Can I use Merch to get enough Fans to qualify for a venue?",
            "When do I get the Fans from Merch?",
            "When do I sell Merch?",
        ),
    ),
    Topic(
        "practice",
        "Practice Space",
        "A die of 1–2 gives 3 Volume, 3–4 gives 4 and 5–6 gives 5. The first space gives 1 more.",
        section="Practice Space",
        questions=(
            "How much Volume do I get for practicing?",
            "How do I get more Volume?",
            "What does the first to practice get?",
            "What does a 1, 2, 3, 4, 5 or 6 give at practice?",
            "What does the Practice Space chart pay?",
        ),
    ),
    Topic(
        "volume",
        "Volume",
        "Volume is your currency. Every 2 spent add 1 to a Song or Performance score, as many times as you can pay. It "
        "also buys ratings, Manager abilities, Song searches and the way into some Shows. You can go past 11 for a "
        "moment, but must spend down to 11 before your turn ends.",
        "Volume over 11 outside a turn must be spent before the phase ends. Skipping it cuts the knob to 11, which the "
        "rulebook does not offer.",
        aliases=("spend",),
        section="Practice Space",
        questions=(
            "What can I spend Volume on?",
            "How much Volume does it cost to add 1 to my score?",
            "Is there a limit on how much Volume I can spend on a Song or a Show?",
            "Can I pay to boost my score?",
            "What is the money in this game?",
            "Can I pay 4 or 6 Volume for +2 or +3?",
            "Can I spend Volume after seeing my score?",
        ),
    ),
    Topic(
        "volume-limit",
        "More than 11 Volume",
        "11 is the most that you can keep. You may go above it, but must spend down to 11 or less before your turn "
        "ends. If you spend 11 on ratings, the rest stays yours.",
        aliases=("11", "eleven"),
        section="FAQs; Practice Space",
        questions=(
            "What is the maximum Volume?",
            "What happens if I go over 11?",
            "Do I lose the extra Volume?",
            "I have 12 or 13 Volume",
        ),
    ),
    Topic(
        "party",
        "Lucky 7",
        "A die of 1–3 draws 2 Boost tokens and 4–6 draws 3. The first space adds 1, and with four players so does each "
        "of your top Flyers there.",
        section="Lucky 7",
        questions=(
            "How many Boost tokens do I draw when I party?",
            "What do I get at Lucky 7?",
            "Do my Flyers at Lucky 7 give extra tokens?",
            "What is partying for?",
            "What does the first to Lucky 7 get?",
            "What does a 1, 2, 3, 4, 5 or 6 give at Lucky 7?",
        ),
    ),
    Topic(
        "boost",
        "Boost tokens",
        "A token pays at once (Volume, Awesome, Fans, Flyers or a rating) and goes back in the bag; only a Groupie is "
        "kept. At the Reset each location without a die gains one, up to three, for its next visitor.",
        "You collect waiting tokens once your die is down, in time for that location's score and for Volume spent on "
        "it. They come too late to get you into a venue.",
        aliases=("token", "found"),
        section="Lucky 7",
        questions=(
            "Can I save Boost tokens for later?",
            "Do Boost tokens go back in the bag?",
            "What is on the Boost tokens?",
            "What is in the Boost bag?",
        ),
    ),
    Topic(
        "waiting-boosts",
        "Boost tokens on the board",
        "At each Reset, every location where no die was placed gets 1 Boost token, up to 3 in all. The next band to "
        "put a die there takes the rewards of them all before the rest of its turn, and returns them to the bag.",
        section="Phase 4: Reset",
        questions=(
            "What happens to a location that nobody visited?",
            "How many Boost tokens can pile up on a location?",
            "Who gets the tokens lying on a location, and when?",
            "Why is there a token on this location?",
            "Do unused locations get a bonus?",
        ),
    ),
    Topic(
        "groupie",
        "Groupies",
        "Keep it in front of you. On a later turn, spend it to place a die at a full location, beside the others. Or "
        "cash it whenever you like for 1 Awesome. Either way it returns to the bag.",
        "A Groupie's die gets no first-space bonus, and does not let a band play one venue twice in a round.",
        aliases=("cash", "lips"),
        section="Lucky 7",
        questions=(
            "What does a Groupie do?",
            "Can I use a Groupie to go to a full location?",
            "Can I trade a Groupie for Awesome at any time?",
            "Where does a used Groupie go?",
            "What is the token with red lips?",
            "Can I keep a Groupie for later?",
            "Can I use a Groupie on the turn that I draw it?",
            "Does a Groupie go back in the bag?",
        ),
    ),
)
