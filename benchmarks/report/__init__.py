"""Turns the results of the benchmarks into ratios and a chart, for tools/bench."""
