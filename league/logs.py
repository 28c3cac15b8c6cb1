import logging
import re

PRIVATE_PATH = re.compile(r"(/(?:t|once)/)[\w-]+")


class SecretHidingFormatter(logging.Formatter):
    """A private link is a password, and Django logs the address of every request that fails."""

    def format(self, record: logging.LogRecord) -> str:
        return PRIVATE_PATH.sub(r"\1[hidden]", super().format(record))
