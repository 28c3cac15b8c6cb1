"""The least and the most that an organiser may give, in the console and through the API alike."""

MOST_ENTRANTS = 1_024
YEARS = range(1990, 2201)

# A competition's settings
DIVISION = 1, 99
MEETINGS = 1, 12
GROUPS = 1, 26
SEATS = 2, 10
THROUGH = 1, 9
PLANNED_ROUNDS = 1, 200
TABLES = 1, 12
GAMES = 1, 25
CONFIRM_HOURS = 0, 1_000
WALKOVER_GAMES_FOR = 1, 300
WALKOVER_GAMES_AGAINST = 0, 300
BEST_ROUNDS = 1, 1_000
PROMOTED = RELEGATED = 0, 100
MOST_TIE_BREAKS = 5

# Running it
TARGET = 1, 1_000_000
CLOCK_MINUTES = 1, 600
QUALIFIERS = 1, 64
