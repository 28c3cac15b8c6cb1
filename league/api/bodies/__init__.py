"""The shapes of what an organiser sends, with the ranges that the console allows."""
