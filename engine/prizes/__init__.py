"""The pot, who takes what from it, and the cash box. All amounts are whole cents."""

from engine.prizes._awards import Award
from engine.prizes._balance import CARRIED_POT, Balance, Item, balance, price_name
from engine.prizes._book import (
    FUNDS,
    MAX_COUNT,
    MAX_TICKET,
    CashBook,
    Draw,
    Line,
    Payment,
    SharedFee,
)
from engine.prizes._money import format_money, parse_money
from engine.prizes._payout import Payout, award
from engine.prizes._places import place_awards
from engine.prizes._plan import (
    MAX_GROUP_PRIZES,
    SIDE_PRIZES,
    SIDE_PRIZES_FOR,
    GroupPrize,
    PrizePlan,
)
from engine.prizes._pot import Fee, Pot, Prize, drawn_of, fee_of, pot_of, prize_list
from engine.prizes._sides import side_awards
from engine.prizes._typed import parse_price, parse_prize

__all__ = [
    "CARRIED_POT",
    "FUNDS",
    "MAX_COUNT",
    "MAX_GROUP_PRIZES",
    "MAX_TICKET",
    "SIDE_PRIZES",
    "SIDE_PRIZES_FOR",
    "Award",
    "Balance",
    "CashBook",
    "Draw",
    "Fee",
    "GroupPrize",
    "Item",
    "Line",
    "Payment",
    "Payout",
    "Pot",
    "Prize",
    "PrizePlan",
    "SharedFee",
    "award",
    "balance",
    "drawn_of",
    "fee_of",
    "format_money",
    "parse_money",
    "parse_price",
    "parse_prize",
    "place_awards",
    "pot_of",
    "price_name",
    "prize_list",
    "side_awards",
]
