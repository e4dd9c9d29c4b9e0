"""The look-up on booking artists, lineup boards, volume and hype."""

from companion.core.topics import Topic

TOPICS = (
    Topic(
        "book",
        "Booking an artist",
        "The price is the tile's cost × its genre's volume before the booking. Meet any requirements, pay, and flip "
        "the artist onto a fitting empty slot. Then turn the genre's knob, and move your hype by the tile's faces × "
        "the slot's multiplier.",
        aliases=("artist", "hire", "band", "price"),
        section="3) MONO: Book an Artist",
        questions=(
            "How much does an artist cost?",
            "Do I pay at the volume before or after it goes up?",
            "How do I book an artist?",
            "What do the symbols on an artist tile mean?",
            "What are the steps for hiring an artist?",
            "Does the volume multiply the price?",
        ),
    ),
    Topic(
        "lineup",
        "Lineup boards and time slots",
        "A board has two day slots (1 and 2, at the bottom) and two night slots (3 and 4). An artist needs an empty "
        "slot at its time of day on a board with exactly its stars, and never moves again. Slot 4 is locked until you "
        "reach the lock on the amenities track. Keep your boards side by side, to the right of your player board, so "
        "that slots at the same time line up.",
        aliases=("slot", "time slot", "board", "lineup board"),
        section="Lineup Boards",
        questions=(
            "How many artists fit on a stage?",
            "Which slots are day and which are night?",
            "Do I have to fill the slots in order, from the bottom?",
            "How do I arrange my lineup boards?",
            "How many time slots does a stage have?",
            "Why is the night at the top?",
        ),
    ),
    Topic(
        "exact-slot",
        "Matching stars and time of day",
        "The match must be exact. An artist plays only on a stage with just its number of stars, neither bigger nor "
        "smaller, and only by day or by night as its tile shows. With no such slot empty you cannot book it, unless a "
        "benefit ignores the time slot.",
        aliases=("day", "night", "stage size"),
        section="Artists; FAQ",
        questions=(
            "Can a 1-star artist play on a 2-star or 3-star stage?",
            "Can I put a small band on a bigger stage?",
            "Can a day artist go in a night slot?",
            "Can I book an artist if I have no free slot for them?",
            "Must the stars match exactly?",
            "Can a night artist play in the daytime?",
            "Can a 3-star artist play on a smaller stage?",
            "What do the sun, moon and stars on an artist mean?",
        ),
    ),
    Topic(
        "locked-slot",
        "The locked top slot",
        "The top night slot of every board is closed until your token reaches the lock on the amenities track. That "
        "opens it on all your stages for good. Before then, only a project or benefit that ignores the restriction can "
        "fill it.",
        aliases=("lock", "locked", "headliner", "unlocked time slots", "padlock"),
        section="Lineup Boards; FAQ",
        questions=(
            "Can I place an artist in the locked slot?",
            "How do I unlock the headliner slot?",
            "Does the unlock count for every stage?",
            "When can I use the top slot?",
            "What is the lock on the amenities track?",
        ),
    ),
    Topic(
        "volume",
        "A genre's volume",
        "Every booking, free or paid, turns the genre's knob one line; slot 4 of a 3-star stage turns it two. The "
        "volume is the last number that the knob has reached. It sets artists' prices now and their VP at the end.",
        "Bookings cannot turn a knob past its highest line.",
        aliases=("knob", "genre", "popularity"),
        section="Genre's Volume / Popularity; FAQ",
        questions=(
            "Do I always have to raise the volume when I book an artist?",
            "Does a free artist from a project increase the volume?",
            "When does the volume go up twice?",
            "What does a genre's volume do?",
            "What does popularity affect?",
            "Does the top slot of the big stage turn the knob twice?",
        ),
    ),
    Topic(
        "reading-knobs",
        "Reading a volume knob",
        "One increase is one line on the dial, not one number. A knob between two numbers still counts as the last "
        "that it reached. All players share each genre's knob.",
        section="Genre's Volume / Popularity",
        questions=(
            "The knob is between two numbers, which one counts?",
            "How far do I turn the knob?",
            "Does the volume go up a whole level or one notch?",
        ),
    ),
    Topic(
        "artist-hype",
        "Hype from an artist",
        "Every artist that you place, paid or free, moves your hype by its faces × the multiplier of its slot: 3 faces "
        "in a ×3 slot are 9 spaces. You must move, and by the full distance; you cannot stop short on a better space.",
        aliases=("faces", "multiplier"),
        section="Lineup Boards; FAQ",
        questions=(
            "What are the faces on an artist tile?",
            "How much hype do I get for booking an artist?",
            "Can I choose to move fewer hype spaces?",
            "Is the hype optional?",
            "Does a free artist give hype?",
            "What is the x2 or x3 on a time slot?",
            "Can I move less hype than I earned?",
            "Must I move my hype when I book?",
        ),
    ),
    Topic(
        "hype",
        "Hype",
        "Move the exact distance and take the benefit where you land, none of those that you pass. Each separate move "
        "in a turn pays its own landing. You cannot overshoot the end: take its benefit and go back to the start.",
        "Two hype benefits are two landings. A move of 0 pays nothing, and neither does a space that one chain of "
        "benefits meets again. Hype given by the last space counts from the start.",
        aliases=("hype track",),
        section="Benefits; FAQ",
        questions=(
            "Do I get every benefit that I pass on the hype track?",
            "Can I get hype benefits twice in one turn?",
            "How does hype work?",
            "Which hype space pays, the one that I land on or all of them?",
            "I jumped over a hype bonus",
        ),
    ),
    Topic(
        "hype-end",
        "The end of the hype track",
        "Stop on the last space, take its benefit, and reset your token to the start at once. Leftover hype is lost "
        "and does not carry over. Later hype moves you on as usual.",
        section="Player's Area; FAQ",
        questions=(
            "Does extra hype wrap around?",
            "What happens when I reach the last hype space?",
            "What if I go past the top of the hype track?",
            "I overshot the end of the hype track",
            "Does hype start again from zero?",
        ),
    ),
    Topic(
        "requirements",
        "Requirements",
        "An artist or project may ask for constructions of some category, one for each icon, or for a least value of "
        "amenities, attendance or ticket price: X+ means X or more. You must have all of it beforehand, and you keep "
        "it. An artist shows its requirements and cost only on its front.",
        "A track requirement is compared with the number printed beside the token, not with its steps.",
        aliases=("needs", "prerequisites"),
        section="Artists and Projects Requirements",
        questions=(
            "Can I book an artist without the constructions that it requires?",
            "Are the required constructions used up?",
            "What does a number with a plus, such as 4+ attendance, mean on a card?",
            "What do two water or WC icons mean?",
            "Can one construction count for several artists?",
            "What does a construction symbol on a project or an artist mean?",
            "Do I need the WC before I book the band?",
            "Is having more than the required value fine?",
        ),
    ),
)
