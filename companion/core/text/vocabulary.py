"""The English of a question about a rule: words that say nothing, words that say little, and words that say the same."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FILLERS = _words("""
    a about actually also am an and anybody are arent as at be because been being but by can cannot cant could couldnt
    did didnt do does doesnt doing dont ever for from had has have havent having he hello her here hers hey hi him his
    i id if im in into is isnt it its ive just may me might mine my now of oh ok okay on oops or our please really
    rule rules shall she should so some still such than thank thanks that thats the their them then there theres these
    they this those to too us very was wasnt we were will with wont would yes yet you your youre yours
""")
"""Left out of a question."""

LIGHT_WORDS = _words("""
    able again all allow allowed almost already although always another any anyone anything anyway anywhere around
    away back bad basically best better bit both bother bring came come comes correct count counts different done down
    each either else elses enough entire even every everybody everyone everything exactly explain fair few fine forget
    forgot friend game get gets getting give given gives go goes going gone good got guy happen happened happens hate
    how instead know later legal let lets like long lot lots love made make makes many matter maybe mean meaning means
    more much must need needed needs never new no nobody none normal not nothing off once one ones only ordinary other
    others out over own people person play played player players playing possible put puts regular rest right said
    same say says simply sit sits sitting somebody someone something somewhere stuff supposed sure take taken takes
    taking tell thing things think though took try up use used uses using versus vs want wants way ways went what
    whats when where wheres whether which while who whole whos whose why wish without work works
""")
"""They help to choose between two rules, but a rule need not have them to fit."""

SPELLINGS = {
    **{"zero": "0", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "sixes": "6", "seven": "7"},
    **{"eight": "8", "eleven": "11", "ii": "2", "iii": "3", "1st": "first", "2nd": "second", "3rd": "third"},
    **{"4th": "fourth", "dice": "die", "color": "colour", "colors": "colour", "colored": "colour"},
    **{"practise": "practice", "practising": "practice", "flier": "flyer", "fliers": "flyer", "vps": "vp"},
    **{"bought": "buy", "built": "build", "chose": "choose", "chosen": "choose", "drawn": "draw", "drew": "draw"},
    **{"held": "hold", "hid": "hide", "hidden": "hide", "kept": "keep", "lost": "lose", "met": "meet", "paid": "pay"},
    **{"ran": "run", "saw": "see", "seen": "see", "sold": "sell", "spent": "spend", "thrown": "throw", "won": "win"},
    **{"wrote": "write", "written": "write", "tied": "tie", "ties": "tie", "tying": "tie", "bonuses": "bonus"},
    **{"max": "maximum", "min": "minimum", "lvl": "level", "pts": "points"},
}
"""One spelling for each word, where a stemmer would not find it."""

_ALIKE = """
    ability: power
    accident: mistake accidentally
    adjacent: next beside touch neighbour neighbor border near
    afford: broke
    amenity: comfort facility
    artist: band act musician performer singer
    asset: perk
    attendance: crowd audience visitor attendee
    awesome: point vp
    benefit: bonus reward perk effect
    big: large huge
    bonus: benefit reward extra
    book: hire sign recruit buy
    build: construct buy place
    category: type kind colour color
    change: modify alter adjust flip
    choose: pick handpick select decide
    claim: complete achieve fulfil fulfill
    clash: overlap conflict simultaneous simultaneously
    complete: finish fulfil fulfill achieve
    construction: building structure tile toilet bathroom restroom
    consumable: food drink
    cost: price pay fee expensive
    cover: overwrite bury
    day: daytime afternoon morning sun
    deal: contract label
    discard: throw trash toss dump remove bin
    draw: pull grab
    earn: gain receive
    empty: vacant gap blank unused
    end: finish final last over
    exact: match
    fader: slider lever
    fan: follower
    fewer: less
    flyer: poster leaflet
    full: occupied blocked filled crowded
    gear: equipment item kit
    genre: style music
    hype: excitement buzz
    icon: symbol sign logo picture
    ignore: waive bypass
    immediately: instantly straight
    income: payout payday earnings
    keep: save hold retain carry stay
    knob: dial
    limit: maximum cap most
    location: place spot site area space somewhere
    look: peek see saw read
    lose: penalty minus negative
    marker: pick token cube
    market: row display offer shop
    maximum: limit cap most highest
    minimum: least lowest
    money: cash coin dollar buck fund gold
    move: shift rearrange relocate swap advance
    mud: dirt brown muddy
    must: mandatory forced compulsory obliged required optional
    night: nighttime evening moon
    objective: goal achievement mission
    obstruction: obstacle rock tree blocked
    other: opponent rival
    party: bar
    pay: spend buy
    perform: gig concert
    phase: step
    pile: deck stack
    post: paste hang stick
    practice: rehearse rehearsal jam
    raise: increase improve upgrade boost bump
    rating: stat skill attribute
    refill: restock replenish refresh
    remove: clear wipe
    replace: swap fire quit leave substitute
    requirement: prerequisite condition goal
    reset: cleanup
    reward: bonus benefit prize
    rival: opponent enemy
    rocker: member musician singer guitarist bassist drummer vocalist bandmate
    score: point worth
    secret: hidden private
    show: gig concert performance
    skip: decline refuse pass
    slot: spot space
    small: little tiny
    song: tune
    space: spot slot hex square
    speed: race fast
    split: divide spread share
    sponsor: advertiser
    start: begin beginning initial setup
    sundown: studio
    surround: enclose encircle
    symbol: icon sign
    talent: ability power skill
    tie: draw equal
    token: chip chit
    trash: bin garbage trashcan
    tuck: hide
    twice: double
    use: reuse
    venue: club field grounds
    volume: popularity
    vp: point
    wc: toilet bathroom restroom loo
"""
SYNONYMS = {
    printed.strip(): spoken.split() for printed, spoken in (line.split(":") for line in _ALIKE.strip().splitlines())
}
"""For a word of the rules, the words that a player may say instead."""
