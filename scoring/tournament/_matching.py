from collections.abc import Mapping

Pair = tuple[int, int]


def cheapest_matching(costs: Mapping[Pair, int]) -> list[Pair]:
    """Match as many nodes as possible at the least cost, each pair lower number first."""
    import rustworkx

    ceiling = max(costs.values()) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(*pair, ceiling - cost) for pair, cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)
