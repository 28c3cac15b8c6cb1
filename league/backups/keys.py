"""Sign-ins are signed with the secret key, so they last only where it does.

The key in the data folder travels in the backup. One that is set in the environment is the
host's to look after: it is never written down, and a fingerprint tells whether it is the same.
"""

import os
from pathlib import Path

from django.conf import settings
from django.utils.crypto import salted_hmac


def given_key() -> str:
    return os.environ.get("BEERMAT_SECRET_KEY", "")


def key_file() -> Path:
    return Path(settings.DATA_DIR) / "secret-key"


def is_at_hand() -> bool:
    """Without the server's settings there is none, and reading the setting would make one up."""
    return bool(given_key()) or key_file().exists()


def fingerprint() -> str:
    return salted_hmac("backup", "", algorithm="sha256").hexdigest()
