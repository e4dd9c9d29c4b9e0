from html.parser import HTMLParser

import pytest

from companion.cli.output import json_view
from companion.core.text.quoting import quote
from companion.playlog.recap import recap_html, recap_of
from companion.store.game_record import Record
from companion.store.games import GameFile
from tests.support import sample_moves

BANDS = ("Axl: band 4 4 4", "Lita: band 4 4 4", "Joan: band 4 4 4")
HOSTILE = '</title><script>x</script>"&{{7*7}}'


def told(scrap):
    return recap_of(scrap.game, Record(scrap.game.rules.game, scrap.game.setup))


def lines_of(story, name):
    return [(line.label, line.text) for each in story.stories if each.name == name for line in each.lines]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.text += data


def test_a_finished_festival_says_where_each_player_won_or_lost(fest):
    story = told(fest(*sample_moves("fest")))
    assert story.won_or_lost == {
        "Simone": "Simone wins by 12 VP over Janis, mainly in objectives (+11) and money (+3).",
        "Janis": "Janis is 12 VP behind Simone, mainly in objectives (−11) and money (−3).",
        "Tarja": "Tarja is 21 VP behind Simone, mainly in objectives (−14) and venue (−4).",
    }
    assert story.won_or_lost["Tarja"] in Page(recap_html(story)).text
    assert told(fest(*sample_moves("fest")[:20])).won_or_lost == {}


def test_the_sample_festival(fest):
    story = told(fest(*sample_moves("fest")))
    assert story.headline == "Simone wins with 48 VP"
    assert story.scores.rows[0] == ("1st", "Simone", "48", "4", "0", "27", "8", "6", "-4", "7")
    # 27 turns are 9 rounds, and the start comes first.
    assert {name: (len(each), each[-1]) for name, each in story.race.series.items()} == {
        "Janis": (10, 36),
        "Simone": (10, 48),
        "Tarja": (10, 27),
    }
    lines = dict(lines_of(story, "Simone"))
    assert lines["★ stage"] == "Metal (slot 2), Alternative (slot 1)"
    assert lines["Projects"] == "Safety, Food, Art"
    assert lines["Objectives"] == "A1 (8 VP), B1 (10 VP), A2 (9 VP)"


def test_a_claim_after_the_last_turn_belongs_to_that_round(fest):
    game = fest("objective a speed 8", *(f"{name}: build wc cost=0" for name in ("Janis", "Simone", "Tarja")))
    before = told(game).race.series["Tarja"]
    game.play("Tarja: claim a", "Janis: fader artist", "Janis: collect")
    after = told(game).race.series["Tarja"]
    assert (len(before), len(after), after[1] - before[1]) == (2, 3, 8)


def test_a_named_artist_is_billed_by_name(fest):
    story = told(fest('book punk cost=1 hype=0 stars=1 slot=2 name="Orange Day"'))
    assert ("★ stage", "Orange Day (Punk, slot 2)") in lines_of(story, "Janis")


def test_a_genre_is_printed_as_on_the_board_and_stays_as_it_is_in_the_data(fest):
    story = told(fest("book hip-hop cost=1 hype=0 stars=1 slot=2"))
    assert ("★ stage", "Hip Hop (slot 2)") in lines_of(story, "Janis")
    text = Page(recap_html(story)).text
    assert ("Hip Hop" in text, "hip-hop" in text) == (True, False)
    janis = next(each for each in json_view(story)["stories"] if each["name"] == "Janis")
    assert janis["stages"] == [{"stars": 1, "acts": [{"slot": 2, "genre": "hip-hop", "name": None}]}]


def test_a_show_goes_by_its_printed_name(hair):
    story = told(hair(*BANDS, "! Axl: show bourbon-bar 1"))
    assert lines_of(story, "Axl") == [("Round 1", "Sucked at Bourbon Bar (Venue I)")]
    assert "Bourbon Bar (Venue\xa0I)" in Page(recap_html(story)).text


