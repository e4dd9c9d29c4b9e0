from tests.checks import each, refusal

END_ROUND = "set phase drama; next; next"


def test_the_phases_come_in_order(bands):
    game = bands()
    refusal(game, "next", "round")
    game.play("practice 1", "! next")
    assert game.view["phase"] == "drama"
    refusal(game, "practice 1", "round")
    game.play("next")
    assert (game.view["phase"], game.view["round"]) == ("flyers", 1)


def test_boost_tokens_gather_wherever_no_die_was_placed_up_to_three(bands):
    game = bands("set boosts.gear 3; set boosts.3 2", "practice 1", "show bourbon-bar 1 pay", END_ROUND)
    assert game.view["boosts"] == {"gear": 3, "practice": 0, "print": 1, "party": 1, "song": 1, "1": 0, "2": 1, "3": 3}


def test_the_guitar_passes_and_the_board_is_cleared(bands):
    game = bands("tuck gear", "practice 6", END_ROUND)
    assert [game.view[key] for key in ("round", "phase", "start", "turn", "tucked")] == [
        2,
        "dice",
        "Lita",
        "Lita",
        None,
    ]
    assert (each(game, "drama"), each(game, "placed"), game.view["dice"]["practice"]) == ([0] * 3, [[]] * 3, [])


def test_the_chores_follow_the_main_text(bands, snapshot):
    assert bands("show bourbon-bar 1 pay", END_ROUND).game.entered[-1].texts("chore") == snapshot
