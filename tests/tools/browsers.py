"""Fixtures for tests in a real browser: Playwright, driving the Chromium that is on PATH; and Firefox."""

import json
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from urllib.parse import urlsplit

import pytest

# Only there to catch a hang.
WAIT_MILLISECONDS = 120_000

# With no names to look up, Firefox can reach nothing but the test's own server.
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.aboutwelcome.enabled": False,
    "browser.newtab.preload": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


@pytest.fixture(scope="module")
def chromium():
    """One for each module, because Playwright holds the thread's event loop for as long as it lives."""
    sync_api = pytest.importorskip("playwright.sync_api", reason="the browser tests need Playwright")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("the browser tests need Chromium, and there is no `chromium` on PATH")
    sync_api.expect.set_options(timeout=WAIT_MILLISECONDS)
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


class Tab:
    """A page that notes its errors, and refuses and notes any request that would leave this machine."""

    def __init__(self, browser, **options):
        self.page = browser.new_page(**{"viewport": {"width": 900, "height": 800}, **options})
        self.page.set_default_timeout(WAIT_MILLISECONDS)
        self.errors = []
        self.outside_requests = []
        self.page.on("pageerror", self._note_error)
        self.page.on("console", lambda message: message.type == "error" and self._note_error(message.text))
        self.page.route(lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"), self._refuse)

    def _note_error(self, error):
        self.errors.append(str(error))

    def _refuse(self, route):
        self.outside_requests.append(route.request.url)
        route.abort()


def is_dark(frame):
    """Whether the player in this page or frame shows light text."""
    colour = frame.locator("#heading").evaluate("heading => getComputedStyle(heading).color")
    return int(colour.removeprefix("rgb(").split(",")[0]) > 128


@pytest.fixture(scope="module")
def shared_tab(chromium):
    return Tab(chromium)


@pytest.fixture
def page(shared_tab):
    """A page that must end with no errors, and with no use of the network."""
    shared_tab.errors.clear()
    shared_tab.page.set_viewport_size({"width": 900, "height": 800})
    shared_tab.page.emulate_media(color_scheme="light")
    yield shared_tab.page
    assert shared_tab.errors == []
    assert shared_tab.outside_requests == []


@pytest.fixture
def show(page, tmp_path):
    def open_saved_page(trace):
        trace.save(tmp_path / "player.html")
        # Much cheaper than loading the file, which other tests do.
        page.set_content((tmp_path / "player.html").read_text(encoding="utf-8"))
        page.locator("#player").wait_for()
        return trace

    return open_saved_page


def position(page):
    return int(page.locator("#slider").input_value())


def report_from_firefox(html, script, folder):
    """What the body of an async function returns in a page. Playwright cannot drive a stock Firefox."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("this test needs Firefox, and there is no `firefox` on PATH")
    document = f"""<!doctype html><meta charset="utf-8">{html}<script type="module">
      const report = await (async () => {{ {script} }})().catch(String);
      fetch("/", {{ method: "POST", body: JSON.stringify(report) }});
    </script>"""
    reports = Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(document.encode())

        def do_POST(self):
            reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    settings = (
        f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in FIREFOX_SETTINGS.items()
    )
    (folder / "user.js").write_text("\n".join(settings))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        firefox = subprocess.Popen([program, "--headless", "--no-remote", "--profile", folder, address])
        try:
            return reports.get(timeout=WAIT_MILLISECONDS / 1000)
        finally:
            firefox.kill()  # its helper processes end when it does
            firefox.wait()
            server.shutdown()