def test_the_sample_bands(hair):
    story = told(hair(*sample_moves("hair")))
    assert story.headline == "Lita signs the Record Deal!"
    assert {name: (each[7], each[14:]) for name, each in story.race.series.items()} == {
        "Axl": (34, [71]),
        "Lita": (17, [64]),
        "Joan": (40, [106]),  # the sample's 43 after move 190, less 3 for round 8's Mark of the Beast
    }


def test_a_bands_story(hair):
    game = hair(*BANDS, "Axl: song 6", "take ballad", "Lita: show 1 2 result=kicked-ass")
    game.play("Axl: drama suffered note=Rehab", "Axl: replace drums 1/1/1 was=1/0/0", "Axl: lose song")
    game.play("Lita: replace bass 1/0/0 was=1/0/0")
    story = told(game)
    assert [text for _, text in lines_of(story, "Axl")] == [
        "Wrote a Rockin' Power Ballad",  # 6 + SONGWRITING 2 + 1 for the first space
        "Suffered Drama: Rehab",
        "Fired the drummer",
        "Lost a Rockin' Power Ballad",
    ]
    assert lines_of(story, "Lita") == [("Round 1", "Kicked ass at Venue I"), ("Round 1", "Replaced the bass player")]
    counts = next(each.counts for each in story.stories if each.name == "Axl")
    assert counts == {"Songs": 0, "Shows": 0, "Drama cards": 1, "Rockers replaced": 1}


def test_a_win_check_kept_open_has_a_race(hair):
    game = hair("Axl: set awesome 4", "next", "Axl: set awesome 9", "Lita: set awesome 2", "next", depth="check")
    assert told(game).race.series == {"Axl": [0, 4, 9], "Lita": [0, 0, 2], "Joan": [0, 0, 0]}


def test_a_tie_has_no_winner(home, check):
    file = GameFile(check({"Axl": (30, 250), "Lita": (30, 250)}), home)
    story = recap_of(file.game, file.record)
    assert (story.finished, story.winners, story.race.series) == (True, (), {})
    assert "Signed" not in Page(recap_html(story)).text


def test_another_stored_result_is_shown_too(home, pad):
    file = GameFile(pad({"A": 2, "B": 1}, moves=["B: score lineup 9", "finish"]), home)
    story = recap_of(file.game, file.record)
    assert (story.headline, story.notes) == ("B wins with 9 VP", ["The file stores another result: A won (A 2, B 1)."])


@pytest.mark.parametrize(
    ("game", "depth"), [("fest", "full"), ("fest", "faders"), ("fest", "scorepad"), ("hair", "full"), ("hair", "check")]
)
def test_a_game_with_no_box_and_no_sound_move_has_a_page(request, game, depth):
    scrap = request.getfixturevalue(game)(depth=depth, box={})
    scrap.game = scrap.game.but(lines=("nonsense", "# a comment"))
    story = told(scrap)
    assert (story.finished, story.race.series) == (False, {})
    assert "unofficial" in Page(recap_html(story)).text


@pytest.mark.parametrize("game", ["fest", "hair"])
def test_the_page_stands_alone_and_players_text_stays_text(fest, hair, game):
    name = quote(HOSTILE)
    if game == "fest":
        scrap = fest(f"book punk cost=1 hype=0 stars=1 slot=2 name={name}", "! finish", players=(HOSTILE, "B"))
    else:
        lines = f"{name}: band 4 4 4", "B: band 4 4 4", "practice 6", f"{name}: drama dodged note={name}"
        scrap = hair(*lines, players=(HOSTILE, "B"))
    html = recap_html(told(scrap))
    page = Page(html)
    assert HOSTILE in page.text and "invented" in page.text
    assert page.tags.count("polyline") == 2
    assert not {"script", "link", "img"} & set(page.tags) and not {"src", "href"} & page.attributes
    assert "://" not in html
