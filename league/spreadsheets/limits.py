"""How much an import may hold. Each is far above what a real league needs."""

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 8 * MEGABYTE
MAX_UNPACKED_BYTES = 50 * MEGABYTE  # Pictures don't count.
MAX_ROWS = 20_000  # Over all sheets. Empty rows don't count.
MAX_PLAYERS = 20_000
MAX_COLUMNS = 200
MAX_CELL_LENGTH = 5_000
MAX_SCANNED_CELLS = 2_000_000  # Empty ones too: formatting can stretch a sheet a long way.
HEADER_SEARCH_ROWS = 50

MAX_NAME_LENGTH = 80  # Of a team, a player, a venue or a division.
MAX_ADDRESS_LENGTH = 200
MAX_EMAIL_LENGTH = 254
MAX_PHONE_LENGTH = 40
MAX_CAPACITY = 999
