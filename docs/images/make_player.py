"""Makes player.png and explain.png again: python docs/images/make_player.py

It needs Chromium on PATH, Playwright, and Pillow, which comes with matplotlib.
"""

import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

import queenside as qs

STEP = 44  # a prune, after the first solution
SOLVER = Path(__file__).parents[2] / "tests" / "tools" / "solvers" / "not_undone.py"


def save_picture(page: Page, name: str, height: float | None = None) -> None:
    clip = {"x": 0, "y": 0, "width": 10_000, "height": height} if height else None
    picture = Image.open(io.BytesIO(page.screenshot(full_page=True, clip=clip))).convert("RGB")
    picture = picture.quantize(256, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
    picture.save(Path(__file__).with_name(name), optimize=True)


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("there is no `chromium` on PATH")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)

        def opened(trace: qs.Trace, width: int) -> Page:
            file = Path(folder, f"{width}.html")
            trace.save(file)
            page = browser.new_page(viewport={"width": width, "height": 600}, device_scale_factor=2)
            page.goto(file.as_uri())
            page.locator("#slider").wait_for()
            return page

        page = opened(qs.trace(4), 960)
        page.locator("#slider").fill(str(STEP))
        page.locator("#slider").blur()
        save_picture(page, "player.png")

        page = opened(qs.explain(SOLVER).trace, 1_100)
        box = page.locator("#narration").bounding_box()
        save_picture(page, "explain.png", box["y"] + box["height"] + 8)


if __name__ == "__main__":
    main()
