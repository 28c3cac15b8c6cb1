"""The shapes of what an organiser sends."""
