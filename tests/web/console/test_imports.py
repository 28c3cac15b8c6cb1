import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from league.spreadsheets.limits import MAX_FILE_BYTES
from tests.spreadsheets.samples import xlsx
from tests.web.pages import form_values, text_of

CHOICE = "The letters look wrong"


@pytest.fixture
def send(club):
    """Sends the import's form: afresh, or as `page` holds it."""
    owner = club.client()

    def post(page=None, file=None, **changes):
        values = form_values(page) if page else {"of": "teams", "game": "forty_five"}
        upload = SimpleUploadedFile("teams.csv", file) if file else ""
        return owner.post(club.url("import/"), {**values, "file": upload, **changes})

    return post


def teams(club):
    return sorted(club.league.teams.values_list("name", flat=True))


@pytest.mark.parametrize(("name", "encoding"), [("Dvořák", "cp1250"), ("Владимир", "cp1251")])
def test_a_misread_or_refused_file_is_read_again_in_the_chosen_encoding(club, send, name, encoding):
    page = send(file=f"Team\n{name}\n".encode(encoding))
    assert name not in text_of(page)
    assert CHOICE in text_of(page)
    page = send(page, encoding="utf-8")
    assert page.context["form"].errors["encoding"][0] in text_of(page)
    page = send(page, encoding=encoding)
    assert name in text_of(page)
    assert teams(club) == []
    send(page, confirm="")
    assert teams(club) == [name]


@pytest.mark.parametrize("new", [{"file": "Team\nSeán".encode()}, {"names": "Seán"}])
def test_a_new_list_replaces_the_kept_file_and_its_encoding(club, send, new):
    page = send(send(file=b"Team\nAces"), encoding="cp850")
    send(send(page, **new), confirm="")
    assert teams(club) == ["Seán"]


@pytest.mark.parametrize("given", [{"file": xlsx([["Aces"]])}, {"file": b"%PDF-"}, {"names": "A"}])
def test_only_a_text_file_is_offered_the_choice(send, given):
    assert CHOICE not in text_of(send(**given))


def test_a_file_of_the_greatest_size_gets_past_the_preview(club, send):
    file = (b"Team\nAces\n" + (b" " * 4000 + b"\n") * 600)[:MAX_FILE_BYTES]
    send(send(file=file), confirm="")
    assert teams(club) == ["Aces"]


def test_a_damaged_preview_asks_for_the_file_again(club, send):
    page = send(send(file=b"Team\nAces"), kept_file="é", confirm="")
    assert list(page.context["form"].errors) == ["file"]
    assert teams(club) == []
