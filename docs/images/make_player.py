"""Makes player.png again: python docs/images/make_player.py

It needs Chromium on PATH, Playwright, and Pillow, which comes with matplotlib.
"""

import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import queenside as qs

STEP = 44  # a prune, after the first solution


def screenshot(page_file: Path, chromium: str) -> bytes:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 960, "height": 600}, device_scale_factor=2)
        page.goto(page_file.as_uri())
        page.locator("#slider").fill(str(STEP))
        page.locator("#slider").blur()
        return page.screenshot(full_page=True)


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("there is no `chromium` on PATH")
    with tempfile.TemporaryDirectory() as folder:
        page_file = Path(folder, "player.html")
        qs.trace(4).save(page_file)
        picture = Image.open(io.BytesIO(screenshot(page_file, chromium))).convert("RGB")
    picture = picture.quantize(256, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
    picture.save(Path(__file__).with_name("player.png"), optimize=True)


if __name__ == "__main__":
    main()
