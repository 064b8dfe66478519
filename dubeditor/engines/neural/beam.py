"""Beam search over a batch of sources."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from dubeditor.engines.neural.attention import rank_in_run
from dubeditor.engines.neural.constraints import Phrase, Phrases
from dubeditor.engines.neural.network import Network
from dubeditor.engines.neural.output import Output


@dataclass(frozen=True)
class Query:
    source: Sequence[int]
    width: int
    max_length: int  # tokens, the end included
    required: Sequence[Phrase] = ()


@dataclass(frozen=True, slots=True)
class Hypothesis:
    tokens: list[int]  # without the end
    log_probability: float  # with the end


@torch.inference_mode()
def beam_search(
    network: Network, output: Output, queries: Sequence[Query]
) -> list[list[Hypothesis]]:
    """Up to `width` translations for each query. One that ends gives up its place in the beam."""
    decoding = network.encode([query.source for query in queries])
    required = Phrases([query.required for query in queries])
    places = torch.tensor([query.width for query in queries])
    max_length = torch.tensor([query.max_length for query in queries])
    found: list[list[Hypothesis]] = [[] for _ in queries]

    query = parent = torch.arange(len(queries))  # (rows,)
    tokens = torch.full((len(queries), 1), network.start)  # (rows, length)
    score = torch.zeros(len(queries))  # (rows,) summed log probabilities
    matched = required.start()  # (rows, phrases)
    while len(query):
        states = decoding.step(tokens[:, -1], parent)
        awaited = required.awaited(query, matched)
        also = functional.pad(awaited, (0, 1), value=network.end)
        options, gains = output.likeliest(states, int(places[query].max()), also)
        ends = options == network.end
        must_go_on = (awaited >= 0).any(1) | (tokens.shape[1] == 1)
        must_end = tokens.shape[1] >= max_length[query]
        forbidden = torch.where(ends, must_go_on[:, None], must_end[:, None])
        totals = (score[:, None] + gains).masked_fill_(forbidden, -math.inf)

        parent, option = totals.isfinite().nonzero().unbind(1)
        token, score, query = options[parent, option], totals[parent, option], query[parent]
        matched = required.advance(query, matched[parent], token)
        chosen = _select(query, score, matched.sum(1), places)
        ended = token[chosen] == network.end
        done, going = chosen[ended], chosen[~ended]

        finished = query[done].tolist(), tokens[parent[done], 1:].tolist(), score[done].tolist()
        for index, line, log_probability in zip(*finished, strict=True):
            found[index].append(Hypothesis(line, log_probability))
        places -= query[done].bincount(minlength=len(queries))
        parent, query, score, matched = parent[going], query[going], score[going], matched[going]
        tokens = torch.cat([tokens[parent], token[going, None]], 1)
    return found


def _select(query: Tensor, score: Tensor, bank: Tensor, places: Tensor) -> Tensor:
    """The options that fill each query's places, in the order of their queries.

    Banks take turns, so rows that have paid for a required phrase are not crowded out by rows that
    put it off (Hu et al. 2019, vectorised dynamic beam allocation).
    """
    order = score.argsort(descending=True)
    if bank.any():
        group = query * (int(bank.max()) + 1) + bank
        order = order[group[order].argsort(stable=True)].flip(0)
        turn = rank_in_run(group[order].flip(0)).flip(0)
        order = order[turn.argsort(stable=True)]  # within a turn, the bank furthest on is first
    order = order[query[order].argsort(stable=True)]
    return order[rank_in_run(query[order]) < places[query[order]]]
