"""Mails a lost link to the captains on file. Whoever asks learns nothing by it."""

from datetime import timedelta
from uuid import uuid4

from django.conf import settings

from league.models import Link, Message, Player, Season, Team
from league.recent import is_in_the_last, the_last
from league.services import outbox
from league.services.locking import lock_league, one_write
from league.services.messages.account_words import Said
from league.services.people import links

MOST_A_DAY = 3  # For one team.
A_DAY = timedelta(days=1)


def _seasons_of(holder: Team | Player) -> list[Season]:
    """Each has a link of its own. The next is often published before this one is over."""
    entered = holder.entries.filter(competition__is_published=True).values("competition__season")
    newest = list(holder.league.seasons.filter(pk__in=entered)[:2])
    return [each for each in newest if not each.ended_at] or newest[:1]


def send_again(holder: Team | Player, site: str) -> None:
    league, whose = holder.league, f"{holder._meta.model_name}{holder.pk}"
    with one_write():
        lock_league(league.pk)  # So that asks which come at once are counted.
        for season in _seasons_of(holder) if settings.CAN_SEND_MAIL else ():
            about = f"{whose}.{season.pk}"
            today = league.messages.filter(
                key__startswith=f"{Message.Kind.LINK} {about}.", created_at__range=the_last(A_DAY)
            )
            readers = [
                {"channel": Message.Channel.MAIL, "player_id": each.pk}
                for each in holder.contacts
                if each.email and today.filter(player=each).count() < MOST_A_DAY
            ]
            outbox.write(
                Message.Kind.LINK,
                f"{about}.{uuid4().hex}",
                readers,
                league=league,
                is_automatic=False,
                version=links.for_season(season, holder).pk,
                site=site,
            )


def link_words(message: Message) -> Said:
    if not is_in_the_last(3 * A_DAY, message.created_at):
        return None
    asked = Link.objects.filter(pk=message.version, league=message.league_id).first()
    holder = asked and (asked.team or asked.player)
    if not (asked and asked.season and holder and message.player in holder.contacts):
        return None
    text = (
        f"Someone asked for the link of {holder} to be sent again. If it wasn't you, you need do "
        "nothing: it went only to the captains."
    )
    path = links.for_season(asked.season, holder).get_absolute_url()
    return f"Your link for {asked.season}: {holder}", text, path, "Open your page"
