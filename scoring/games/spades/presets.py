"""The usual ways to play Spades."""

from scoring.games.base import Preset

PRESETS = (
    Preset("Classic", "To 500, with nil, and ten bags cost 100.", {}),
    Preset(
        "Standard",
        "Classic, with bags carried on, blind nil for 200, and no help from a failed nil.",
        {"bags": "carry", "failed_nil": "bags", "blind_nil_points": 200},
    ),
    Preset(
        "Tournament",
        "One bid a side, board 4, to 350, no nil or bags, ten for 200, two sets lose.",
        {
            "bid_by": "side",
            "min_bid": 4,
            "target": 350,
            "nil_points": None,
            "bag_limit": 0,
            "overtrick_points": 0,
            "ten_bid_points": 200,
            "sets_to_lose": 2,
        },
    ),
)
