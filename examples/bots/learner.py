"""A policy for the base game with four seats, trained by policy gradient with NumPy alone.

    python learner.py [DEALS]    trains it, and writes learner.npz beside this file
    pyrstotahti arena learner.py:lead normal

One small network scores every card of the hand by the cards around it in its suit.
"""

import sys
from functools import cache
from pathlib import Path

import numpy as np

import pyrstotahti

FILE = Path(__file__).with_suffix(".npz")
TABLES, HIDDEN, ORDERS, COMET = 500, 48, 6, 20
STEPS = np.arange(-3, 8)


def features(seen):
    """For each card that is held: which observation it is from, the card, and its features."""
    hand, played = seen[:, :52], seen[:, 52:260].reshape(-1, 4, 52).sum(1)
    counts, pots = seen[:, 260:264], np.zeros_like(hand)
    pots[:, 25:20:-1] = seen[:, 264:] * hand[:, 25:20:-1] / 4
    row, card = np.nonzero(hand)
    near = card[:, None] + STEPS
    is_in_suit = near // 13 == card[:, None] // 13
    near = row[:, None], near % 52
    is_live = is_in_suit & (played[near] == 0)
    in_run = np.cumprod(is_live[:, 3:], 1)
    own, rivals = hand[near] * is_in_suit, (1 - hand[near]) * is_live
    is_last = in_run - np.pad(in_run[:, 1:], ((0, 0), (0, 1)))
    run = [in_run * each for each in (own[:, 3:], rivals[:, 3:], pots[near][:, 3:])]
    forces_comet = (in_run * (near[1][:, 3:] == COMET)).sum(1) * hand[row, COMET]
    facts = [(is_last * own[:, 3:]).sum(1), forces_comet, card == COMET, hand[row, COMET]]
    facts += [counts[row, 0] / 6, counts[row, 1:].min(1) / 6, played[row, COMET], card >= 0]
    table = np.hstack([own[:, :3], rivals[:, :3], *run, np.stack(facts, 1)])
    return row, card, table.astype(np.float32)


def scores(weights, table):
    hidden = np.maximum(table @ weights[0], 0)
    return hidden, hidden @ weights[1]


@cache
def trained():
    assert FILE.exists(), "Train it first: python learner.py"
    return list(np.load(FILE).values())


def lead(view):
    _, card, table = features(pyrstotahti.observation(view)["observation"][None])
    return pyrstotahti.answer(view, ORDERS * card[scores(trained(), table)[1].argmax()])


def play(envs, weights, chance):
    """Plays a deal at every table. Returns the chips, and what is known of each choice."""
    for env in envs:
        env.reset()
    playing, chips, choices = np.arange(len(envs)), np.zeros(len(envs)), []
    while len(playing):
        seen = np.stack([envs[each].observe("player_0")["observation"] for each in playing])
        row, card, table = features(seen)
        hidden, score = scores(weights, table)
        grid = np.full((len(playing), 52), -np.inf)
        grid[row, card] = score
        chosen = (grid + chance.gumbel(size=grid.shape)).argmax(1)
        odds = np.exp(grid - grid.max(1, keepdims=True))
        surprise = (card == chosen[row]) - odds[row, card] / odds.sum(1)[row]
        for each, action in zip(playing, ORDERS * chosen, strict=True):
            envs[each].step(action)
            chips[each] = envs[each].rewards["player_0"]
        choices.append((playing, seen, row, table, hidden, surprise))
        playing = playing[[not envs[each].terminations["player_0"] for each in playing]]
    return chips, choices


def train(deals):
    chance = np.random.default_rng(0)
    envs = [pyrstotahti.env(opponents="normal") for _ in range(TABLES)]
    for seed, env in enumerate(envs):
        env.reset(seed)
    weights = [chance.normal(0, 0.2, size).astype(np.float32) for size in ((38, HIDDEN), HIDDEN)]
    squares, value, rounds = [0, 0], np.zeros(269), deals // TABLES
    for number in range(rounds):
        chips, choices = play(envs, weights, chance)
        gradients = [0, 0]
        for playing, seen, row, table, hidden, surprise in choices:
            gain = chips[playing] - seen @ value  # how much better than expected the deal went
            value += 0.001 * gain @ seen / TABLES
            push = (gain[row] * surprise).astype(np.float32)
            gradients[0] += table.T @ (push[:, None] * weights[1] * (hidden > 0))
            gradients[1] += push @ hidden
        for layer, gradient in enumerate(gradients):  # RMSProp, with a falling rate
            squares[layer] += (gradient**2 - squares[layer]) / min(number + 1, 50)
            rate = 0.02 * (1 - number / rounds)
            weights[layer] += rate * gradient / (np.sqrt(squares[layer]) + 1e-6)
        if number % 100 == 0 or number == rounds - 1:
            print(f"{(number + 1) * TABLES:,} deals: {chips.mean():+.1f} chips a deal", flush=True)
    np.savez(FILE, *weights)


if __name__ == "__main__":
    deals = "".join(sys.argv[1:]) or "1000000"
    if not deals.isdigit():
        sys.exit(__doc__)
    train(int(deals))
