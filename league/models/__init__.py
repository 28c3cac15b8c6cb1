from league.models.accounts import ApiToken, OneTimeLink, Organiser, User
from league.models.competitions import Competition, Entrant, Round, Snapshot
from league.models.games import Bag, Bid, Game, Hand, Pool, Tricks
from league.models.history import Adjustment, Entry, HeldEntry, LogLine, MatchEvent
from league.models.jobs import Job
from league.models.leagues import League, Season, Venue
from league.models.links import Link
from league.models.matches import COUNTING, UNFINISHED, Match, Seat, Side, SideEntrant, Status
from league.models.people import Player, Registration, Team
from league.models.requests import RequestKey

__all__ = [
    "COUNTING",
    "UNFINISHED",
    "Adjustment",
    "ApiToken",
    "Bag",
    "Bid",
    "Competition",
    "Entrant",
    "Entry",
    "Game",
    "Hand",
    "HeldEntry",
    "Job",
    "League",
    "Link",
    "LogLine",
    "Match",
    "MatchEvent",
    "OneTimeLink",
    "Organiser",
    "Player",
    "Pool",
    "Registration",
    "RequestKey",
    "Round",
    "Season",
    "Seat",
    "Side",
    "SideEntrant",
    "Snapshot",
    "Status",
    "Team",
    "Tricks",
    "User",
    "Venue",
]
