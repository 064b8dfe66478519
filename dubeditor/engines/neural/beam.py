"""Beam search over a batch of sources."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from threading import Event
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from dubeditor.engines.neural.attention import rank_in_run
from dubeditor.engines.neural.constraints import NO_TOKEN, Phrase, Phrases, padded
from dubeditor.engines.neural.network import Network
from dubeditor.engines.neural.output import Output


@dataclass(frozen=True)
class Query:
    source: Sequence[int]
    width: int
    max_length: int  # tokens, the end included
    margin: float = math.inf  # nats; an option this far behind the best is not followed
    prefix: Sequence[Sequence[int]] = ()  # the tokens allowed at each of the first positions
    required: Sequence[Phrase] = ()
    banned: Sequence[Phrase] = ()
    budget: int | None = None  # syllables, for a network that counts
    may_repeat: bool = True  # three tokens in a row


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """A finished translation. Each tensor has one entry for each token, and one for the end."""

    tokens: list[int]
    gains: list[float]  # log probabilities
    states: Tensor  # (length, width) from which each token was chosen
    attention: Tensor  # (length, source tokens)


class Step(NamedTuple):
    """The unfinished rows, and the tokens that each could go on with."""

    query: Tensor  # (rows,)
    tokens: Tensor  # (rows, length), from the start token on
    states: Tensor  # (rows, width)
    attention: Tensor  # (rows, source tokens)
    options: Tensor  # (rows, options)
    gains: Tensor  # (rows, options)


# Adds to each option's log probability, for choosing among them only. → (rows, options)
Steering = Callable[[Step], Tensor]


@torch.inference_mode()
def beam_search(
    network: Network,
    output: Output,
    queries: Sequence[Query],
    steering: Steering | None = None,
    stop: Event | None = None,
) -> list[list[Hypothesis]]:
    """Up to `width` translations for each query. One that ends gives up its place in the beam."""
    decoding = network.encode([q.source for q in queries], [q.budget for q in queries])
    rules = _Rules(queries, network.end)
    trail = _Trail([len(query.source) for query in queries])
    places = torch.tensor([query.width for query in queries])
    margin = torch.tensor([query.margin for query in queries])
    best_ended = torch.full((len(queries),), -math.inf)

    query = parent = torch.arange(len(queries))
    tokens = torch.full((len(queries), 1), network.start)
    score = torch.zeros(len(queries))  # summed log probabilities
    while len(query):
        if stop and stop.is_set():
            raise CancelledError
        states, attention = decoding.step(tokens[:, -1], parent)
        options, gains = output.likeliest(states, int(places[query].max()), rules.wanted(query))
        step = Step(query, tokens, states.cpu(), attention.cpu(), options, gains)
        totals = (score[:, None] + gains).masked_fill_(rules.forbidden(step), -math.inf)
        priority = totals + steering(step) if steering else totals
        leader = best_ended.scatter_reduce(0, query, priority.amax(1), "amax")
        close = (priority >= (leader - margin)[query, None]) | rules.owed(step)
        parent, option = (close & totals.isfinite()).nonzero().unbind(1)

        bank = rules.banks(query[parent], parent, options[parent, option])
        chosen = _select(query[parent], priority[parent, option], bank, places)
        parent, option = parent[chosen], option[chosen]
        ended = options[parent, option] == network.end
        trail.extend(step, parent, option, ended)
        done = query[parent[ended]]
        places -= done.bincount(minlength=len(queries))
        best_ended.scatter_reduce_(0, done, priority[parent[ended], option[ended]], "amax")

        parent, option = parent[~ended], option[~ended]
        query, score, token = query[parent], totals[parent, option], options[parent, option]
        rules.advance(query, parent, token)
        tokens = torch.cat([tokens[parent], token[:, None]], 1)
    return trail.hypotheses()


def _select(query: Tensor, priority: Tensor, bank: Tensor, places: Tensor) -> Tensor:
    """The options that fill each query's places, in the order of their queries.

    Banks take turns, so rows that have paid for a required phrase are not crowded out by rows that
    put it off (Hu et al. 2019, vectorised dynamic beam allocation).
    """
    order = priority.argsort(descending=True)
    if bank.any():
        group = query * (int(bank.max()) + 1) - bank  # the bank furthest on goes first
        order = order[group[order].argsort(stable=True)]
        order = order[rank_in_run(group[order]).argsort(stable=True)]
    order = order[query[order].argsort(stable=True)]
    return order[rank_in_run(query[order]) < places[query[order]]]


def _repeats(step: Step) -> Tensor:
    """The options that would end a run of three tokens that the row has. → (rows, options)"""
    runs = step.tokens.unfold(1, 3, 1)  # (rows, runs, 3)
    begun = (runs[:, :, :2] == step.tokens[:, None, -2:]).all(2)
    return ((step.options[:, :, None] == runs[:, None, :, 2]) & begun[:, None]).any(2)


class _Rules:
    """What the queries demand, and how far each row has met it."""

    def __init__(self, queries: Sequence[Query], end: int) -> None:
        self._end = end
        self._max_length = torch.tensor([query.max_length for query in queries])
        self._prefixes = padded([query.prefix for query in queries])
        self._required = Phrases([query.required for query in queries])
        self._banned = Phrases([query.banned for query in queries])
        self._may_repeat = torch.tensor([query.may_repeat for query in queries])
        self._length = 1

    def wanted(self, query: Tensor) -> Tensor:
        """Tokens that have to be among each row's options, however unlikely. → (rows, n)"""
        wanted = torch.cat([self._forced(query), self._required.awaited(query)], 1)
        return functional.pad(wanted, (1, 0), value=self._end)

    def owed(self, step: Step) -> Tensor:
        """The options that carry a required phrase on. → (rows, options)"""
        return (step.options[:, :, None] == self._required.awaited(step.query)[:, None]).any(2)

    def forbidden(self, step: Step) -> Tensor:
        query, options = step.query, step.options
        must_go_on = (self._required.awaited(query) != NO_TOKEN).any(1) | (self._length == 1)
        must_end = self._length >= self._max_length[query]
        forbidden = torch.where(options == self._end, must_go_on[:, None], must_end[:, None])
        forbidden |= (options[:, :, None] == self._banned.last_awaited(query)[:, None]).any(2)
        if self._length > 2 and not self._may_repeat.all():
            forbidden |= _repeats(step) & ~self._may_repeat[query, None]
        forced = self._forced(query)
        off_prefix = (options[:, :, None] != forced[:, None]).all(2)
        return torch.where((forced != NO_TOKEN).any(1, keepdim=True), off_prefix, forbidden)

    def banks(self, query: Tensor, parent: Tensor, token: Tensor) -> Tensor:
        return self._required.matched_after(query, parent, token).sum(1)

    def advance(self, query: Tensor, parent: Tensor, token: Tensor) -> None:
        self._required.advance(query, parent, token)
        self._banned.advance(query, parent, token)
        self._banned.start_over(query)
        self._length += 1

    def _forced(self, query: Tensor) -> Tensor:
        """→ (rows, choices), of which there are none past the longest prefix"""
        return self._prefixes[query, self._length - 1 : self._length].flatten(1)


