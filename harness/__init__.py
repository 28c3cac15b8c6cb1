"""What the tests and the benchmarks share: real programs on loopback, and leagues to play in."""
