from league import snapshots
from league.backups import automatic
from league.celery import app
from league.services import jobs
from league.services.play import confirmation


@app.task
def build_snapshot(competition_id: int) -> None:
    snapshots.catch_up(competition_id)


@app.task
def sweep_snapshots() -> None:
    snapshots.sweep()


@app.task
def confirm_by_silence() -> None:
    confirmation.confirm_by_silence()


@app.task
def daily_backup() -> None:
    automatic.take_daily()


@app.task
def run_job(job_id: int) -> None:
    jobs.run(job_id)


@app.task
def sweep_jobs() -> None:
    jobs.sweep()
