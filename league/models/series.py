from django.db import models
from django.urls import reverse

from league.models.columns import flag, number, optional_number
from league.models.leagues import League, Season
from league.models.text_kinds import Text
from scoring.tournament.series import SeriesRules


def _prize(label: str, help_text: str = "") -> "models.CharField[str, str]":
    return models.CharField(label, max_length=80, blank=True, help_text=help_text)


class Series(models.Model):
    """A season's run of nights, with one leaderboard. Its nights are in order of their ids."""

    league = models.ForeignKey(League, models.CASCADE, related_name="series")
    season = models.ForeignKey(Season, models.CASCADE, related_name="series")
    name = models.CharField(max_length=60, help_text="Such as Friday 25.")
    by_player = flag("rank each player, even when they play in pairs", "So partners can change.")
    best_nights = optional_number(
        "count only the best so many nights", (1, 1_000), "Empty: all of them count."
    )
    points_by_place = models.JSONField(default=list, blank=True)
    points_for_turning_up = number(
        "points for turning up", (0, 1_000), "They count for every night, even a dropped one."
    )
    top_prize = _prize("prize for the top score", "In words, such as A hamper. Empty: none.")
    last_game_prize = _prize("prize for winning the last game")
    jackpot = _prize("the jackpot", "It rolls on from night to night until someone wins it.")
    jackpot_points = optional_number("points in a night that win the jackpot", (1, 30_000))
    TEXT = {Text.PLAIN: "name points_by_place", Text.TYPED: "top_prize last_game_prize jackpot"}
    SETTINGS = (
        *("name", "by_player", "best_nights", "points_by_place", "points_for_turning_up"),
        *("top_prize", "last_game_prize", "jackpot", "jackpot_points"),
    )

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("public:series", args=[self.league.slug, self.pk])

    @property
    def rules(self) -> SeriesRules:
        return SeriesRules(self.best_nights, self.points_by_place, self.points_for_turning_up)
