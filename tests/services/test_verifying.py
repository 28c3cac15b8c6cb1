import re
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import F

from harness.club import Club, Phone, matches_of
from league import snapshots
from league.demo import open_demo
from league.models import (
    Auction,
    Bag,
    Bid,
    Entry,
    Game,
    Hand,
    Match,
    MatchEvent,
    Pool,
    Side,
    Snapshot,
    Status,
    Tricks,
)
from league.queries.derived import picture_of
from league.services.verifying import verify
from tests.backups import story

pytestmark = pytest.mark.slow


def picture():
    return picture_of(Match.objects.all(), Match.objects.values_list("pk", flat=True))


def said(**options):
    return "\n".join(each.text for each in verify(**options))


def last(model, **filters):
    return model.objects.filter(pk=model.objects.filter(**filters).latest("pk").pk)


def double_a_bid():
    bid = Bid.objects.first()
    bid.pk = None
    bid.save()


def rename_the_leader():
    snapshot = Snapshot.objects.get()
    snapshot.data["tables"][0]["rows"][0]["name"] = "Nobody"
    snapshot.save()


DAMAGE = {
    story.division: {
        r"hand 1: standing is \{\}": lambda: last(Hand).update(standing={}),
        "hand 1: .* is missing": lambda: last(Hand).delete(),
        "hand 9: .* should not be there": lambda: last(Hand).update(number=9),
        "bids: tricks bid is 13, and should be 5": lambda: last(Bid).update(tricks_bid=13),
        "bids: .* should not be there": double_a_bid,
        "bags: .* is missing": lambda: last(Bag).delete(),
        r"game 1: winners is \[7\]": lambda: last(Game).update(winners=[7]),
        "game 1: opening pool is 4": lambda: last(Game).update(opening_pool=4),
        "counts is false, and should be true": lambda: last(Game).update(counts=False),
        'status is "void"': lambda: last(Match, status=Status.PLAYING).update(status="void"),
        "side 1: games won is 9": lambda: last(Side, position=0).update(games_won=9),
        'snapshot: .* name is "Nobody"': rename_the_leader,
        "snapshot: its revision is": lambda: Snapshot.objects.update(revision=F("revision") + 9),
    },
    story.night_with_a_carried_pool: {
        "pool: chips is 99": lambda: last(Pool).update(chips=99),
        "the match: opening pool is 0": lambda: Match.objects.update(opening_pool=0),
        "game 1: opening pool is 50": lambda: last(Game).update(opening_pool=50),
        "game 1: pool is 0": lambda: Game.objects.update(pool=0),
        "counts is false": lambda: Game.objects.update(counts=False),
        'status is "void"': lambda: last(Match, round__number=1).update(status="void"),
    },
    story.friendly: {"tricks: taken is 5, and should be 2": lambda: last(Tricks).update(taken=5)},
    story.auction: {
        "taken is 20, and should be 25": lambda: last(Auction, bid=20).update(taken=20)
    },
    story.cup: {"place is empty, and should be 1": lambda: last(Side, place=1).update(place=None)},
}


@pytest.mark.parametrize("part", DAMAGE, ids=lambda part: part.__name__)
def test_each_kind_of_damage_is_told_and_mended_with_no_history_added(club, part):
    snapshots.refresh(part(club).pk)
    sound = picture()
    assert said() == ""
    for words, damage in DAMAGE[part].items():
        with transaction.atomic():
            damage()
            assert re.search(words, said(repair=True)), words
            assert picture() == sound, words
            assert all(
                each.data == snapshots.build(each.competition)
                and each.revision <= each.competition.revision
                for each in Snapshot.objects.filter(competition__name="Division")
            )
            transaction.set_rollback(True)


def test_a_brackets_lost_match_is_made_again(club):
    cup = story.cup(club)
    final = matches_of(cup)[-1]
    final_names = final.names
    final.delete()
    assert "the bracket calls for this match" in said(repair=True)
    assert matches_of(cup)[-1].names == final_names


def test_the_command_changes_nothing_until_asked_to_repair(club):
    competition = club.drawn()
    Phone(matches_of(competition)[0]).play(story.PLAIN)
    Bid.objects.update(made=False)
    competition.refresh_from_db()
    damaged, version = picture(), competition.live_version

    with pytest.raises(SystemExit, match="1"):
        call_command("verify", stdout=(report := StringIO()))
    competition.refresh_from_db()
    assert (picture(), competition.live_version) == (damaged, version)
    assert "table 1, game 1, hand 1, bids: made is false, and should be true" in report.getvalue()

    call_command("verify", "--repair", stdout=report)
    call_command("verify", stdout=report)
    assert report.getvalue().endswith("All are mended.\nEverything agrees with the entries.\n")


def test_a_broken_chain_is_told_and_its_game_left_alone(club):
    Phone(club.match()).play(story.PLAIN, story.PLAIN)
    Entry.objects.filter(sequence=1).delete()
    before = picture(), MatchEvent.objects.count()

    with pytest.raises(SystemExit, match="1"):
        call_command("verify", "--repair", stdout=(report := StringIO()))

    assert "can't be replayed: entry 1 is missing" in report.getvalue()
    assert (picture(), MatchEvent.objects.count()) == before


def test_a_snapshot_that_is_only_behind_is_no_fault(club):
    match = club.match()
    snapshots.refresh(match.competition_id)
    club.win(match, "A")
    assert said() == ""


@pytest.mark.parametrize("format", ["round_robin", "knockout", "swiss"])
def test_a_hand_in_mid_game_leaves_the_snapshot_right(club, format):
    match = club.match("A B C D", format=format)
    snapshots.refresh(match.competition_id)
    Phone(match).play(story.PLAIN)
    assert said() == ""


def test_repairing_while_a_phone_scores_finds_nothing_and_loses_nothing(transactional_db):
    match = Club().match(rules={"target": 500})

    def score():
        Phone(match).play(*[story.PLAIN] * 8)
        connection.close()

    with ThreadPoolExecutor() as pool:
        scoring = pool.submit(score)
        while not scoring.done():
            assert said(repair=True) == ""
        scoring.result()
    assert Game.objects.get().totals == [568, 400]
    assert said() == ""


def test_the_demo_league_is_sound(db):
    open_demo()
    assert said() == ""
