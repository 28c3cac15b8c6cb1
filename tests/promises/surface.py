"""What programs can depend on, as JSON. To pin a release: python -m tests.promises.surface"""

import ast
import hashlib
import importlib
import inspect
import json
import os
import pkgutil
from pathlib import Path

import django

ROOT = Path(__file__).parents[2]
RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))


def python_names():
    """Each public name in `scoring` and `league.models`, with its parameters if it has any."""
    import league.models
    import scoring

    modules = [each.name for each in pkgutil.walk_packages(scoring.__path__, "scoring.")]
    found = {}
    for module in [importlib.import_module(name) for name in modules if "._" not in name]:
        for name in _offered_by(module):
            found[f"{module.__name__}:{name}"] = parameters(getattr(module, name))
    for name in league.models.__all__:
        found[f"league.models:{name}"] = None
        if meta := getattr(getattr(league.models, name), "_meta", None):
            found |= {f"league.models:{name}.{each.name}": None for each in meta.fields}
    return found


def _offered_by(module):
    """What it defines, what is in `__all__`, and the types that it takes from a private module."""
    names = list(getattr(module, "__all__", []))
    for node in ast.parse(Path(module.__file__).read_text(encoding="utf-8")).body:
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.AnnAssign(ast.Name(name)):
                names.append(name)
            case ast.Assign(targets):
                names += [n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)]
            case ast.ImportFrom(source, imported) if "._" in source:
                names += [each.name for each in imported if each.name.istitle()]
    return sorted(name for name in set(names) if not name.startswith("_"))


def parameters(thing):
    """As in `(a, b=, *, c=)`, where `=` marks one that may be left out."""
    is_dataclass = inspect.isclass(thing) and hasattr(thing, "__dataclass_fields__")
    if not (inspect.isfunction(thing) or is_dataclass):
        return None
    return [
        ("*" if each.kind is each.KEYWORD_ONLY else "")
        + each.name
        + ("" if each.default is each.empty else "=")
        for each in inspect.signature(thing).parameters.values()
    ]


def task_names():
    from league.celery import app

    app.loader.import_default_modules()
    return sorted(name for name in app.tasks if name.startswith("league."))


def checksum(path):
    return hashlib.sha256((ROOT / path).read_bytes()).hexdigest()


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "league.settings"
    django.setup()
    from django.test import Client

    from league.backups.release import release

    version = ".".join(release().split(".")[:2])
    frozen = [
        *ROOT.glob("league/migrations/0*.py"),
        *ROOT.glob(f"tests/backups/releases/{version}/*"),
        ROOT / "tests/browser/stored_queue.json",
    ]
    paths = sorted(each.relative_to(ROOT).as_posix() for each in frozen)
    pinned = {
        "openapi": Client(SERVER_NAME="localhost").get("/api/v1/schema/").json(),
        "python": python_names(),
        "tasks": task_names(),
        "files": {path: checksum(path) for path in paths},
    }
    folder = Path(__file__).parent / version
    folder.mkdir()
    for name, content in pinned.items():
        (folder / f"{name}.json").write_text(json.dumps(content, indent=1) + "\n")


if __name__ == "__main__":
    main()
