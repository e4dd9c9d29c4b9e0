"""The look-up on Rockers, ratings, Talents and Managers."""

from companion.core.topics import Topic

TOPICS = (
    Topic(
        "auditions",
        "Creating a band",
        "Two to four bands start with 2 Volume, and with exactly three, a Groupie each. Draw two Rockers for each "
        "instrument (singer, guitar, bass, drums), keep one of each, and discard the others from the game. Then keep "
        "one of two Managers. A weak Rocker may bring a Talent, and an Asset (Volume, Fans or Gear) that you get at "
        "once.",
        aliases=("setup", "start", "band", "rocker"),
        section="Create Your Band",
        questions=(
            "How do I choose my band members?",
            "How many Rockers do I draw?",
            "Can I keep two guitarists or two singers?",
            "What happens to the Rockers that I do not pick?",
            "How do auditions work?",
            "How many members does a band have?",
        ),
    ),
    Topic(
        "assets",
        "A Rocker's Asset",
        "The icon at the top right of a very weak Rocker is an Asset, which you get once, as they join. For Volume or "
        "Fans turn up that knob; for Gear draw a token from the bag, not the shop.",
        aliases=("asset",),
        section="Create Your Band",
        questions=(
            "What is the icon in the top right corner of a Rocker?",
            "My Rocker comes with Gear, which do I get?",
            "When do I get the starting bonus on a Rocker card?",
            "Why would I pick a bad Rocker?",
            "Does my Rocker bring extra Fans or Volume?",
            "Why keep a terrible or weak Rocker?",
        ),
    ),
    Topic(
        "talents",
        "Talents",
        "A Rocker with a + at the bottom left draws a Talent card. It works at the location of its colour, or anywhere "
        "if it is white, as often as you like for as long as its Rocker stays. One with a trash can works once and is "
        "discarded. Work & Play, for one, gives 3 Awesome in a round in which you both go to Lucky 7 and perform.",
        section="Create Your Band",
        questions=(
            "What does the plus on a Rocker card mean?",
            "How often can I use a Talent?",
            "Where can I use a white Talent card?",
            "What does the trash can on a Talent mean?",
            "Who gets a Talent?",
            "Is a Talent one time only?",
            "When does a Talent trigger?",
            "What does the colour of a Talent mean?",
        ),
    ),
    Topic(
        "ratings",
        "Ratings",
        "Add your Rockers' ROCK, HOTNESS and SONGWRITING (0 to 3 each) and count that many pick spaces, 12 at most. A "
        "test uses the white number, 1 to 6: half the spaces, rounded up. A marker raised to space 9 or beyond has "
        "passed the white line and earns 1 Awesome, at auditions too.",
        aliases=("picks", "rock", "hotness", "songwriting"),
        section="Band Ratings",
        questions=(
            "How do I work out my starting ratings?",
            "Do I count pick spaces or the big white numbers?",
            "Which number do I use when a rating is tested?",
            "What is the highest rating?",
            "Where on the track do my guitar picks start?",
            "My Rockers add up to a total, what is my rating?",
            "How does the ratings track work?",
        ),
    ),
    Topic(
        "rating-uses",
        "What each rating is for",
        "ROCK is skill on stage and HOTNESS is charisma: each Show card tests one of them. SONGWRITING is added to "
        "your die when you write a Song.",
        section="Create Your Band",
        questions=("What does Hotness do?", "What is the difference between Rock and Hotness?"),
    ),
    Topic(
        "white-line",
        "The white line",
        "It lies between ratings 4 and 5. Each marker that is raised past it earns 1 Awesome at once, also while you "
        "create your band.",
        section="Band Ratings",
        questions=(
            "What do I get for crossing the line on the ratings track?",
            "Do I get the Awesome if I start past the white line?",
        ),
    ),
    Topic(
        "zero-rating",
        "A rating of zero",
        "Keep that marker off your Band board until the rating improves. The first pick space stands for a total of 1, "
        "not 0.",
        section="FAQs",
        questions=("My band has 0 Songwriting, where does the pick go?", "None of my Rockers has any Rock or Hotness"),
    ),
    Topic(
        "raise",
        "Raising ratings",
        "Once you have 11 Volume, you may spend 11 to buy 4 pick spaces for good, shared among the ratings as you "
        "like. They are spaces, not white numbers. Volume beyond the 11 stays, and less than 11 buys none.",
        "A raise is allowed at any moment. It uses all 4 spaces, unless the track has less room.",
        section="Practice Space",
        questions=(
            "How do I improve my ratings permanently?",
            "Can I split the 4 spaces between ratings?",
            "What do I get for spending 11 Volume?",
            "Do I keep the leftover Volume after upgrading?",
            "Can I raise a rating with less than 11 Volume?",
            "How do I move my markers up?",
            "Is the upgrade 4 spaces or 4 levels?",
            "My Volume is maxed out, what can I buy?",
        ),
    ),
    Topic(
        "manager",
        "Managers",
        "Draw two Managers and keep one. Once a round, pay the Manager's fee in Volume to use the ability. A die that "
        "an ability stacks on a rival's first space gets that space's bonus too, and at a venue shares the headline.",
        aliases=("hire", "fee"),
        section="Managers",
        questions=(
            "How often can I use my Manager?",
            "Does my Manager's ability cost anything?",
            "How do I get a Manager?",
            "Can I use my Manager twice in a round?",
            "Is the Manager's power free?",
            "Do I keep both Managers?",
        ),
    ),
    Topic(
        "stacking",
        "Stacking a die with a Manager",
        "A die that L.A. stacks on a rival's die on a first space gets that space's bonus as well. At a venue it makes "
        "you co-headliner.",
        aliases=("stack", "co-headliner", "L.A."),
        section="FAQs; Managers",
        questions=(
            "Do I get the first space bonus when I stack on top of an opponent's die?",
            "Am I the headliner too if I stack at a venue?",
        ),
    ),
    Topic(
        "kat-diamond",
        "Kat Diamond",
        "This Manager changes a die to any number before you place it, for 1 Volume. For 3 Volume she lets you stack a "
        "die on a rival's space.",
        section="Managers",
    ),
    Topic(
        "replace",
        "Replacements",
        "Draw one new Rocker of the same instrument, or one Manager, and for 1 Volume you may see a second and keep "
        "either. Move each marker by the difference between the two Rockers, so that raises are kept. The old one's "
        "Talent and Asset go, and the new one's come.",
        aliases=("second draw", "quit", "replace a rocker"),
        section="Replacements",
        questions=(
            "How do I replace a Rocker who quits?",
            "Can I draw again if I do not like the new Rocker?",
            "My drummer was kicked out of the band",
            "Can I redraw my new Rocker?",
            "What does it cost to look at a second replacement?",
        ),
    ),
    Topic(
        "replace-who",
        "Which Rocker leaves",
        "If the Drama card names an instrument, that Rocker goes. If it only says to replace a Rocker, you choose "
        "which.",
        section="Replacements",
        questions=("Who picks the band member to be replaced?", "Can I choose which Rocker to lose?"),
    ),
    Topic(
        "replace-ratings",
        "Ratings after a replacement",
        "Move each marker up or down by the difference between the old Rocker and the new. Do not add up the four "
        "cards afresh, or you would lose your permanent raises.",
        section="Replacements",
        questions=(
            "Do I recalculate my ratings when a Rocker is replaced?",
            "Do I keep my upgrades with a new band member?",
        ),
    ),
    Topic(
        "replace-extras",
        "A leaving Rocker's Talent and Asset",
        "Both go: discard the Talent, and give up the Asset's Volume or Fans, or any one Gear token that you choose. "
        "The newcomer's Talent and Asset, if any, are yours at once.",
        section="Replacements",
        questions=(
            "Do I keep the Talent when its Rocker is replaced?",
            "Do I lose the Gear or Fans that my old Rocker brought?",
            "Does the new Rocker get a Talent or an Asset?",
            "The Rocker who brought Gear left the band",
        ),
    ),
    Topic(
        "replace-manager",
        "Replacing a Manager",
        "Draw one new Manager. If you do not want them, pay 1 Volume for a second and keep one of the two. A new "
        "Manager brings no new Emergency Call.",
        section="Replacements",
        questions=("My Manager quit or was fired, what now?", "Can I redraw my new Manager?"),
    ),
)
