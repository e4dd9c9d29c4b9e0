"""Hair Band, as the shared packages see it."""

from pathlib import Path

from companion.core.lazy import Lazy
from companion.core.result import Totals
from companion.game_type import WHOLE_GAME, GameType, Job, Look, QuickJob

HAIR_BAND = GameType(
    key="hair",
    title="Hair Band",
    jobs=(
        Job("check", "Win check", "track every round", "win check", "check"),
        WHOLE_GAME,
    ),
    quick_jobs=(QuickJob("settle", "Who has won?", "ask just once", "w"),),
    rules=Lazy("companion.hair.rules:RULES"),
    schema=Lazy("companion.hair.box:SCHEMA"),
    categories=Lazy("companion.hair.deal:CATEGORIES"),
    main_category="awesome",
    totals=Totals("Awesome", 99, "tie", category="awesome"),
    rule_texts=Path(__file__).with_name("rule_texts.toml"),
    lesson=Path(__file__).with_name("lesson.toml"),
    lesson_figures=Lazy("companion.hair.lesson:figures"),
    setup_steps=Path(__file__).with_name("setup_steps.toml"),
    setup_figures=Lazy("companion.hair.setup:checklist_figures"),
    demo=Path(__file__).with_name("demo"),
    story=Lazy("companion.hair.story:tell"),
    playlog=Lazy("companion.hair.playlog"),
    rule_question="Can I open for myself?",
    demo_tip=("Let Axl's Talent Riff Machine add 2 to a Song", "put a 5 at Sundown Sound."),
    menus=Lazy("companion.hair.forms.menu"),
    boards=Lazy("companion.hair.board"),
    pieces=Lazy("companion.hair.pieces"),
    planning=Lazy("companion.hair.planning"),
    sums=Lazy("companion.hair.forms.sum_forms:FORMS"),
    places={
        "check": Lazy("companion.hair.pages.check:CheckPlace"),
        "settle": Lazy("companion.hair.pages.settle:SettlePlace"),
        "signing": Lazy("companion.hair.pages.signing:SigningPlace"),
    },
    result_place="signing",
    first_step=None,
    forecast_place=None,
    scoring=None,
    players_who_left=Lazy("companion.hair.pages.signing:players_who_left"),
    ends_with_result=True,
    look=Look(
        colour="accent",
        frieze="★ · ",
        table_art=Lazy("companion.app.hair.strip"),
        screens={
            "check": Lazy("companion.app.hair.check:CheckScreen"),
            "signing": Lazy("companion.app.hair.check:SigningScreen"),
        },
        templates={"check": "hair/check.html", "signing": "hair/signing.html"},
        art_template="hair/art.html",
        scene_template="hair/scene.svg",
        style_sheet="hair.css",
    ),
    commands=Lazy("companion.cli.hair.commands:commands"),
    report=Lazy("companion.cli.hair.report"),
)
