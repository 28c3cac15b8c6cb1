"""The mail channel: plain text and HTML, with one-click unsubscribing (RFC 8058)."""

import smtplib
from contextlib import suppress
from email.utils import formataddr, parseaddr

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse

from league.models import Message, Organiser, Player
from league.services.messages.failures import ServerDown, TryLater, Undeliverable
from league.services.messages.words import Words

SALT = "unsubscribe"
Reader = Player | Organiser


def reader_of(message: Message) -> Reader | None:
    return (
        message.player
        or Organiser.objects.filter(league=message.league_id, user=message.user_id).first()
    )


def is_wanted(message: Message) -> bool:
    reader, is_asked_for = reader_of(message), message.league_id is None or message.sign_up
    return bool(is_asked_for) or bool(reader and reader.gets_mail and _address_of(message))


def server_of(message: Message) -> str:
    return "mail"


def _address_of(message: Message) -> str:
    person = message.player or message.user or message.sign_up
    return person.email if person else ""


def unsubscribing_path(reader: Reader) -> str:
    signed = signing.Signer(salt=SALT, sep=".").sign(f"{reader._meta.model_name}-{reader.pk}")
    return reverse("unsubscribe", args=[signed])


def reader_named_by(signed: str) -> Reader | None:
    try:
        kind, pk = signing.Signer(salt=SALT, sep=".").unsign(signed).split("-")
    except signing.BadSignature:
        return None
    return (Player.objects if kind == "player" else Organiser.objects).filter(pk=pk).first()


def compose(message: Message, words: Words, site: str) -> EmailMultiAlternatives:
    reader, sender = reader_of(message), parseaddr(settings.DEFAULT_FROM_EMAIL)
    stop = site + unsubscribing_path(reader) if reader and message.league else ""
    headers = {
        "Message-ID": f"<{message.uid.hex}@{sender[1].rpartition('@')[2]}>",
        "Auto-Submitted": "auto-generated",
    }
    if stop:
        headers |= {
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        }
    context = {"words": words, "league": message.league, "site": site, "stop": stop}
    mail = EmailMultiAlternatives(
        " ".join(words.subject.split()),
        render_to_string("mail/message.txt", context),
        formataddr((message.league.name if message.league else sender[0], sender[1])),
        [_address_of(message)],
        headers=headers,
    )
    mail.attach_alternative(render_to_string("mail/message.html", context), "text/html")
    return mail


def send(message: Message, words: Words, site: str) -> None:
    if not settings.CAN_SEND_MAIL:
        raise ServerDown("This Beermat has no mail server.")
    mail = compose(message, words, site)
    connection = mail.get_connection()
    try:
        connection.open()
        connection.send_messages([mail])
    except smtplib.SMTPRecipientsRefused as refusal:
        ((code, _),) = refusal.recipients.values()
        why = f"The mail server refused the address, with code {code}."
        raise (Undeliverable if code >= 500 else TryLater)(why) from None
    except smtplib.SMTPDataError as refusal:
        raise TryLater(
            f"The mail server refused the mail, with code {refusal.smtp_code}."
        ) from None
    except smtplib.SMTPResponseException as refusal:
        raise ServerDown(
            f"The mail server refused Beermat, with code {refusal.smtp_code}."
        ) from None
    except OSError:
        raise ServerDown("The mail server can't be reached, or is too slow.") from None
    except ValueError:
        raise Undeliverable("That is not an address that mail can be sent to.") from None
    finally:
        with suppress(OSError):  # Once the mail is taken, a failed goodbye must not send it again.
            connection.close()
