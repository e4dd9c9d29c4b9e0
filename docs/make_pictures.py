"""Makes the manual's screenshots from the real app and the real page. Run: python -m docs.make_pictures"""

import asyncio
import base64
import tempfile
from pathlib import Path

import resvg_py

from companion.store.home import Home
from tests.app.scenes import SCENES, scene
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
PHONE_SIZE, GAP = (390, 760), 16
FOLDER = Path(__file__).parent / "pictures"


async def phones():
    """Side by side."""
    (width, height), images = PHONE_SIZE, []
    async with chromium() as browser:
        for number, what in enumerate(PHONES):
            with tempfile.TemporaryDirectory() as folder:
                async with phone_scene(what, browser, Home(Path(folder)), PHONE_SIZE) as phone:
                    await phone.page.wait_for_load_state("load")
                    shot = base64.b64encode(await phone.page.screenshot(animations="disabled")).decode()
            at = f'x="{number * (width + GAP)}" width="{width}" height="{height}"'
            images.append(f'<clipPath id="c{number}"><rect {at} rx="18"/></clipPath>')
            images.append(f'<image {at} clip-path="url(#c{number})" href="data:image/png;base64,{shot}"/>')
    size = f'width="{len(PHONES) * (width + GAP) - GAP}" height="{height}"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(images)}</svg>'
    (FOLDER / "phones.png").write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=svg)))


async def main():
    await phones()
    for name, size in PICTURES.items():
        with tempfile.TemporaryDirectory() as folder:
            async with scene(SCENES[name], Home(Path(folder)), size) as user:
                await user.sees()
                picture = resvg_py.svg_to_bytes(svg_string=user.app.export_screenshot())
        (FOLDER / f"{name}.png").write_bytes(bytes(picture))


if __name__ == "__main__":
    asyncio.run(main())
