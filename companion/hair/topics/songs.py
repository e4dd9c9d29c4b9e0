"""The look-up on writing Songs, and the Album."""

from companion.core.topics import Topic

TOPICS = (
    Topic(
        "song",
        "Songs",
        "At Sundown Sound, add the die, your SONGWRITING rating, 1 for the first space and 1 for every 2 Volume spent. "
        "Up to 8 is a B-Side, 9–11 is Rockin' (2 Awesome), 12 or more a Hit! (4 Awesome). Take the top card, or pay 2 "
        "Volume to search for a type.",
        "The rulebook's example has Rob place a 1 and score 1 + 4 + 3. The die is read as the 4, and the 1 as the "
        "first space.",
        aliases=("sundown sound", "hit", "rockin", "b-side", "song score"),
        section="Sundown Sound",
        questions=(
            "How do I write or record a Song?",
            "What score do I need for a Hit?",
            "How is the Song score calculated?",
            "How much Awesome is a Song worth?",
            "Does a B-Side give any points?",
            "What is the bonus for being first in the studio?",
            "What is the chart for Song quality?",
            "What do I add to my die in the studio?",
        ),
    ),
    Topic(
        "song-types",
        "Song types",
        "Every pile has Anthems, Power Ballads and Scorchers. The type counts for your Album and for setlist bonuses, "
        "and Songs also get you into venues. A card's two sides only offer a choice of title.",
        aliases=("anthem", "power ballad", "scorcher"),
        section="Sundown Sound",
        questions=(
            "What kinds of Song are there?",
            "What are Songs good for?",
            "Which side of the Song card do I use?",
        ),
    ),
    Topic(
        "song-search",
        "Searching for a Song type",
        "The top card of the pile is free. For 2 Volume, take the next Song of the type that you want from that pile "
        "instead. The cards that you skip stay in their order: do not discard or shuffle them.",
        aliases=("search",),
        section="Sundown Sound; FAQs",
        questions=(
            "Can I choose which type of Song I get?",
            "What does it cost to look through the Song pile?",
            "Do I discard or shuffle the Songs that I pass over?",
            "How do I get the specific Ballad, Anthem or Scorcher that I need?",
            "Do I just take the top Song card?",
            "Can I dig through the pile for a Ballad?",
        ),
    ),
    Topic(
        "album",
        "The Album",
        "Your Album card lists five Songs by type. Having them all is one of the Record Deal's requirements.",
        "Any quality will do. The Album is complete only while the band still holds those Songs.",
        section="Sundown Sound",
        questions=(
            "How do I complete my Album?",
            "How many Songs do I need for the Album?",
            "Do B-Sides count for my Album, or must they be Hits?",
            "What are the icons on my Album card?",
        ),
    ),
)
