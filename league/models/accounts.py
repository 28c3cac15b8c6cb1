from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from league.models.text_kinds import Text


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email__iexact=username)


class User(AbstractBaseUser):
    email = models.EmailField(unique=True)
    name = models.CharField(max_length=80)
    is_administrator = models.BooleanField(default=False)
    TEXT = {Text.PLAIN: "email name", Text.SECRET: "password"}

    USERNAME_FIELD = EMAIL_FIELD = "email"
    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("email"), name="one_account_an_email")]

    def __str__(self) -> str:
        return self.name


class Organiser(models.Model):
    league = models.ForeignKey("League", models.CASCADE, related_name="organisers")
    user = models.ForeignKey(User, models.CASCADE, related_name="roles")
    is_owner = models.BooleanField(default=False)
    gets_mail = models.BooleanField(
        "send me this league's disputes, changes and bulletin", default=True
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "user"], name="one_role_a_league"),
            models.UniqueConstraint(
                fields=["league"], condition=models.Q(is_owner=True), name="one_owner_a_league"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user} of {self.league}"


class OneTimeLink(models.Model):
    """A link that signs in, resets or invites. Only its digest is stored, in case of a leak."""

    class Purpose(models.TextChoices):
        CLAIM = "claim"
        SIGN_IN = "sign_in"
        INVITE = "invite"
        RESET = "reset"

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=10, choices=Purpose)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    league = models.ForeignKey("League", models.CASCADE, null=True, related_name="invitations")
    expires_at = models.DateTimeField()
    TEXT = {Text.SECRET: "digest"}

    def __str__(self) -> str:
        return f"{self.purpose} link"


class ApiToken(models.Model):
    """Lets a program act as one organiser of one league, and goes when their role does."""

    organiser = models.ForeignKey(Organiser, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    TEXT = {Text.PLAIN: "name", Text.SECRET: "digest"}

    def __str__(self) -> str:
        return self.name
