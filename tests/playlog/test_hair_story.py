"""The recap tells a band by its name, its Songs and Drama by title, and its Rockers by name."""

from companion.core.text.quoting import quote
from companion.playlog.recap import recap_html
from tests.playlog.test_recap import Page, lines_of, told

MARKUP = "<b>[red]X[/]</b> &amp; {{7*7}}"


def played(hair, band="Rebel Yellow", song="December Sleet", drama="Bar Brawl", rocker="Patty Cakes"):
    band, song, drama, rocker = (quote(each, always=True) for each in (band, song, drama, rocker))
    rows = {
        f"drama.{drama}": "at=song loses=fans:25+song",
        "drama.UFO": "at=party loses=rocker",
        f"rockers.{rocker}": "ratings=1/1/0",
        "rockers.Tommy": "ratings=1/1/0",
    }
    return hair(
        f"Axl: band singer=1/1/1 guitar=1/1/1 bass=1/1/1 drums={rocker}; name {band}; set fans 50",
        f"Lita: band 4 4 4; Axl: song 6 title={song}; take ballad",
        f"set phase drama; Axl: set drama 3; drama UFO; drama {drama}",
        "Axl: drama at=any loses=rocker/volume:1; take lose-rocker; replace drums Tommy",
        players=("Axl", "Lita"),
        rows=rows,
    )


def test_the_story_has_names_and_titles(hair, wording):
    story = told(played(hair))
    assert {each.name: each.band for each in story.stories} == {"Axl": "Rebel Yellow", "Lita": ""}
    wording(*(text for _, text in lines_of(story, "Axl")))


def test_names_and_titles_stay_text_on_the_page_and_in_the_terminal(hair, save, cli):
    names = {each: f"{each.capitalize()} {MARKUP}" for each in ("band", "song", "drama", "rocker")}
    game = played(hair, **names)
    page, printed = Page(recap_html(told(game))), " ".join(cli("recap", save(game)).out.split())
    assert page.tags == Page(recap_html(told(played(hair)))).tags
    for name in names.values():
        assert (name in page.text, name in printed) == (True, True), name
