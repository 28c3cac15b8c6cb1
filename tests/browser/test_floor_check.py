"""The check that holds scripts and stylesheets to iOS 14 and Chrome 86 can fail."""

import json
import subprocess

import pytest

from harness.install import ROOT
from harness.programs import need

CHECKS = ROOT / ".ci"
TOO_NEW = {
    "await.js": "await fetch('/');",
    "field.js": "class A { static b = 1; }",
    "global.js": "structuredClone({});",
    "constructor.js": "new BroadcastChannel('a');",
    "method.js": "document.forms[0].requestSubmit();",
    "static.js": "AbortSignal.timeout(1);",
    "navigator.js": "navigator.locks;",
    "lookbehind.js": "/(?<=a)b/.test('');",
    "too_old.js": "const a = 1;",
    "container.css": "@container (width: 1px) { a { top: 0 } }",
    "range.css": "@media (width < 1px) { a { top: 0 } }",
    "is.css": ":is(a, b) { top: 0 }",
    "has.css": "a:has(b) { top: 0 }",
    "not.css": "a:not(.b, .c) { top: 0 }",
    "nesting.css": "a { b { top: 0 } }",
    "inset.css": "a { inset: 0 }",
    "ratio.css": "a { aspect-ratio: 1 }",
    "unit.css": "a { height: 100dvh }",
    "value.css": "a { overflow: clip }",
    "start.css": "a { display: flex; align-items: start }",
    "function.css": "a { color: color-mix(in srgb, red, blue) }",
    "gap.css": "a { display: flex; gap: 1px }",
}
OLD_ENOUGH = {
    "plain.js": "let a; a ??= document.body?.replaceChildren();",
    "optional.js": "document.forms[0].requestSubmit?.();",
    "fallback.css": "a { height: 100vh; height: 100dvh }",
    "supports.css": "@supports (inset: 0) { a { inset: 0 } }",
    "grid.css": "a { display: grid; gap: 1px }",
}


def run(folder, files, *command):
    need(str(CHECKS / "node_modules/.bin/acorn"))  # scripts/check installs it.
    for name, text in files.items():
        (folder / name).write_text(text)
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_it_names_each_file_that_is_too_new_and_no_other(tmp_path):
    ran = run(tmp_path, TOO_NEW | OLD_ENOUGH, need("node"), CHECKS / "browser_floor.mjs", ".")
    assert {line.partition(":")[0] for line in ran.stderr.splitlines()} == set(TOO_NEW)
    assert ran.returncode == 1


@pytest.mark.parametrize("project", ["tsconfig.json", "tsconfig.worker.json"])
def test_the_type_check_knows_no_newer_method(tmp_path, project):
    files = {
        "tsconfig.json": json.dumps({"extends": str(CHECKS / project), "include": ["*.js"]}),
        "at.js": "[1].at(0);",
        "find.js": "[1].findLast(Boolean);",
        "plain.js": "'a'.replaceAll('a', 'b');",
    }
    ran = run(tmp_path, files, CHECKS / "node_modules/.bin/tsc")
    assert {line.partition("(")[0] for line in ran.stdout.splitlines()} == {"at.js", "find.js"}
