from django.urls import include, path

from league.api.views import (
    by_hand,
    competitions,
    document,
    draws,
    entrants,
    imports,
    leagues,
    matches,
    people,
    profiles,
    results,
    rules,
    seasons,
    seeding,
    standings,
    table,
)

of_a_season = [
    path("", seasons.OneSeason.as_view(), name="season"),
    path("leaders/", seasons.Leaders.as_view(), name="leaders"),
    path("roster/", imports.Roster.as_view(), name="roster"),
    path("fixtures/", imports.FixtureList.as_view(), name="fixtures"),
    path("transfers/", seasons.Transfers.as_view(), name="transfers"),
    path("draw/", seasons.Draw.as_view(), name="season-draw"),
    path("publish/", seasons.Publish.as_view(), name="season-publish"),
    path("next/", seasons.Next.as_view(), name="next-season"),
]
of_a_competition = [
    path("", competitions.OneCompetition.as_view(), name="competition"),
    path("standings/", standings.Standings.as_view(), name="standings"),
    path("bracket/", standings.Bracket.as_view(), name="bracket"),
    path("entrants/", entrants.Entrants.as_view(), name="entrants"),
    path("draw/", draws.Draw.as_view(), name="draw"),
    path("rounds/", draws.Rounds.as_view(), name="rounds"),
    path("rounds/<id:number>/", draws.OneRound.as_view(), name="round"),
    path("ties/", by_hand.Ties.as_view(), name="ties"),
    path("matches/", by_hand.AddMatch.as_view(), name="add-match"),
    path("clock/", draws.SetClock.as_view(), name="clock"),
    path("qualifiers/", seeding.EnterQualifiers.as_view(), name="qualifiers"),
    path("seeds/", seeding.Seeds.as_view(), name="seeds"),
    path("swap/", seeding.SwapSeats.as_view(), name="swap"),
    path("play-off/", seeding.PlayOff.as_view(), name="play-off"),
]
of_an_entrant = [
    path("", entrants.OneEntrant.as_view(), name="entrant"),
    path("withdrawal/", entrants.Withdraw.as_view(), name="withdrawal"),
    path("replacement/", entrants.Replacement.as_view(), name="replacement"),
    path("adjustments/", entrants.Adjustments.as_view(), name="adjustments"),
]
of_a_match = [
    path("", matches.OneMatch.as_view(), name="match"),
    path("link/", matches.ScoringLink.as_view(), name="link"),
    path("games/", results.Games.as_view(), name="games"),
    path("score/", results.Score.as_view(), name="match-score"),
    path("lineup/", results.Lineup.as_view(), name="lineup"),
    path("late/", results.Late.as_view(), name="late"),
    path("rulings/", results.Rulings.as_view(), name="rulings"),
]
of_a_league = [
    path("", leagues.OneLeague.as_view(), name="league"),
    path("competitions/", competitions.Competitions.as_view(), name="competitions"),
    path("matches/", matches.Matches.as_view(), name="matches"),
    path("adjustments/<id:pk>/", entrants.OneAdjustment.as_view(), name="adjustment"),
    path("teams/", people.Teams.as_view(), name="teams"),
    path("teams/<id:pk>/", people.OneTeam.as_view(), name="team"),
    path("teams/<id:pk>/merge/", people.MergeTeams.as_view(), name="merge-teams"),
    path("teams/<id:pk>/profile/", profiles.TeamProfile.as_view(), name="team-profile"),
    path("players/", people.Players.as_view(), name="players"),
    path("players/<id:pk>/", people.OnePlayer.as_view(), name="player"),
    path("players/<id:pk>/profile/", profiles.PlayerProfile.as_view(), name="player-profile"),
    path("venues/", people.Venues.as_view(), name="venues"),
    path("venues/<id:pk>/", people.OneVenue.as_view(), name="venue"),
    path("venues/<id:pk>/merge/", people.MergeVenues.as_view(), name="merge-venues"),
    path("seasons/earlier/", seasons.Earlier.as_view(), name="earlier-season"),
]

app_name = "api"
urlpatterns = [
    path("schema/", document.Schema.as_view(), name="schema"),
    path("docs/", document.Docs.as_view(), name="docs"),
    path("score/", rules.Score.as_view(), name="score"),
    path("referee/", rules.Referee.as_view(), name="referee"),
    path("matches/<id:pk>/card/", table.MatchCard.as_view(), name="card"),
    path("matches/<id:pk>/entries/", table.Entries.as_view(), name="entries"),
    path("matches/<id:pk>/verdict/", table.Verdict.as_view(), name="verdict"),
    path("matches/<id:pk>/score/", table.Score.as_view(), name="score-from-link"),
    path("leagues/", leagues.Leagues.as_view(), name="leagues"),
    path("leagues/<slug:slug>/", include(of_a_league)),
    path("leagues/<slug:slug>/seasons/<id:pk>/", include(of_a_season)),
    path("leagues/<slug:slug>/competitions/<id:pk>/", include(of_a_competition)),
    path("leagues/<slug:slug>/entrants/<id:pk>/", include(of_an_entrant)),
    path("leagues/<slug:slug>/matches/<id:pk>/", include(of_a_match)),
]
