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


def test_a_finished_festival_says_where_each_player_won_or_lost(fest, wording):
    story = told(fest(*sample_moves("fest")))
    assert list(story.won_or_lost) == ["Simone", "Janis", "Tarja"]
    wording(*story.won_or_lost.values())
    assert story.won_or_lost["Tarja"] in Page(recap_html(story)).text
    assert told(fest(*sample_moves("fest")[:20])).won_or_lost == {}


def test_the_sample_festival(fest, wording):
    story = told(fest(*sample_moves("fest")))
    assert story.winners == ("Simone",)
    assert story.scores.rows[0] == ("1st", "Simone", "48", "4", "0", "27", "8", "6", "-4", "7")
    # 27 turns are 9 rounds, and the start comes first.
    assert {name: (len(each), each[-1]) for name, each in story.race.series.items()} == {
        "Janis": (10, 36),
        "Simone": (10, 48),
        "Tarja": (10, 27),
    }
    wording(story.headline, *map(": ".join, lines_of(story, "Simone")))


def test_a_claim_after_the_last_turn_belongs_to_that_round(fest):
    game = fest("objective a speed 8", *(f"{name}: build wc cost=0" for name in ("Janis", "Simone", "Tarja")))
    before = told(game).race.series["Tarja"]
    game.play("Tarja: claim a", "Janis: fader artist", "Janis: collect")
    after = told(game).race.series["Tarja"]
    assert (len(before), len(after), after[1] - before[1]) == (2, 3, 8)


def test_a_named_artist_is_billed_by_name(fest, wording):
    story = told(fest('book punk cost=1 hype=0 stars=1 slot=2 name="Orange Day"'))
    wording(*map(": ".join, lines_of(story, "Janis")))


def test_a_genre_is_printed_as_on_the_board_and_stays_as_it_is_in_the_data(fest):
    story = told(fest("book hip-hop cost=1 hype=0 stars=1 slot=2"))
    assert "Hip Hop" in lines_of(story, "Janis")[0][1]
    text = Page(recap_html(story)).text
    assert ("Hip Hop" in text, "hip-hop" in text) == (True, False)
    janis = next(each for each in json_view(story)["stories"] if each["name"] == "Janis")
    assert janis["stages"] == [{"stars": 1, "acts": [{"slot": 2, "genre": "hip-hop", "name": None}]}]


def test_a_show_goes_by_its_printed_name(hair, wording):
    story = told(hair(*BANDS, "! Axl: show bourbon-bar 1"))
    wording(*map(": ".join, lines_of(story, "Axl")))
    assert "Bourbon Bar (Venue\xa0I)" in Page(recap_html(story)).text


def test_the_sample_bands(hair, wording):
    story = told(hair(*sample_moves("hair")))
    assert story.winners == ("Lita",)
    wording(story.headline)
    assert {name: (each[7], each[14:]) for name, each in story.race.series.items()} == {
        "Axl": (34, [71]),
        "Lita": (17, [64]),
        "Joan": (40, [106]),  # the sample's 43 after move 190, less 3 for round 8's Mark of the Beast
    }


def test_a_bands_story(hair, wording):
    game = hair(*BANDS, "Axl: song 6", "take ballad", "Lita: show 1 2 result=kicked-ass")
    game.play("Axl: drama suffered note=Rehab", "Axl: replace drums 1/1/1 was=1/0/0", "Axl: lose song")
    game.play("Lita: replace bass 1/0/0 was=1/0/0")
    story = told(game)
    wording(*(": ".join(line) for name in ("Axl", "Lita") for line in lines_of(story, name)))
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


def test_another_stored_result_is_shown_too(home, pad, wording):
    file = GameFile(pad({"A": 2, "B": 1}, moves=["B: score lineup 9", "finish"]), home)
    story = recap_of(file.game, file.record)
    assert (story.winners, len(story.notes)) == (("B",), 1)
    wording(story.headline, *story.notes)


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
    assert HOSTILE in page.text and "made up" in page.text
    assert page.tags.count("polyline") == 2
    assert not {"script", "link", "img"} & set(page.tags) and not {"src", "href"} & page.attributes
    assert "://" not in html
