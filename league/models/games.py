"""A game, and the rows that are derived from its entries for statistics to query.

Every hand writes to these, so a key that leads a unique constraint has no index of its own.
"""

from django.db import models
from django.db.models import F, Q

from league.models.matches import Match
from league.models.text_kinds import Text
from scoring.tournament.card import Address, GameResult


class Game(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="games", db_index=False)
    table = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    game = models.CharField(max_length=20)
    rules = models.JSONField()  # As they stood at its first entry.
    started_at = models.DateTimeField()

    # Derived.
    opening_pool = models.PositiveIntegerField(default=0)
    totals = models.JSONField(null=True)
    winners = models.JSONField(default=list)
    pool = models.PositiveIntegerField(default=0)
    counts = models.BooleanField(default=True)  # False once a correction has made it needless.
    TEXT = {Text.PLAIN: "game rules totals winners"}

    class Meta:
        ordering = ["table", "number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "table", "number"], name="game_begun_once"),
            models.CheckConstraint(
                condition=Q(table__gte=1, number__gte=1), name="games_count_from_one"
            ),
        ]

    def __str__(self) -> str:
        return f"Table {self.table}, game {self.number}"

    @property
    def address(self) -> Address:
        return self.table, self.number

    @property
    def result(self) -> GameResult | None:
        if not self.winners:
            return None
        return GameResult(tuple(self.winners), None if self.totals is None else tuple(self.totals))


class Hand(models.Model):
    """A hand that counts. One that a correction has left hanging lives on in its entry."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="hands", db_index=False)
    number = models.PositiveSmallIntegerField()
    content = models.JSONField()
    standing = models.JSONField()  # Totals, and bags or the pool, after this hand.
    TEXT = {Text.HANDS: "content", Text.PLAIN: "standing"}

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="hand_counted_once")]

    def __str__(self) -> str:
        return f"Hand {self.number}"


class Bid(models.Model):
    """A side's contract (no seat), or one player's bid. A player's bid of 0 is a nil."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="bids")
    side = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField(null=True)
    tricks_bid = models.PositiveSmallIntegerField()
    tricks_taken = models.PositiveSmallIntegerField(null=True)
    blind = models.BooleanField()
    made = models.BooleanField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(side__lte=3, tricks_bid__lte=17)
                & (Q(tricks_taken__isnull=True) | Q(tricks_taken__lte=17)),
                name="bid_fits_a_hand",
            ),
            models.CheckConstraint(
                condition=Q(tricks_bid__gte=1) | Q(seat__isnull=False, tricks_taken__isnull=False),
                name="nil_is_a_players_bid",
            ),
        ]

    def __str__(self) -> str:
        return f"Bid {self.tricks_bid}"


class Bag(models.Model):
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="bags", db_index=False)
    side = models.PositiveSmallIntegerField()
    added = models.PositiveSmallIntegerField()
    held = models.PositiveSmallIntegerField()
    penalty = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["hand", "side"], name="bags_counted_once"),
            models.CheckConstraint(condition=Q(added__lte=17), name="bags_fit_a_hand"),
        ]

    def __str__(self) -> str:
        return f"{self.held} bags"


class Pool(models.Model):
    hand = models.OneToOneField(Hand, models.CASCADE, related_name="pool")
    side = models.PositiveSmallIntegerField(null=True)
    result = models.CharField(max_length=12)
    chips = models.PositiveIntegerField()
    left = models.PositiveIntegerField()
    TEXT = {Text.PLAIN: "result"}

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(result="spoiled", side__isnull=True)
                | Q(result="jinx_failed", side__isnull=False)
                | Q(result__in=["won", "jinx_made"], side__isnull=False, left=0),
                name="pool_follows_the_result",
            ),
            models.CheckConstraint(condition=Q(left__lte=F("chips")), name="pool_makes_no_chips"),
        ]

    def __str__(self) -> str:
        return f"Pool of {self.chips}"


class Tricks(models.Model):
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="tricks", db_index=False)
    side = models.PositiveSmallIntegerField()
    taken = models.PositiveSmallIntegerField()
    best_trump = models.BooleanField()

    class Meta:
        verbose_name_plural = "tricks"
        constraints = [
            models.UniqueConstraint(fields=["hand", "side"], name="tricks_counted_once"),
            models.CheckConstraint(
                condition=Q(taken__lte=5) & (Q(best_trump=False) | Q(taken__gte=1)),
                name="tricks_fit_a_hand",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.taken} tricks"


class Auction(models.Model):
    """A hand's winning bid, and the points that its side took. With no side, nobody bid."""

    hand = models.OneToOneField(Hand, models.CASCADE, related_name="auction")
    side = models.PositiveSmallIntegerField(null=True)
    bid = models.PositiveSmallIntegerField()
    taken = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(side__isnull=True, bid=0, taken=0)
                | Q(side__isnull=False, bid__gte=5, bid__lte=30, taken__lte=30),
                name="auction_fits_a_hand",
            )
        ]

    def __str__(self) -> str:
        return f"Bid {self.bid}"
