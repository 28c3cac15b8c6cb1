"""Photos of signed cards. Each is a write of its own, so no result ever waits on one."""

from django.utils import timezone

from league.db.sqlite_write_queue import queued_to_write
from league.models import Link, Match, Photo
from league.models.photos import PHOTOS_KEPT_FOR
from league.pictures import as_photo
from league.services import limits
from league.services.actors import Actor, log
from league.services.locking import lock_league, one_write
from scoring.problems import Refused

MOST_FOR_A_MATCH = 4


def may_use_photos(actor: Actor, match: Match) -> bool:
    """Anyone in the room can scan a table's code, and a stranger may have started a friendly."""
    is_a_tables_code = actor.link is not None and actor.link.kind == Link.Kind.TABLE
    return not (is_a_tables_code or match.competition.is_friendly)


def add_photo(actor: Actor, match: Match, picture: bytes) -> Photo:
    """The same picture, sent again, adds nothing."""
    if not may_use_photos(actor, match):
        raise Refused.because("A friendly has no card to photograph.", code="friendly")
    jpeg, league = as_photo(picture), match.competition.league
    with one_write():
        lock_league(league.pk)
        if same := match.photos.filter(jpeg=jpeg).first():
            return same
        if match.photos.count() >= MOST_FOR_A_MATCH:
            message = f"This match has {MOST_FOR_A_MATCH} photos already. Delete one first."
            raise Refused.because(message, field="picture", code="too_many")
        photo = match.photos.create(jpeg=jpeg, link=actor.link)
        limits.check_pictures(league)
    return photo


def may_delete(actor: Actor, photo: Photo) -> bool:
    """A side can't take away what the other side or an organiser has added."""
    ours, theirs = actor.link, photo.link
    if ours is None or theirs is None:
        return actor.is_organiser
    return (ours.team_id, ours.player_id) == (theirs.team_id, theirs.player_id)


def delete_photo(actor: Actor, photo: Photo) -> None:
    if not may_delete(actor, photo):
        message = "Only an organiser, or whoever added this photo, can delete it."
        raise Refused.because(message, code="not_yours")
    with one_write():
        if Photo.objects.filter(pk=photo.pk).delete()[0]:
            log(actor, photo.match.competition.league, f"Deleted a photo of {photo.match}.")


def forget_old() -> None:
    with queued_to_write():
        Photo.objects.filter(created_at__lt=timezone.now() - PHOTOS_KEPT_FOR).delete()
