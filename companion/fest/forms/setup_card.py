"""The setup card, drawn while the box asks for it. Importing this file registers it."""

from collections.abc import Mapping

from companion.forms.card_layouts import LAYOUTS


def _setup_card(name: str, said: Mapping[str, str], settled: Mapping[str, object]) -> list[str]:
    return [
        f"╭─ Setup card {name} ─────────────────────────────╮",
        f"│ money {said['money']:<6} stage ★ {said['stage']:<6} projects {said['projects']:<6}│",
        "╰────────────────────────────────────────────╯",
    ]


LAYOUTS["fest", "setup"] = _setup_card
