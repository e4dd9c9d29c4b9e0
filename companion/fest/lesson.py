"""The figures of `lesson.toml`: the rulebook's numbers, and its examples as the rules work them out."""

from companion.fest import rulebook


def figures() -> dict[str, object]:
    cost, volume, faces, multiplier = 6, 2, 3, 3  # the rulebook's Orange Day
    project_cost, fee = 14, 1  # the rulebook's Fairground
    return {
        "slots": len(rulebook.SLOTS),
        **{f"slot_{slot}": rulebook.time_of_day(slot) for slot in rulebook.SLOTS},
        "cost": cost,
        "volume": volume,
        "price": rulebook.artist_price(cost, volume),
        "faces": faces,
        "multiplier": multiplier,
        "hype": rulebook.artist_hype(faces, multiplier),
        "least_collected": rulebook.LEAST_COLLECTED,
        "project_cost": project_cost,
        "fee": fee,
        "surcharge": rulebook.REPEAT_SURCHARGE,
        "project_price": rulebook.project_price(project_cost, fee, same_category=1),
        "sale": rulebook.SALE_PRICE,
        "discard": rulebook.DISCARD_PRICE,
        "objectives": rulebook.OBJECTIVES,
        "money_per_vp": rulebook.MONEY_PER_VP,
        "money_cap": rulebook.MONEY_CAP,
    }
