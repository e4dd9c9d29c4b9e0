"""The page's scripts, styles and pictures. They are a fixed list, so that no request can name another file."""

import hashlib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from companion.core.setup import SHADES
from companion.games import GAMES
from companion.web.drawing import templates

_STYLES = (
    "frame.css",
    "sheet.css",
    "receipt.css",
    "card.css",
    "blocks.css",
    "figures.css",
    "piece_picture.css",
    "checklist.css",
    *(game.look.style_sheet for game in GAMES.values()),
    "wide.css",
    "lesson.css",
    "nav.css",
    "watch.css",
)
_SCRIPTS = (
    "phone.js",
    "announce.js",
    "back.js",
    "memory.js",
    "patch.js",
    "pad.js",
    "fit.js",
    "files.js",
    "link.js",
    "clock.js",
)


class Asset(NamedTuple):
    media_type: str
    text: str


def _read(name: str) -> str:
    return (files("companion.web") / "static" / name).read_text(encoding="utf-8")


@cache
def by_name() -> dict[str, Asset]:
    """Return every asset by its file name, with the style sheets joined into one."""
    found = {name: Asset("text/javascript", _read(name)) for name in _SCRIPTS}
    chart, pieces = (templates().get_template(name).render(shades=SHADES) for name in ("chart.css", "pieces.css"))
    found["phone.css"] = Asset("text/css", "".join([chart, *map(_read, _STYLES), pieces]))
    found["icon.svg"] = Asset("image/svg+xml", _read("icon.svg"))
    for key, game in GAMES.items():
        found[f"{key}.svg"] = Asset("image/svg+xml", templates().get_template(game.look.scene_template).render())
    return found


@cache
def version() -> str:
    """Return a hash of all the assets. A page that was loaded with a different hash reloads itself."""
    return hashlib.sha256("".join(asset.text for asset in by_name().values()).encode()).hexdigest()[:12]
