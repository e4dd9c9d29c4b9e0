"""The look-up on what is in the box, and setting up."""

from companion.core.topics import Topic

TOPICS = (
    Topic(
        "goal-of-the-game",
        "The goal of the game",
        "Each of 1 to 5 players runs a music festival, and the most victory points (VP) at the end win. VP come from "
        "artists, stages, constructions, projects, objectives, money, and keeping amenities, attendance and ticket "
        "price level.",
        aliases=("aim", "player count"),
        section="Goal of the Game",
        questions=(
            "How do I win?",
            "How many people can play?",
            "What is the game about?",
            "What is the maximum number of players?",
            "What is the point of the game?",
        ),
    ),
    Topic(
        "components",
        "What is in the box",
        "80 artists (10 of each of 8 genres), 80 constructions, 100 projects, 24 objectives (12 A, 12 B) and 5 setup "
        "cards. There are 20 stages and 20 lineup boards: 7 with 1 star, 7 with 2 and 6 with 3. Also the main board, 5 "
        "player boards with their tokens, 4 faders, 8 knobs and labels, 3 bags, 5 player aids, a sheet on the "
        "objectives and a scorepad of 25 sheets.",
        aliases=("contents", "pieces"),
        section="Components",
        questions=(
            "How many artist tiles are there per genre?",
            "How many cards are in the project deck?",
            "How many stages of each size come with the game?",
            "How many construction tiles or objective cards exist?",
        ),
    ),
    Topic(
        "modules",
        "Events, modules and variants",
        "The Events area of the main board is not used in the base game. It belongs to the Events Module, which is in "
        "the second booklet, Modules & Variants. The main rulebook allows 1 player, but sets up only for 2 to 5.",
        aliases=("events", "variants", "solo", "expansion"),
        section="Main Board; Components",
        questions=("What is the events space on the board for?", "Can I play alone?", "Is there a single player mode?"),
    ),
    Topic(
        "setup",
        "Setting up",
        "Put the master fader at the bottom, and each action fader beside the number of players. Lay out two A and two "
        "B objectives, sort stages and lineup boards by stars, fill the three markets, and set the genres to volume "
        "1: 4, 5, 7 or 8 of them for two, three, four or five players. Setup cards go out by seat and fix each "
        "player's money, first stage and projects in hand.",
        aliases=("start", "players", "set up"),
        section="Main Setup",
        questions=(
            "How do we set up the main board?",
            "Where do the action faders start?",
            "Where does the master fader begin?",
            "What goes on the table before we begin?",
        ),
    ),
    Topic(
        "genres-in-play",
        "How many genres",
        "Two players use 4 genres, three use 5, four use 7 and five use all 8. Choose whichever you like. Every knob "
        "starts at volume 1, and only artists of those genres go in the bag.",
        section="Main Setup",
        questions=(
            "How many genres do we play with?",
            "How many genres in a 2, 3, 4 or 5 player game?",
            "What volume do the knobs start on?",
            "Do we pick which genres are in the game?",
            "Which artists go in the bag?",
            "How many music styles with two players?",
        ),
    ),
    Topic(
        "market-setup",
        "Filling the markets at the start",
        "Fill the construction and artist markets from their bags, cost side up, and the project market face up from "
        "the shuffled deck, with the discard pile at its bottom right. A space or a construction with a player-count "
        "icon is used only with at least that many players. If you draw a tile that is not in play, box it and draw "
        "again.",
        aliases=("player-count icon", "front", "back"),
        section="Main Setup",
        questions=(
            "Which side of the tiles faces up in the market?",
            "What does the 4 icon on a construction mean?",
            "I drew an artist of a genre that we are not using",
            "Do we use all market spaces with fewer players?",
            "Do we have to sort out the tiles before playing?",
            "Can we use 4+ constructions with 2 or 3 players?",
            "Where do discarded projects go?",
            "I pulled a tile that does not belong in this game",
            "How do we set up the project market?",
        ),
    ),
    Topic(
        "first-player",
        "Who goes first",
        "Whoever was at a festival or concert most recently starts, or draw a colour at random. That player gets setup "
        "card 1 and holds on to it, and cards 2, 3 and so on go round to the left.",
        aliases=("first player", "starting player"),
        section="Main Setup",
        questions=("Who starts?", "How do we choose the start player?", "Who gets which setup card?"),
    ),
    Topic(
        "starting-hand",
        "What each player starts with",
        "Your setup card gives your money, the size of your first stage and your number of projects in hand. That "
        "stage goes on a stage marker in your venue, its lineup board to the right. Hype, sponsors and your three "
        "track cubes start at the bottom. You also take 9 wooden and 7 cardboard tokens. Then the setup cards go back "
        "in the box, except the first player's.",
        aliases=("setup card", "starting money"),
        section="Players Setup",
        questions=(
            "How much money do I start with?",
            "Do I begin with a stage?",
            "Where does my starting stage go?",
            "How many project cards do we get at the beginning?",
            "Do we keep the setup cards after setup?",
            "Where do my cubes and cylinders start?",
            "What goes on my hype and money tracks at setup?",
            "Which pieces does each player take?",
            "What size is my first stage?",
            "How many projects am I dealt?",
        ),
    ),
    Topic(
        "tips",
        "Advice for a first game",
        "Let the objectives give you a direction. Raise all three tracks together, as only the lowest scores. Projects "
        "are often worth their price, for the extra actions and the sets. Sponsors and a higher ticket price keep "
        "money coming in.",
        aliases=("strategy", "hints"),
        section="Strategy Tips",
        questions=("What is a good strategy for a beginner?", "What should I focus on?"),
    ),
)
