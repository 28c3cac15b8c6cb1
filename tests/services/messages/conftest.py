import pytest

from harness.mail_server import MailServer
from tests.services.messages.push_service import PushService
from tests.services.messages.season import MONDAY, Season


@pytest.fixture
def mail(settings):
    with MailServer() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        settings.CAN_SEND_MAIL, settings.SITE_URL = True, "https://cards.example.test"
        settings.DEFAULT_FROM_EMAIL = "league@cards.example.test"
        yield server


@pytest.fixture
def push_service(settings):
    with PushService() as service:
        settings.PUSH_SERVICES = service.pattern
        yield service


@pytest.fixture
def season(club, mail, time_machine):
    time_machine.move_to(MONDAY)
    return Season(club, mail, time_machine)
