"""A season's draw takes a while, and other organisers carry on meanwhile."""

from datetime import timedelta

from league.models import Job, Season
from league.runtime import task_runner
from league.services.draws import round_robin
from league.services.seasons import seasons
from tests.web.console.test_jobs import DRAW, fixtures_page


def test_a_second_draw_does_not_queue_up_to_replace_the_first_unseen(club, monkeypatch, settings):
    settings.JOB_PATIENCE = timedelta(0)
    monkeypatch.setattr(task_runner, "ask", lambda *arguments, **options: None)
    club.competition("A B C D")
    client = club.client()
    client.post(fixtures_page(club), DRAW)
    Job.objects.update(state=Job.State.RUNNING)
    reply = client.post(fixtures_page(club), DRAW | {"first_night": "2031-02-04"})
    assert (reply.status_code, Job.objects.count()) == (200, 1)
    assert "2031-02-04" in reply.text


def test_a_season_that_is_renamed_during_its_draw_keeps_its_new_name(club):
    club.competition("A B C D")

    def rename(step, percent):
        seasons.rename(club.actor, Season.objects.get(), "Spring")

    round_robin.draw_divisions(club.actor, club.season, meetings=1, progress=rename)
    assert Season.objects.get().name == "Spring"
