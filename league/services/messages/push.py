"""The web push channel (RFC 8030, 8291 and 8292), and the browsers that have asked for it."""

import json
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import timedelta
from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.crypto import salted_hmac

from league.models import Link, Message, Player, Subscription
from league.services.messages.failures import ServerDown, TryLater, Undeliverable
from league.services.messages.words import Words
from scoring.problems import Refused

MOST_FOR_A_LINK = 20
LONGEST_TEXT = 500  # A push holds 4 kB, and a phone shows less than this.
KEPT_FOR = timedelta(days=1)
TIMEOUT_SECONDS = 10


def _private_key() -> Any:
    """Made from the secret key, so that every process has it and a backup keeps it."""
    from cryptography.hazmat.primitives.asymmetric import ec

    number = int.from_bytes(salted_hmac("push", "key", algorithm="sha256").digest()[:31])
    return ec.derive_private_key(number + 1, ec.SECP256R1())


def public_key() -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def is_known_service(endpoint: str) -> bool:
    return re.fullmatch(settings.PUSH_SERVICES + r"[!-~]+", endpoint) is not None


def subscribe(
    link: Link, player: Player | None, endpoint: str, public_key: str, secret: str
) -> None:
    from cryptography.hazmat.primitives.asymmetric import ec

    if not is_known_service(endpoint):
        message = "Beermat doesn't know this browser's push service. Try Chrome, Firefox or Safari."
        raise Refused.because(message, code="unknown_service")
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(
            ec.SECP256R1(), urlsafe_b64decode(public_key + "==")
        )
        if len(urlsafe_b64decode(secret + "==")) != 16:
            raise ValueError("A secret has 16 bytes.")
    except ValueError:
        raise Refused.because(
            "The browser's keys are damaged. Try again.", code="bad_keys"
        ) from None
    if link.subscriptions.exclude(endpoint=endpoint).count() >= MOST_FOR_A_LINK:
        message = f"{MOST_FOR_A_LINK} phones have these messages already."
        raise Refused.because(message, code="too_many")
    keys = {"player": player, "public_key": public_key, "secret": secret}
    Subscription.objects.update_or_create(link=link, endpoint=endpoint, defaults=keys)


def unsubscribe(link: Link, endpoint: str) -> None:
    link.subscriptions.filter(endpoint=endpoint).delete()


def is_wanted(message: Message) -> bool:
    return message.subscription is not None and not message.subscription.link.is_replaced


def server_of(message: Message) -> str:
    return urlsplit(message.subscription.endpoint).netloc if message.subscription else ""


def send(message: Message, words: Words, site: str) -> None:
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    browser = message.subscription
    if browser is None or not is_known_service(browser.endpoint):
        raise Undeliverable("That push service is not one that Beermat knows.")
    page = words.path or browser.link.get_absolute_url()
    shown = {
        "title": words.subject,
        "body": words.text[:LONGEST_TEXT],
        "path": page,
        "tag": message.uid.hex,
    }
    contact = f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
    try:
        with requests.Session() as session:
            session.max_redirects = 0  # A redirect could lead anywhere.
            webpush(
                {
                    "endpoint": browser.endpoint,
                    "keys": {"p256dh": browser.public_key, "auth": browser.secret},
                },
                json.dumps(shown, ensure_ascii=False),
                Vapid(_private_key()),
                {
                    "sub": f"https://{urlsplit(site).hostname}"
                    if site.startswith("https:")
                    else contact
                },
                timeout=TIMEOUT_SECONDS,
                ttl=int(KEPT_FOR.total_seconds()),
                requests_session=session,
            )
    except WebPushException as refusal:
        raise _failure(browser, refusal.response) from None
    except requests.RequestException:
        raise ServerDown("The push service can't be reached, or is too slow.") from None


def _failure(browser: Subscription, response: Any) -> Exception:
    code, wait = response.status_code, response.headers.get("Retry-After", "")
    if code in (404, 410):
        browser.delete()
        return Undeliverable("That phone no longer takes messages.")
    if code == 429 or code >= 500:
        seconds = int(wait) if re.fullmatch(r"[0-9]{1,5}", wait) else 0
        return TryLater(
            f"The push service is busy, with code {code}.", not_before=timedelta(seconds=seconds)
        )
    return Undeliverable(f"The push service refused it, with code {code}.")
