"""A tab in Chromium or in Firefox, as far as both can be driven in one way."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from marionette_driver.marionette import Marionette  # type: ignore[import-untyped]
from playwright.sync_api import Browser, sync_playwright


class Tab(Protocol):
    def goto(self, url: str) -> object: ...
    def evaluate(self, expression: str, arg: Any = None) -> Any:
        """Calls a function in the page, and waits for its result."""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path="/usr/bin/chromium", args=["--no-proxy-server"])


class _FirefoxTab:
    def __init__(self, driver: Marionette) -> None:
        self._driver = driver

    def goto(self, url: str) -> None:
        self._driver.navigate(url)

    def evaluate(self, expression: str, arg: Any = None) -> Any:
        script = f"return ({expression})(...arguments)"
        return self._driver.execute_script(script, [arg], sandbox=None, script_timeout=60_000)


@contextmanager
def firefox(log: Path) -> Iterator[Tab]:
    """Playwright drives only a build of its own. Whatever lies at `log` is deleted."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    offline = {"network.dns.disabled": True, "network.proxy.type": 0}
    driver = Marionette(bin="/usr/bin/firefox-esr", port=port, headless=True, prefs=offline, gecko_log=str(log))
    try:
        driver.start_session()
        yield _FirefoxTab(driver)
    finally:
        driver.cleanup()
