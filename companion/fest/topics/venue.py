"""The look-up on constructions, stages and where they go."""

from companion.core.topics import Topic

TOPICS = (
    Topic(
        "build",
        "Building a construction",
        "Take any tile from the market, pay the cost at its top left, and put it, flipped, on a free venue space, "
        "where it stays. An amenity moves you one step up that track at once, a sponsor pays at artist and project "
        "refreshes, and its VP count at the end. Some tiles must touch a stage.",
        aliases=("construction",),
        section="1) MONO: Build a Construction",
        questions=(
            "How do I build a construction?",
            "What does a construction cost?",
            "Which side up does a tile go in my venue?",
            "When do I get a construction's victory points?",
            "What do the icons on a construction tile mean?",
            "How do I buy a tile for my festival grounds?",
            "What do the symbols on a construction mean?",
        ),
    ),
    Topic(
        "construction-types",
        "Kinds of construction",
        "There are five categories: Consumable, Photo Op, Service, Water and WC. A tile's symbol and colour show "
        "which. They matter for the requirements of artists and projects.",
        aliases=("wc", "water", "consumable", "photo op", "service"),
        section="Constructions",
        questions=(
            "What types of construction are there?",
            "What are the construction categories for?",
            "What does the colour of a construction mean?",
        ),
    ),
    Topic(
        "amenity-icon",
        "Constructions that are amenities",
        "A tile with the amenity icon, marked by an exclamation mark, moves you one step up the amenities track as "
        "soon as it is placed. Tiles without the icon do not.",
        aliases=("amenity icon", "exclamation mark"),
        section="Constructions",
        questions=("Does every construction raise my amenities?", "When do I move up for building an amenity?"),
    ),
    Topic(
        "adjacency",
        "Building next to a stage",
        "A construction with the adjacency icon must be adjacent to one of your stages, so that their hexagons touch. "
        "With no such space free you cannot build it. Other tiles need not touch anything: any empty space that is "
        "open to you will do.",
        aliases=("adjacent", "adjacency restriction", "placement restriction"),
        section="Constructions",
        questions=(
            "Does a WC have to be next to a stage?",
            "Do my constructions have to touch each other?",
            "Can I place a construction anywhere?",
            "Can I buy a tile if I have no valid space for it?",
            "What counts as adjacent to a stage?",
            "What does the stage symbol on a construction mean?",
            "There is no room left beside my stage",
            "There is no legal spot for this construction",
        ),
    ),
    Topic(
        "venue",
        "The venue",
        "Grass is open from the start; mud needs the shovel on the attendance track. Covering a circle of your colour "
        "pays its benefit, and so does closing in an obstruction on every arrow. Nothing goes on an obstruction.",
        aliases=("grass", "terrain", "hexagons"),
        section="The Venue",
        questions=("Where can I build in my venue?", "Which spaces are available from the start?"),
    ),
    Topic(
        "mud",
        "Building on mud",
        "Not until your token reaches the shovel on the attendance track. From then on mud takes constructions and "
        "stages for the rest of the game. The only other way is a project that lifts the restriction, for that turn.",
        aliases=("shovel", "unlocked terrain"),
        section="The Venue; FAQ",
        questions=(
            "Can I build in the mud?",
            "How do I unlock the brown area?",
            "Can part of a stage be on mud?",
            "What does the shovel do?",
            "What is the difference between grass and mud?",
            "When can I use the rest of my venue?",
        ),
    ),
    Topic(
        "obstruction",
        "Obstructions",
        "Nothing may be built on an obstruction. You get its benefit once each of its arrows points at one of your "
        "tiles, and stages count for that as well as constructions.",
        aliases=("surround", "arrows"),
        section="The Venue; Benefits",
        questions=(
            "Can I build on top of an obstruction?",
            "How do I get the bonus for surrounding an obstacle?",
            "Does a stage count for surrounding?",
            "Do all sides have to be filled?",
            "What are the arrows around a blocked space?",
            "Can I cover a tree, a rock or a pond?",
        ),
    ),
    Topic(
        "venue-circles",
        "Covering a benefit in the venue",
        "Put a tile on a venue space with a circle of your colour, and you get the benefit in it at once.",
        aliases=("circle", "cover"),
        section="The Venue; Benefits",
        questions=(
            "What happens when I build over a bonus icon on my board?",
            "Does a stage that covers a circle get the benefit?",
        ),
    ),
    Topic(
        "no-moving",
        "Nothing moves once it is placed",
        "Constructions, stages and artists are placed the moment you get them, and stay there for good. You cannot "
        "move or swap them later, nor keep one aside to place afterwards.",
        aliases=("move", "rearrange", "relocate"),
        section="The Venue; FAQ",
        questions=(
            "Can I move a construction after I have placed it?",
            "Can I move an artist to another slot or stage?",
            "Can I move my stage?",
            "Can I remove or replace a tile?",
            "Can I save a tile or an artist and place it later?",
            "Can I swap two artists?",
            "Can I demolish or rebuild something?",
            "Can I change my lineup later?",
        ),
    ),
    Topic(
        "stage",
        "Building a stage",
        "A stage is free, whatever its size: take any, of 1, 2 or 3 stars. It must cover a stage marker, and brings a "
        "lineup board with the same stars. Refill the construction market first. Everyone else collects their ticket "
        "price; you do not. At the end each board scores by how many artists it holds, and an empty one loses VP.",
        aliases=("stars", "stages"),
        section="2) STEREO: Build a Stage",
        questions=(
            "How much does a stage cost?",
            "What do the others get when I build a stage?",
            "Can I take a 3-star stage straight away?",
            "Does a stage come with a lineup board?",
            "Do I refill the market when building a stage?",
            "Are big stages more expensive?",
            "Do I get my ticket price when I build a stage myself?",
            "Which stage sizes are there?",
        ),
    ),
    Topic(
        "stage-marker",
        "Where a stage may go",
        "A stage goes on empty spaces, and at least one of them must show the stage indicator; the rest need not. "
        "Those spaces are not reserved: an ordinary construction may be built on one too.",
        aliases=("stage indicator", "stage marker"),
        section="Stages",
        questions=(
            "Where can I place a stage?",
            "Can I put a construction on a stage space?",
            "Must the whole stage be on stage icons?",
            "Does a stage have to cover the marked hexes?",
        ),
    ),
)
