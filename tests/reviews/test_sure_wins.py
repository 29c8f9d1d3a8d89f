"""A lead that keeps the largest sure win is never a mistake."""

import pytest
from msgspec.structs import replace

from domain.bots.review import review_lead
from domain.bots.sure_wins import best_sure_leads
from domain.commands import Pass, Play
from domain.decide import decide
from domain.events import CardPlayed
from domain.evolve import evolve_all
from domain.house_rules import HouseRules
from domain.moves import can_pass, playable
from domain.state import with_item
from domain.variants import PYRSTOTAHTI
from domain.views import Observation, observe
from tests.domain.bots.positions import leads_awaited


def reviewed(seen, card, as_rank=None):
    return review_lead(seen, CardPlayed(1, "", seen.seat, card, "lead", "player", None, as_rank))


def holding(hand, theirs, counts):
    played = tuple(card for card in PYRSTOTAHTI.pack if card not in f"{hand} {theirs}")
    pots, lacks = PYRSTOTAHTI.stakes, ("",) * 4
    return Observation(PYRSTOTAHTI, 0, tuple(hand.split()), counts, played, pots, lacks)


def test_the_ace_of_diamonds_then_the_five_and_two_of_spades_is_no_mistake():
    seen = holding("AD 2S 5S", "3S 4S 2H 3H 4H 7C", (3, 1, 2, 3))
    for card in ("AD", "5S"):
        lead = reviewed(seen, card)
        assert (lead.expected_chips, lead.margin, lead.cost, lead.mistake) == (6, 0, 0, False)
    assert reviewed(seen, "2S").mistake


def test_the_ace_of_diamonds_is_no_mistake_either_while_a_rival_has_the_comet():
    seen = holding("AD 2S 5S", "3S 4S 2H 3H 4H 7C 8C 2C 9D", (3, 3, 3, 3))
    assert reviewed(seen, "AD").cost == 0


def test_a_sure_win_that_gives_up_a_pot_is_a_mistake():
    seen = holding("9D AD 2S", "3S 4S 2H 3H 4H 7C", (3, 1, 2, 3))
    assert [reviewed(seen, card).cost for card in seen.hand] == [5, 0, 5]
    assert reviewed(seen, "9D").mistake


def test_a_hand_too_large_for_the_exact_search_is_still_planned():
    hand = "TC JC QC KC AC AD QH KH AH 2S 5S"
    seen = holding(hand, "3S 4S 2H 3H 4H 7C", (11, 1, 2, 3))
    assert [card for card in seen.hand if reviewed(seen, card).mistake] == ["2S"]


def at_its_worst(game, me):
    """The game in which every rival holds every card that it might."""
    deal, variant = game.deal, game.variant
    unseen = set(variant.pack) - {*deal.hands[me], *deal.played}
    hands = tuple(
        variant.sort(card for card in unseen if card[0] not in lacks or card in variant.comets)
        for lacks in deal.lacks
    )
    return replace(game, deal=replace(deal, hands=with_item(hands, me, deal.hands[me])))


def plays(game, seat):
    for card in playable(game, seat):
        names_a_rank = game.variant.name == "french" and card == "9D" and not game.deal.needs
        for rank in game.variant.ranks if names_a_rank else [None]:
            yield Play(seat, card, as_rank=rank)


def sure_chips(game, move, real, me):
    """By the real rules, the most that `me` is sure of after this move. None if it may lose."""
    game = evolve_all(game, decide(game, move, game.at))
    deal, variant = game.deal, game.variant
    rivals = [seat for seat in range(len(game.seats)) if seat != me]
    shed = set(deal.played) - {*real.played, *real.hands[me]}
    if any(len(shed) >= len(real.hands[seat]) for seat in rivals):
        return None
    if not deal.hands[me]:
        owed = sum(variant.payment(real.hands[seat], deal.played[-1]) for seat in rivals)
        return game.chips[me] + owed - variant.penalty * len(shed)
    theirs = [play for seat in rivals for play in plays(game, seat)]
    if any(play.card in variant.comets or not (variant.suited and deal.needs) for play in theirs):
        return None
    passes = [Pass(seat) for seat in range(len(game.seats)) if can_pass(game, seat)]
    moves = [*plays(game, me), *theirs[:1], *passes]
    chips = [sure_chips(game, each, real, me) for each in moves]
    return max((each for each in chips if each is not None), default=None)


@pytest.mark.parametrize(
    ("variant", "rules"),
    [
        ("pyrstotahti", None),
        ("pyrstotahti", HouseRules(comet_interrupts=False, penalty=3, comet_penalty=1)),
        ("pyrstotahti", HouseRules(comet_shuts_pots=False)),
        ("french", None),
        ("american", None),
    ],
)
def test_a_lead_that_keeps_the_largest_sure_win_is_never_a_mistake(variant, rules):
    tried, games = 0, (leads_awaited(variant, 4, seed, house_rules=rules) for seed in range(40))
    for session in (each for positions in games for each in positions):
        game, me = session.game, session.game.deal.leader
        if not 2 <= len(game.deal.hands[me]) <= 4:
            continue
        worst, seen = at_its_worst(game, me), observe(game, me)
        chips = {play: sure_chips(worst, play, game.deal, me) for play in plays(worst, me)}
        most = max((each for each in chips.values() if each is not None), default=None)
        best = {(play.card, play.as_rank) for play in chips if chips[play] == most is not None}
        assert best_sure_leads(seen) == best
        assert not any(reviewed(seen, *lead).mistake for lead in best)
        tried += len(best)
    assert tried > 50
