"""What follows from a changed result, in the transaction that changed it."""

from itertools import count, groupby

from league.models import Competition, Match, MatchEvent, Status
from league.queries.brackets import matches_by_slot, progress_of
from league.queries.sheets import read_sheet
from league.queries.standings import entrants_of
from league.services.actors import BEERMAT, Actor
from league.services.locking import revise
from league.services.play import game_rows
from league.services.play.match_status import record_event, update_status
from league.services.play.matches import Pairing, create_matches, set_aside, start_on
from scoring.tournament.progress import SlotState


def result_changed(actor: Actor, match: Match) -> None:
    update_status(actor, match)
    follow_up(match.competition)


def follow_up(competition: Competition) -> None:
    if competition.has_bracket:
        _advance(competition)
    carry_pools(competition)
    revise(competition)


def _advance(competition: Competition) -> None:
    """Give each ready slot its match, and withdraw those that no longer belong."""
    matches = matches_by_slot(competition)
    slots = progress_of(competition, matches.values()).slots
    for key, match in list(matches.items()):
        state = slots[key]
        belongs = state.status == "ready" and set(state.entrants) == set(match.entrant_ids)
        if state.status == "unneeded" or (match.is_unbegun and not belongs):
            set_aside(BEERMAT, matches.pop(key), "The draw or an earlier result changed.")

    rounds = {each.number: each for each in competition.rounds.filter(is_drawn=True)}
    in_use = {each.number for each in matches.values() if not each.counts}
    free_tables = (number for number in count(1) if number not in in_use)
    ready = [
        state
        for state in sorted(slots.values(), key=lambda state: state.slot.round)
        if state.status == "ready" and state.slot.key not in matches and state.slot.round in rounds
    ]
    entrants = entrants_of(competition) if ready else {}
    pairings = []
    for state in ready:
        table, of_round = next(free_tables), rounds[state.slot.round]
        if not _bring_back(competition, state, table):
            home = entrants[state.entrants[0]].team
            match = Match(
                competition=competition,
                round=of_round,
                number=table,
                slot=state.slot.key,
                through=state.slot.through,
                starts_at=start_on(competition, of_round.date),
                venue_id=home.venue_id if home and of_round.date else None,
            )
            pairings.append(Pairing(match, [[entrant] for entrant in state.entrants]))
    create_matches(pairings)


def _bring_back(competition: Competition, state: SlotState, table: int) -> bool:
    """A match that was withdrawn unplayed, as during a dispute, keeps its date and its link."""
    unplayed = competition.matches.filter(slot=state.slot.key, games__isnull=True)
    alike = unplayed.filter(through=state.slot.through, round__number=state.slot.round)
    for match in alike.with_sides():
        if match.entrant_ids == state.entrants:
            match.number = table
            match.save(update_fields=["number"])
            record_event(BEERMAT, match, MatchEvent.Kind.RESTORED)
            update_status(BEERMAT, match)
            return True
    return False


def carry_pools(competition: Competition) -> None:
    """Walk the nights in order, handing each leftover pool to exactly one later game."""
    if not competition.card_game.has_pool:
        return
    carrying = competition.matches.filter(games__pool__gt=0) | competition.matches.filter(
        opening_pool__gt=0
    )
    if not carrying.exists():
        return
    matches = competition.matches.with_sides().prefetch_related("games")
    waiting: list[tuple[int, int]] = []  # Each pool's table, and its chips.
    for _, of_round in groupby(matches, lambda match: match.round_id):
        night = list(of_round)
        played = {
            match.number: match
            for match in night
            if match.status != Status.VOID and not match.is_walkover
        }
        opening = dict.fromkeys(night, 0)
        if played:
            for table, chips in waiting:
                opening[played.get(table) or played[min(played)]] += chips
            waiting = []
        for match in night:
            left = _open_with(match, opening[match])
            if left and match in played.values():
                waiting.append((match.number, left))


def _open_with(match: Match, chips: int) -> int:
    """Pass a pool through a match's games, and return what is left when they have all ended."""
    if match.opening_pool != chips:
        match.opening_pool = chips
        match.save(update_fields=["opening_pool"])
    changed = False
    for game in match.games.all():
        share = chips if game.counts else 0
        if game.opening_pool != share:
            game.opening_pool = share
            changed |= game_rows.store(read_sheet(game, list(game.entries.all()), match.names))
        if game.counts:
            chips = game.pool if game.winners else 0
    if changed:
        update_status(BEERMAT, match)
    return 0 if match.is_unfinished else chips
