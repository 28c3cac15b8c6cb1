from datetime import timedelta

import pytest
from django.utils import timezone

from harness.club import QUIET, Club, Phone
from league import summaries, tasks
from league.models import Forecast, LeagueSummary
from league.runtime import task_runner
from tests.api.callers import Caller

KINDS = Forecast, LeagueSummary


def built():
    return [kind.objects.get().built_at for kind in KINDS]


@pytest.mark.django_db(transaction=True)
def test_the_task_builds_what_no_reader_has_asked_for(client):
    club = Club()
    club.win(club.match(), "A")
    club.competition("C D")
    team = f"{club.league.get_absolute_url()}teams/{club.league.teams.get(name='A').pk}/"
    assert "Spades rank" not in client.get(team).text
    tasks.build_summaries()
    task_runner.finish()
    assert [kind.objects.count() for kind in KINDS] == [1, 1]
    assert "Spades rank" in client.get(team).text


def test_it_waits_for_a_lull_in_the_results(club, settings):
    settings.LULL = timedelta(minutes=10)
    club.win(club.match(), "A")
    summaries.sweep()
    assert [kind.objects.count() for kind in KINDS] == [0, 0]
    club.league.competitions.update(revised_at=timezone.now() - settings.LULL)
    summaries.sweep()
    assert [kind.objects.count() for kind in KINDS] == [1, 1]


def test_a_result_is_swept_up_and_a_hand_is_not(club):
    match = club.match()
    summaries.sweep()
    for kind in KINDS:
        kind.objects.update(seconds=0)
    first = built()
    Phone(match).play(QUIET)
    summaries.sweep()
    assert built() == first
    club.win(match, "A")
    summaries.sweep()
    assert all(now > was for now, was in zip(built(), first, strict=True))


def test_slow_work_keeps_no_reader_waiting_and_rests_between_builds(club, client):
    match = club.match()
    summaries.sweep()
    for kind in KINDS:
        kind.objects.update(seconds=60)
    club.win(match, "A")

    def seen_after_a_sweep():
        summaries.sweep()
        return (
            Caller(club).get(f"competitions/{match.competition_id}/chances/")["is_current"],
            "Second: B" in client.get(f"{club.league.get_absolute_url()}honours/").text,
        )

    assert seen_after_a_sweep() == (False, False)
    for kind in KINDS:
        kind.objects.update(built_at=timezone.now() - timedelta(hours=1))
    assert seen_after_a_sweep() == (True, True)
