"""Makes the manual's screenshots from the real app and page, and the site's icons. Run: python -m docs.make_pictures"""

import asyncio
import base64
import struct
import tempfile
from pathlib import Path

import resvg_py

from benchmarks.past_games import played_home
from companion.store.home import Home
from companion.web import assets
from tests.app.scenes import SCENES, Scene, scene
from tests.web.browser import chromium
from tests.web.scenes import PhoneScene, phone_scene

PICTURES = {
    "fest": (120, 36),
    "hair": (120, 40),
    "hair-glance": (120, 40),
    "tracker": (80, 24),
    "scorepad": (80, 24),
    "check": (80, 24),
    "phones-two": (80, 24),
}
PHONES = (
    PhoneScene("scorepad"),
    PhoneScene("fest", "Tarja"),
    PhoneScene("hair-glance", "Axl"),
    PhoneScene("check", "Axl"),
)
_BOOKING = ("book", "field genre Punk", "field cost 2", "field hype 2", "field slot 2 2")
FIRST_EVENING = (
    PhoneScene("fest-question", "Janis", ("table_setup",)),
    PhoneScene("fest-question", "Janis", ("lesson", *["forward"] * 4)),
    PhoneScene("fest", "Tarja", _BOOKING),
    PhoneScene("fest", "Tarja", (*_BOOKING, "card enter")),
)
PHONE_SIZE, GAP = (390, 760), 16
FOLDER = Path(__file__).parent / "pictures"
ICON_FOLDER = Path(__file__).parents[1] / "companion/site/static"


async def laptop_shot(what, size, past_games=0):
    with tempfile.TemporaryDirectory() as folder:
        home = played_home(Path(folder), past_games)
        async with scene(what, home, size) as user:
            await user.sees()
            return bytes(resvg_py.svg_to_bytes(svg_string=user.app.export_screenshot()))


async def phone_shot(what, browser):
    with tempfile.TemporaryDirectory() as folder:
        async with phone_scene(what, browser, Home(Path(folder)), PHONE_SIZE) as phone:
            await phone.page.wait_for_load_state("load")
            return await phone.page.screenshot(animations="disabled")


def side_by_side(shots):
    """All as high as a phone."""
    height, left, images = PHONE_SIZE[1], 0, []
    for number, shot in enumerate(shots):
        own_width, own_height = struct.unpack(">II", shot[16:24])  # from the PNG's header
        width = round(own_width * height / own_height)
        at = f'x="{left}" width="{width}" height="{height}"'
        images.append(f'<clipPath id="c{number}"><rect {at} rx="18"/></clipPath>')
        source = f"data:image/png;base64,{base64.b64encode(shot).decode()}"
        images.append(f'<image {at} clip-path="url(#c{number})" href="{source}"/>')
        left += width + GAP
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{left - GAP}" height="{height}">{"".join(images)}</svg>'
    return bytes(resvg_py.svg_to_bytes(svg_string=svg))


def make_icons():
    """Phones cut their own shape out of a square icon, so that one has a margin and no round corners."""
    rounded = assets.by_name()["icon.svg"].text
    square = rounded.replace('viewBox="0 0 32 32"', 'viewBox="-3 -3 38 38"')
    square = square.replace('width="32" height="32" rx="7"', 'x="-3" y="-3" width="38" height="38"')
    icons = {"192": (rounded, 192), "512": (rounded, 512), "apple": (square, 180), "maskable": (square, 512)}
    for name, (svg, size) in icons.items():
        picture = resvg_py.svg_to_bytes(svg_string=svg, width=size, height=size)
        (ICON_FOLDER / f"icon-{name}.png").write_bytes(bytes(picture))


async def main():
    make_icons()
    pictures = {name: await laptop_shot(SCENES[name], size) for name, size in PICTURES.items()}
    pictures["player"] = await laptop_shot(Scene(None, keys=[*"8sp1"]), (80, 24), past_games=40)
    async with chromium() as browser:
        phones = [await phone_shot(what, browser) for what in PHONES]
        first_evening = [await phone_shot(what, browser) for what in FIRST_EVENING]
    pictures["first-evening"] = side_by_side(first_evening)
    pictures["phones"] = side_by_side(phones)
    pictures["together"] = side_by_side([pictures["fest"], first_evening[-1]])
    for name, picture in pictures.items():
        (FOLDER / f"{name}.png").write_bytes(picture)


if __name__ == "__main__":
    asyncio.run(main())
