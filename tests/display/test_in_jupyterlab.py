"""A notebook run by a real kernel and opened in real JupyterLab, trusted and not."""

import json
import os
import secrets
import subprocess
import sys
import time

import pytest

from browsers import WAIT_MILLISECONDS, Tab, chromium, is_dark  # noqa: F401

pytestmark = pytest.mark.slow

CELLS = [
    "import queenside as qs\nqs.trace(4)",
    "qs.Board(6, queens=[(0, 0), (3, 3)], blocked=[(1, 4)])",
    "qs.gallery([qs.Board(4)] * 3, limit=2)",
    "qs.stats(4)",
    "qs.trace(5, method='bitmask')",
]

# Nothing here may reach the network, or start a kernel that the test does not need.
CONFIGURATION = """
c.ServerApp.ip = "127.0.0.1"
c.ServerApp.port = 0
c.ServerApp.allow_root = True
c.ServerApp.jpserver_extensions = {"jupyter_lsp": False}
c.LabApp.open_browser = False
c.LabApp.expose_app_in_browser = True
c.LabApp.notebook_starts_kernel = False
c.LabApp.news_url = None
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
c.LabApp.extension_manager = "readonly"
"""


def write_notebooks(folder):
    import nbclient
    import nbformat
    from nbformat.sign import NotebookNotary

    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in CELLS])
    nbclient.execute(notebook, kernel_name="python3")
    nbformat.write(notebook, folder / "untrusted.ipynb")
    notebook.metadata["title"] = "A signature is of the content, so this copy must differ"
    nbformat.write(notebook, folder / "trusted.ipynb")
    notary = NotebookNotary(data_dir=str(folder))
    notary.sign(nbformat.read(folder / "trusted.ipynb", as_version=4))
    notary.store.close()


def wait_for_port(server, folder):
    deadline = time.monotonic() + WAIT_MILLISECONDS / 1000
    while server.poll() is None and time.monotonic() < deadline:
        for file in folder.glob("jpserver-*.json"):
            if (text := file.read_text()).rstrip().endswith("}"):
                return json.loads(text)["port"]
        time.sleep(0.1)
    raise AssertionError(f"JupyterLab did not start:\n{(folder / 'log').read_text()}")


@pytest.fixture(scope="module")
def address(chromium, tmp_path_factory):  # noqa: F811
    """Starts JupyterLab on loopback, and gives its address."""
    pytest.importorskip("jupyterlab", reason="this test needs JupyterLab")
    folder = tmp_path_factory.mktemp("jupyter")
    write_notebooks(folder)
    (folder / "jupyter_lab_config.py").write_text(CONFIGURATION)
    token = secrets.token_hex()
    places = {f"JUPYTER_{name}_DIR": str(folder) for name in ("CONFIG", "DATA", "RUNTIME")}
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab"],
            cwd=folder,
            env={**os.environ, **places, "JUPYTER_TOKEN": token},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        port = wait_for_port(server, folder)
        yield f"http://127.0.0.1:{port}/lab?token={token}"
    finally:
        server.kill()
        server.wait()


@pytest.fixture(scope="module")
def lab(chromium, address):  # noqa: F811
    # Tall enough to show every cell, and coarse so that painting is cheap.
    tab = Tab(chromium, viewport={"width": 1300, "height": 2600}, device_scale_factor=0.25)
    tab.page.goto(address)
    tab.page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
    yield tab
    tab.page.close()


@pytest.fixture
def page(lab):
    yield lab.page
    assert lab.errors == []
    assert lab.outside_requests == []


def run_command(page, name, **arguments):
    """Run one of JupyterLab's commands, and give the id of the panel that it opens, if any."""
    return page.evaluate(
        "async (call) => (await jupyterapp.commands.execute(...call))?.id", [name, arguments]
    )


