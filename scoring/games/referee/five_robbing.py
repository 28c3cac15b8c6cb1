"""Robbing: who may take the card that was turned up for trumps."""

from scoring.games.cards import SUITS, Card
from scoring.games.five_family import FiveFamilyRules
from scoring.games.referee.five_order import ACE_OF_HEARTS
from scoring.games.referee.question import Question


def judge_robbing(question: Question[FiveFamilyRules], turned: Card) -> tuple[bool, list[str]]:
    """Whether the player with the holding may rob, and the reasons."""
    ace = Card("A", question.trump)
    if turned == ace:
        may_rob, reason = _turned_ace(turned, dealer=question.dealer)
    else:
        may_rob, reason = _dealt_ace(question, turned, ace)
    reasons = [reason]
    if not may_rob and ace != ACE_OF_HEARTS and ACE_OF_HEARTS in question.holding:
        reasons.append(f"The ace of hearts doesn't rob when {SUITS[question.trump]} are trumps.")
    return may_rob, reasons


def _turned_ace(turned: Card, *, dealer: bool) -> tuple[bool, str]:
    who = "you, as the dealer," if dealer else "only the dealer"
    return dealer, (
        f"The turned card is the {turned.name}, so {who} may rob it, "
        "in exchange for any card, before playing to the first trick."
    )


def _dealt_ace(question: Question[FiveFamilyRules], turned: Card, ace: Card) -> tuple[bool, str]:
    if question.silent_ace:
        return False, f"Nobody may rob now: keeping the {ace.name} in silence gave up that right."
    if ace in question.trick:
        return False, f"Nobody may rob now: only the {ace.name} could, and it has been played."
    if ace not in question.holding:
        return False, (
            f"Only whoever was dealt the ace of trumps, the {ace.name}, may rob the {turned.name}."
        )
    return True, (
        f"You hold the ace of trumps, the {ace.name}, so you may rob: swap any card for the "
        f"{turned.name} before you play to the first trick. If you decline, say so, or your ace "
        "becomes the lowest trump."
    )
