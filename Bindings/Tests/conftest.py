from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser

from browsers import Tab, chromium, firefox
from site_server import POLICY, Site, site


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def tab(request: pytest.FixtureRequest, browser: Browser, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Tab]:
    if request.param == "chromium":
        yield browser.new_page()
        return
    with firefox(tmp_path_factory.mktemp("firefox") / "gecko.log") as tab:
        yield tab


@pytest.fixture
def server() -> Iterator[Site]:
    with site(Path(__file__).parent, policy=POLICY + "; require-trusted-types-for 'script'") as server:
        yield server


@pytest.fixture
def run(tab: Tab, server: Site) -> Iterator[Callable[..., object]]:
    """Runs the body of an asynchronous function in the test page. An error there fails the test, unless it takes it."""
    tab.goto(f"{server.address}/page.html")
    yield lambda body, argument=None: tab.evaluate(f"async (argument) => {{ {body} }}", argument)
    assert tab.evaluate("() => errors") == []