def open_and_check_pictures(page, name):
    from playwright.sync_api import expect

    panel = run_command(page, "docmanager:open", path=name)
    outputs = page.locator(f"[id='{panel}'] .jp-OutputArea-output")
    expect(outputs).to_have_count(len(CELLS))
    expect(outputs.nth(1).get_by_alt_text("6 x 6 board with 2 queens")).to_have_js_property(
        "naturalWidth", 269
    )
    left, right = (outputs.nth(2).locator("img").nth(index) for index in range(2))
    expect(right).to_have_js_property("complete", True)
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    expect(outputs.nth(2)).to_contain_text("Showing the first 2 of 3 boards")
    expect(outputs.nth(3).locator("tr").last).to_have_text("total601644")
    expect(outputs.nth(3).locator("td span").first).to_be_visible()
    return outputs


def test_a_trusted_notebook_plays_and_follows_the_theme(page):
    from playwright.sync_api import expect

    outputs = open_and_check_pictures(page, "trusted.ipynb")
    four, five = outputs.nth(0).frame_locator("iframe"), outputs.nth(4).frame_locator("iframe")
    four.locator("#forward").click()
    page.keyboard.press("ArrowRight")
    expect(four.locator("#verdict")).to_have_text("Prune")
    expect(five.locator("#verdict")).to_have_text("Start")
    expect(outputs.nth(0).locator("img")).to_be_hidden()
    assert four.locator("body").evaluate("body => Math.abs(innerHeight - body.offsetHeight)") <= 2

    assert not is_dark(four)
    places = "nodes => nodes.map((node) => node.getAttribute('transform'))"
    tree = four.locator(".node").evaluate_all(places)
    run_command(page, "apputils:change-theme", theme="JupyterLab Dark")
    expect(four.locator("html")).to_have_css("color-scheme", "dark")
    assert is_dark(four)
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    assert four.locator(".node").evaluate_all(places) == tree


def test_the_notebooks_keys_reach_it_from_a_player(page):
    outputs = open_and_check_pictures(page, "trusted.ipynb")
    # The notebook has no kernel, so its commands are noted and not run.
    page.evaluate("""() => {
      window.asked = [];
      const notebook = jupyterapp.shell.currentWidget.content;
      jupyterapp.commands.execute = async (name) => asked.push([name, notebook.activeCellIndex]);
    }""")
    try:
        forward = outputs.nth(4).frame_locator("iframe").locator("#forward")
        forward.click()
        forward.evaluate("() => addEventListener('keydown', (event) => (window.last = event))")
        page.keyboard.press("Control+s")
        # The browser does not offer to save the page, and the player keeps the keys.
        assert forward.evaluate("() => last.defaultPrevented && document.hasFocus()")
        page.keyboard.press("Shift+Enter")
        asked = page.wait_for_function("asked.length == 2 && asked").json_value()
    finally:
        page.evaluate("delete jupyterapp.commands.execute")
    assert dict(asked) == {"docmanager:save": 4, "runmenu:run": 4}


def test_the_board_and_the_buttons_fit_a_small_window(page):
    player = open_and_check_pictures(page, "trusted.ipynb").nth(0).frame_locator("iframe")
    size = page.viewport_size
    page.set_viewport_size({"width": 1024, "height": size["height"]})
    try:
        page.wait_for_function("document.querySelector('.queenside-player').offsetWidth < 700")
        board, slider = (player.locator(part).bounding_box() for part in ("#board", "#slider"))
    finally:
        page.set_viewport_size(size)
    assert slider["y"] + slider["height"] - board["y"] < 450


def test_an_untrusted_notebook_shows_pictures_and_a_still_frame(page):
    from playwright.sync_api import expect

    outputs = open_and_check_pictures(page, "untrusted.ipynb")
    assert outputs.locator("iframe, style, script").count() == 0
    still = outputs.nth(0).get_by_alt_text("the first solution")
    expect(still).to_be_visible()
    expect(still).not_to_have_js_property("naturalWidth", 0)
    text = outputs.nth(0).inner_text()
    assert text.strip().startswith("promising for n = 4")
    assert text.strip().endswith("trust the notebook.")