class _Trail:
    """Every step's rows, from which the finished translations are read back."""

    def __init__(self, source_lengths: Sequence[int]) -> None:
        queries = len(source_lengths)
        self._states: list[Tensor] = []
        self._attention: list[Tensor] = []
        self._count = 0
        self._nodes = torch.empty(queries, 0, dtype=torch.long)  # (rows, length) into all steps
        self._gains = torch.empty(queries, 0)
        self._ended: list[tuple[Tensor, Tensor, Tensor, Tensor]] = []
        self._source_lengths = source_lengths

    def extend(self, step: Step, parent: Tensor, option: Tensor, ended: Tensor) -> None:
        nodes = torch.cat([self._nodes[parent], self._count + parent[:, None]], 1)
        gains = torch.cat([self._gains[parent], step.gains[parent, option, None]], 1)
        done = parent[ended]
        self._ended.append((step.query[done], step.tokens[done, 1:], gains[ended], nodes[ended]))
        self._nodes, self._gains = nodes[~ended], gains[~ended]
        self._states.append(step.states)
        self._attention.append(step.attention)
        self._count += len(step.query)

    def hypotheses(self) -> list[list[Hypothesis]]:
        states, attention = torch.cat(self._states), torch.cat(self._attention)
        found: list[list[Hypothesis]] = [[] for _ in self._source_lengths]
        for query, tokens, gains, nodes in self._ended:
            parts = tokens.tolist(), gains.tolist(), states[nodes], attention[nodes]
            for index, line, own_gains, own_states, looks in zip(
                query.tolist(), *parts, strict=True
            ):
                looks = looks[:, : self._source_lengths[index]]
                found[index].append(Hypothesis(line, own_gains, own_states, looks))
        return found
