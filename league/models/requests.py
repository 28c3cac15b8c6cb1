from django.db import models
from django.utils import timezone

from league.models.text_kinds import Text


class RequestKey(models.Model):
    """A write that has been taken on, so that the same request again does nothing more."""

    digest = models.CharField(max_length=64, unique=True)
    fingerprint = models.CharField(max_length=64)  # Of what was asked under this key.
    answer = models.TextField(blank=True)  # Encrypted. Empty while the write is under way.
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    TEXT = {Text.SECRET: "digest fingerprint answer"}

    def __str__(self) -> str:
        return f"request key {self.pk}"
