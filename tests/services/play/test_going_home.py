"""Someone who is unticked at the door leaves their game of Spoil Five."""

from harness.club import Phone, entrant, fresh
from league.services.people import entrants
from league.services.verifying import verify


def night_under_way(club, names="Ann Bob Cy Di"):
    match = club.match(names, "spoil_five", "tables", rules={"deals": 3})
    phone = Phone(match)
    phone.play({"result": "won", "side": match.names.index("Ann")})
    return match, phone


def tick(club, match, **who):
    ids = {key: [entrant(match.competition, name).pk] for key, name in who.items()}
    entrants.take_register(club.actor, match.competition, **ids)


def sheet(match):
    return [each.content for each in match.games.get().hands.order_by("number")]


def test_they_keep_their_total_and_the_rest_play_on(club):
    match, phone = night_under_way(club)
    tick(club, match, went="Ann")
    phone.catch_up()
    for number, name in (3, "Bob"), (4, "Cy"):
        phone.send("hand", number=number, hand={"result": "won", "side": match.names.index(name)})
    totals = dict(zip(match.names, match.games.get().totals, strict=True))
    assert totals == {"Ann": 3, "Bob": 0, "Cy": 0, "Di": -3}
    assert (fresh(match).status, list(verify())) == ("provisional", [])


def test_a_slip_at_the_door_is_taken_back(club):
    match, _ = night_under_way(club)
    tick(club, match, went="Bob")
    assert sheet(match)[1:] == [{"leaves": match.names.index("Bob")}]
    tick(club, match, came="Bob")
    assert len(sheet(match)) == 1


def test_someone_who_has_left_on_the_pad_does_not_leave_twice(club):
    match, phone = night_under_way(club)
    phone.send("hand", number=2, hand={"leaves": match.names.index("Bob")})
    tick(club, match, went="Bob")
    assert len(sheet(match)) == 2
