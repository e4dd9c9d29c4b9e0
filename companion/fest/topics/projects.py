"""The look-up on projects, benefits and the three tracks."""

from companion.core.topics import Topic

TOPICS = (
    Topic(
        "projects",
        "Completing a project",
        "Take one from the market or your hand, meet its requirements, pay, and lay it face up by your board with its "
        "category showing. It costs its own price, plus or minus its market position, plus 3 for each project of that "
        "category that you have completed. Its benefits cost nothing and come in any order.",
        "The whole price must be in hand before any benefit. Only a market card has a position to pay for.",
        aliases=("complete",),
        section="5) MONO: Complete a Project",
        questions=(
            "How much does a project cost?",
            "Can I complete a project straight from the market, or must it be in my hand?",
            "Where do my completed projects go?",
            "How do I play a project card?",
            "What do I pay to finish a project?",
            "What is the total price of a project?",
        ),
    ),
    Topic(
        "same-category",
        "Projects of the same category",
        "You may repeat a category, but each one of it that you have completed adds 3 to the price: the second costs 3 "
        "extra, the third 6. Cards in hand do not count. The icon and the background picture show a card's category.",
        aliases=("category", "surcharge"),
        section="Projects; 5) MONO: Complete a Project",
        questions=(
            "Do I pay more for a second project of the same type?",
            "Does the extra 3 stack?",
            "How do I tell a project's category?",
            "I already did projects of this kind, what is the surcharge?",
        ),
    ),
    Topic(
        "market-position",
        "A project's place in the market",
        "Some spaces of the project market cost money and some pay it. That applies whether you complete the card or "
        "take it into your hand, and a cost is paid first.",
        aliases=("fee", "position"),
        section="6) STEREO: Sell Projects",
        questions=(
            "What are the plus and minus numbers under the project market?",
            "Do I pay the position cost when I take a project to sell?",
            "Do I get the money from the market slot?",
            "Why do some projects in the row cost more or give money?",
        ),
    ),
    Topic(
        "hand",
        "Projects in hand",
        "There is no limit on projects in hand or completed. Your hand is secret, and only you can complete its cards. "
        "They come from setup, benefits and the Sell Projects action, and do nothing until you complete them.",
        aliases=("hand limit", "pending projects"),
        section="Player's Area",
        questions=(
            "How many project cards can I hold?",
            "Are my projects hidden from the other players?",
            "Is there a maximum number of completed projects?",
            "Do I get the benefits when I take a project into my hand?",
            "Can someone else complete my project?",
            "Can others see the projects in my hand?",
            "Do I have to show my cards?",
            "Do cards in my hand do anything before I complete them?",
        ),
    ),
    Topic(
        "selling",
        "Selling projects",
        "Take one project from the market, settling its position first, then discard as many from your hand as you "
        "like for 5 each. You may keep the new card or sell it at once. The others take no card, but may discard any "
        "number for 4 each.",
        "The sale cannot pay for the position. Each other player discards once, until the next turn begins; a sale on "
        "the game's last turn counts too.",
        aliases=("sell", "sale", "discard"),
        section="6) STEREO: Sell Projects",
        questions=(
            "How much do I get for selling a project?",
            "Can I sell the project that I just took?",
            "Can the other players sell on my turn?",
            "Do I have to discard anything?",
            "How many projects can I sell at once?",
            "Can I discard cards for money on someone else's turn?",
            "What do the others get when I sell?",
            "Do I draw a card when I sell?",
        ),
    ),
    Topic(
        "owed",
        "Benefits and what is owed",
        "Benefits are free and may trigger more. They come from fader spaces, the three tracks, hype, the venue and "
        "projects, and the player aid explains each icon. A choice or a free action stays owed until it is taken, "
        "played or skipped, and the turn and its refresh wait for it. Skip only what cannot be done. An immediate "
        "benefit is an extra action; a permanent one, such as the two unlocks on the tracks, lasts all game.",
        "Benefits apply in the order in which they are entered, each with all that it triggers. Hype entered after "
        "something owed waits for that, unless you take it sooner.",
        aliases=("benefit", "choice", "take", "skip", "chain"),
        section="Benefits; Projects",
        questions=(
            "Where do benefits come from?",
            "Do benefits cost anything?",
            "Can one benefit trigger another?",
            "Where are the benefit icons explained?",
            "What are immediate and permanent benefits?",
        ),
    ),
    Topic(
        "benefit-order",
        "The order of benefits",
        "When a project or an action gives several benefits, take them in whichever order you like. Left to right is "
        "only a suggestion.",
        section="Action Reminders; Projects",
        questions=(
            "Do I have to resolve a project's benefits from left to right?",
            "I triggered several bonuses at once, which comes first?",
        ),
    ),
    Topic(
        "unusable-benefit",
        "A benefit that you cannot use",
        "A benefit that cannot be carried out is lost, except that for a free construction or artist you may collect "
        "your ticket price instead. A project's benefit that can be carried out cannot be declined.",
        section="Benefits; Projects",
        questions=(
            "What if I cannot perform a benefit?",
            "I have no room for the free artist or construction, do I get anything?",
            "Can I refuse or skip a project benefit that I do not want?",
            "Are benefits mandatory?",
            "I cannot use the benefit that I got",
            "Is there compensation for a wasted bonus?",
            "I may book for free, but no artist fits",
        ),
    ),
    Topic(
        "free-action",
        "Free constructions and artists",
        "A benefit that builds or books costs nothing and moves no fader. One kind of booking ignores the artist's "
        "requirements; another may use any empty slot, even a locked one. Neither does both. If you cannot build or "
        "book, collect your ticket price instead.",
        aliases=("free", "any-slot", "no-needs"),
        section="Benefits; FAQ",
        questions=(
            "Do I pay for the artist or construction that a project gives me?",
            "Does a bonus build cost money?",
            "Is a construction or an artist from a benefit free?",
        ),
    ),
    Topic(
        "ignore-requirements",
        "Booking that ignores requirements",
        "That benefit waives only the constructions or track values that the artist asks for. The slot must still fit: "
        "exactly its stars, and its time of day.",
        section="FAQ",
        questions=(
            "If I ignore an artist's requirements, can it go in any slot?",
            "Does ignoring requirements also ignore the stage size?",
        ),
    ),
    Topic(
        "ignore-slot",
        "Booking that ignores the time slot",
        "That benefit lets the artist take any empty slot on any of your boards, even a locked one. You must still "
        "meet the artist's requirements.",
        section="FAQ",
        questions=(
            "If I ignore the time slot, do I still need the requirements?",
            "Can the any-slot benefit use the locked slot?",
        ),
    ),
    Topic(
        "reminders",
        "Reminder tokens",
        "Your 4 action reminders are an optional memory aid: put one on each benefit still to be done, and clear them "
        "all before your turn ends. The two unlock tokens move to your board once you have opened the mud or the top "
        "time slots.",
        aliases=("reminder", "action reminders", "unlock tokens"),
        section="Action Reminders; Reminder Tokens",
        questions=(
            "What are the reminder tokens for?",
            "Am I limited to 4 benefits by my reminders?",
            "Do I have to use the action reminders?",
            "What are the 4 small cardboard markers?",
        ),
    ),
    Topic(
        "tracks",
        "Amenities, attendance and ticket price",
        "Each step shows a value on the left and VP on the right, and some have a benefit, which you get on reaching "
        "or passing it. The lock on amenities opens the top slots, and the shovel on attendance the mud. At the end "
        "you score only your lowest token.",
        "A step that is passed pays like one that is landed on (the rulebook says both). Steps beyond the top are "
        "lost. The lowest token is the one with the fewest VP beside it.",
        aliases=("amenities", "attendance", "ticket", "ticket price"),
        section="Main Board; Benefits",
        questions=(
            "Do I get a track's benefit if I move past it?",
            "Which number is my attendance or ticket price value?",
            "How do I increase my attendance or ticket price?",
            "What happens when I land on an icon on the attendance, amenities or ticket track?",
        ),
    ),
)
