"""Which of a league's seasons is being played."""

from league.models import UNFINISHED, League, Match, Season


def season_in_play(league: League) -> Season:
    """The newest, unless that is all drafts while the one before still has matches to play."""
    newest, *earlier = league.seasons.all()[:2]
    if earlier and not newest.competitions.published().exists():
        to_play = Match.objects.published().filter(status__in=UNFINISHED)
        if earlier[0].position >= 0 and to_play.filter(competition__season=earlier[0]).exists():
            return earlier[0]
    return newest


def with_those_to_come(season: Season) -> list[Season]:
    """This season, and the next if it waits in draft with a copy of its squads."""
    newest = season.league.seasons.all()[0]
    return [season, newest] if newest != season == season_in_play(season.league) else [season]
