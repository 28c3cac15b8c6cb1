import uuid

from django.db import models
from django.utils import timezone

from league.models.accounts import User
from league.models.leagues import League
from league.models.text_kinds import Text


class Job(models.Model):
    """Slow work that an organiser has asked for, which a task does while they watch."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    uid = models.UUIDField(default=uuid.uuid4, unique=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="jobs")
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="jobs")
    kind = models.CharField(max_length=20)
    arguments = models.JSONField()
    page = models.JSONField()  # What to tell its user, and where to send them afterwards.

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    tries = models.PositiveSmallIntegerField(default=0)
    step = models.CharField(max_length=80, blank=True)
    percent = models.PositiveSmallIntegerField(null=True)
    problems = models.JSONField(default=list)
    file = models.BinaryField(null=True)
    touched_at = models.DateTimeField(default=timezone.now)
    TEXT = {Text.PLAIN: "kind arguments page step", Text.COPIED: "problems file"}

    def __str__(self) -> str:
        return f"{self.kind} job {self.pk}"

    @property
    def has_ended(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)
