"""A season on a clock that the test moves, whose captains take mail."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.test import Client
from django.utils import timezone

from harness.club import SHORT, entrant, matches_of
from league.models import Venue
from league.services.actors import Actor
from league.services.draws import round_robin
from league.services.messages import delivery, reminders
from league.services.people import links
from league.services.play import confirmation
from league.services.seasons import leagues, seasons

DUBLIN = ZoneInfo("Europe/Dublin")
MONDAY = datetime(2031, 1, 6, 10, tzinfo=DUBLIN)
FIRST_NIGHT = date(2031, 1, 8)  # A Wednesday.


def at(day, hour, minute=0):
    """In January."""
    return datetime(2031, 1, day, hour, minute, tzinfo=DUBLIN)


class Season:
    def __init__(self, club, mail, clock):
        self.club, self.mail, self.clock, self._seen = club, mail, clock, 0

    def draw(self, teams=2, **settings):
        """Each team has a pub of its own. Gives the first match."""
        club, names = self.club, [f"T{n}: Cap Of{n}, Mate Of{n}" for n in range(teams)]
        settings = {"sends_messages": True, "captains_rearrange": "yes", **settings}
        leagues.update_league(club.actor, club.league, **settings)
        self.division = club.competition(names, rules=SHORT, name="Premier")
        for team in club.league.teams.all():
            team.venue = Venue.objects.create(league=club.league, name=f"{team} Arms")
            team.save()
        club.name_captains()
        round_robin.draw_divisions(
            club.actor,
            club.season,
            meetings=2,
            first_night=FIRST_NIGHT,
            start_time=time(20),
            seed=1,
        )
        seasons.publish_divisions(club.actor, club.season)
        return matches_of(self.division)[0]

    def link(self, name):
        return links.for_season(self.club.season, entrant(self.division, name).who)

    def captain(self, name):
        return Actor.scorer(self.link(name))

    def page(self, name, path=""):
        return Client().get(self.link(name).get_absolute_url() + path)

    def run_at(self, moment):
        """The periodic tasks run once. Gives the mails that are new."""
        self.clock.move_to(moment)
        confirmation.confirm_by_silence()
        reminders.write_all()
        delivery.send_due()
        new, self._seen = self.mail.taken[self._seen :], len(self.mail.taken)
        return new

    def run_in(self, **later):
        return self.run_at(timezone.now() + timedelta(**later))


def told(mails):
    """Each one's reader, and the start of its subject."""
    return sorted(
        (each["To"].split("@")[0].split("-")[0], each["Subject"].split(":")[0].split("?")[0])
        for each in mails
    )


def text_in(mail, kind="plain"):
    return mail.get_body([kind]).get_content()
