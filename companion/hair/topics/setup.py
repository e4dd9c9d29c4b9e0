"""The look-up on what is in the box, and setting up."""

from companion.core.topics import Topic

TOPICS = (
    Topic(
        "components",
        "What is in the box",
        "Cards: 56 Rockers, 10 Managers, 80 Drama, 12 Shows, 72 Songs, 24 Talents, 4 Albums and 4 Record Deals. "
        "Tokens: 17 Gear, 33 Boost and 5 Emergency Calls. For each of up to 4 players: a Band board with 4 knobs, 4 "
        "dice, 25 Flyers, 3 Stickers and 3 Rating markers. Also the game board and the Guitar.",
        aliases=("contents", "pieces"),
        section="Components",
        questions=(
            "How many cards and tokens come with the game?",
            "How many people can play?",
            "How many Flyer tokens does each player have?",
            "How many dice are there of each colour?",
        ),
    ),
    Topic(
        "leaving",
        "A player has to leave",
        "The rulebook has no rule for it. Players and details, in the Menu, lets the others play on.",
        "The band is passed over, cannot sign, and is placed last. What it was owed and its Drama cards lapse. Its dice "
        "and Flyers stay on the board, but its Flyers count in no majority. The board keeps its side. A band that comes "
        "back goes on as it stood.",
        aliases=("quit", "drop out"),
        questions=("Someone has to go home. Can we play on?", "Can a player quit in the middle of the game?"),
    ),
    Topic(
        "table-setup",
        "Setting up the board",
        "Use the side of the board that has your player count at the top right. Shuffle the Shows by level (I, II, "
        "III) and stack them face up on the red venues. Draw 3 Gear for the shop. Make shuffled piles of Songs by "
        "quality, and face-down piles of Rockers by instrument, Managers, Talents and Drama. The Boost bag stands by "
        "the board.",
        aliases=("set up",),
        section="Setup",
        questions=(
            "Which side of the game board do we use?",
            "How do we set up the game?",
            "Do the Show cards start face up?",
            "How many Gear tokens go out at the start?",
            "How are the Song cards sorted?",
            "How much Gear is on sale at the beginning?",
            "Which decks do we shuffle?",
        ),
    ),
    Topic(
        "groupie-setup",
        "Groupies at the start",
        "With 3 players, each starts with a Groupie and the fourth goes in the Boost bag. With 2 or 4 players nobody "
        "starts with one, and 2 Groupies are removed from the game.",
        section="Setup",
        questions=(
            "How many Groupies go in the bag?",
            "Do we start with a Groupie?",
            "What changes in setup for 2, 3 or 4 players?",
            "Do we take out any Boost tokens?",
        ),
    ),
    Topic(
        "band-board",
        "What each band starts with",
        "Take a Band board, with either side up for the name that you prefer. Volume starts at 2, Awesome and Fans at "
        "0. You also get your colour's 4 dice, Flyers, Stickers, Rating markers and Album card, and a random Record "
        "Deal card.",
        aliases=("band board", "knobs", "band name"),
        section="Setup; Band Boards",
        questions=(
            "How much Volume do I start with?",
            "What do I set my knobs to at the beginning?",
            "Does the side of my Band board matter?",
            "Do I start with any Fans?",
            "Which pieces does each player take at setup?",
        ),
    ),
    Topic(
        "first-player",
        "Who goes first",
        "The Guitar starts with whoever last listened to heavy metal, or with a random player. After each round it "
        "passes one seat clockwise.",
        aliases=("guitar", "start player", "starting player"),
        section="Setup; Phase 4: Reset",
        questions=(
            "Who starts?",
            "Who is first player next round?",
            "Does the start player change?",
            "Which way does the Guitar pass?",
        ),
    ),
    Topic(
        "storage",
        "Packing up",
        "Bag things as you like. It saves time to give each colour a bag with its 25 Flyers, 3 Stickers, 3 Rating "
        "markers, 4 dice and 4 knobs.",
        aliases=("baggies",),
        section="Storage",
        questions=("How do we put the game away?", "How should we store everything in the box?"),
    ),
)
