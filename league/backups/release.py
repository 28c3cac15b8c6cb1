import tomllib
from importlib.metadata import PackageNotFoundError, version

from django.conf import settings


def release() -> str:
    """Beermat's version, whether it is installed or run from a checkout."""
    try:
        return version("beermat")
    except PackageNotFoundError:
        project = tomllib.loads((settings.PACKAGE_DIR.parent / "pyproject.toml").read_text())
        return str(project["project"]["version"])
