"""Makes the manual's screenshots from the real app. Run: python -m docs.make_pictures"""

import asyncio
import tempfile
from pathlib import Path

import resvg_py

from companion.store.home import Home
from tests.app.scenes import SCENES, scene

PICTURES = {"fest": (120, 36), "hair": (120, 40), "tracker": (80, 24), "scorepad": (80, 24), "check": (80, 24)}


async def main():
    for name, size in PICTURES.items():
        with tempfile.TemporaryDirectory() as folder:
            async with scene(SCENES[name], Home(Path(folder)), size) as user:
                await user.sees()
                picture = resvg_py.svg_to_bytes(svg_string=user.app.export_screenshot())
        (Path(__file__).parent / "pictures" / f"{name}.png").write_bytes(bytes(picture))


if __name__ == "__main__":
    asyncio.run(main())
