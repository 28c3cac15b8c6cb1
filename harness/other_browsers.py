"""Debian's Firefox and WebKit, which Playwright can't drive, with the few commands a test needs."""

import json
import os
import socket
import tempfile
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from pathlib import Path

from harness.programs import Process, free_port, need, wait_for

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for an element's id.


class BrowserError(Exception):
    pass


def _is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


class Browser(ExitStack):
    """With a profile of its own. `with` starts and stops it."""

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="beermat-")))
            self.port = free_port()
            self._start()
            on_failure.pop_all()
        return self

    def _run(self, name, command, is_ready, **environment):
        environment = {**os.environ, "HOME": str(self.folder), **environment}
        process = Process(command, self.folder / f"{name}.log", is_ready, env=environment)
        return self.enter_context(process)

    def text(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent)"
        return " ".join(self.evaluate(script, selector))

    def wait_for_text(self, selector, words):
        wait_for(lambda: words in self.text(selector), f'"{words}" in {selector}', seconds=30)

    def reload(self):
        """From the page, since Firefox's own command bypasses the service worker."""

        def is_new():
            with suppress(BrowserError):  # It is between the two pages.
                return self.evaluate("return document.body?.dataset.isOld === undefined")

        self.evaluate("document.body.dataset.isOld = ''; location.reload()")
        wait_for(is_new, "the page to reload")

    def click(self, xpath):
        def click_it():
            with suppress(BrowserError):  # It is not there yet, or has just been drawn again.
                self._click({"using": "xpath", "value": xpath})
                return True

        wait_for(click_it, xpath, seconds=30)


class Firefox(Browser):
    """By Marionette, its own WebDriver protocol: Debian has no geckodriver."""

    def _start(self):
        (self.folder / "user.js").write_text(f'user_pref("marionette.port", {self.port});')
        command = [need("firefox-esr"), "--headless", "--marionette", "--profile", self.folder]
        self._run("firefox", command, lambda _: _is_listening(self.port))
        connection = self.enter_context(socket.create_connection(("127.0.0.1", self.port), 60))
        self._stream = self.enter_context(connection.makefile("rwb"))
        self._read()  # Its greeting.
        self._send("NewSession")

    def _read(self):
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        return json.loads(self._stream.read(int(length)))

    def _send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._read()
        if error:
            raise BrowserError(error["message"])
        return result.get("value")

    def goto(self, url):
        self._send("Navigate", url=url)

    def evaluate(self, script, *args):
        return self._send("ExecuteScript", script=script, args=args)

    def _click(self, locator):
        self._send("ElementClick", id=self._send("FindElement", **locator)[ELEMENT])


class WebKit(Browser):
    """WebKitGTK: Safari's engine, though not its version or its settings. It needs a screen."""

    def _start(self):
        command = [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
        screen = self._run("xvfb", command, lambda it: any(map(str.isdigit, it.output.split("\n"))))
        display = next(filter(str.isdigit, screen.output.split("\n")))
        command = [need("WebKitWebDriver"), "--host=127.0.0.1", f"--port={self.port}"]
        self._run("webkit", command, lambda _: _is_listening(self.port), DISPLAY=f":{display}")
        self._path = "/session"
        self._path += "/" + self._send("", capabilities={})["sessionId"]
        self.callback(self._send, "", "DELETE")

    def _send(self, command, method="POST", **parameters):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, self._path + command, json.dumps(parameters))
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise BrowserError(value)
        return value

    def goto(self, url):
        self._send("/url", url=url)

    def evaluate(self, script, *args):
        return self._send("/execute/sync", script=script, args=args)

    def _click(self, locator):
        self._send(f"/element/{self._send('/element', **locator)[ELEMENT]}/click")
