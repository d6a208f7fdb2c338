"""What a heading says of its column. What the column holds has the last word."""

import calendar
import re
from functools import lru_cache

from tournament.exchange.results.columns import Role
from tournament.exchange.tables.cells import means_out, vocabulary, words_of

_PLAYER = vocabulary("name names player players p who member entrant first given full")
_PARTNER = vocabulary("partner partners with")
_TEAM = vocabulary("team teams pair pairs side couple")
_LAST_NAME = vocabulary("last surname family")
_FIRST_SIDE = vocabulary("for us we our ns north south home winner winners winning pf")
_SECOND_SIDE = vocabulary(
    "opp opps opponent opponents against vs versus them they their ew east west away visitor "
    "visitors loser losers losing allowed pa"
)
_PEOPLE = _PLAYER | _PARTNER | _TEAM | vocabulary("opp opponent opponents north east south west")
_ROUND = vocabulary("round rounds rd rnd r game games gm g match week wk night session date")
_HAND = vocabulary("hand h deal")
_TABLE = vocabulary("table tbl")
_POINTS = vocabulary("points point pts pt score scores scored result")
_TOTAL = vocabulary("total totals tot ttl sum overall subtotal")
_RUNNING = vocabulary("running cumulative after")
_LONERS = vocabulary("loner loners lone lones alone")
_BONUS = vocabulary("bonus handicap")
_PENALTY = vocabulary("penalty penalties")
_NEVER_POINTS = vocabulary(
    "rank place pos position standing average avg mean per diff difference margin best high low "
    "paid fee pot prize winnings phone email age seat euchres euchred calls called marches "
    "worst note notes comment comments dealer scorer town city club"
)
_COUNTS = vocabulary("wins win won w losses loss lost l ties played")
_OTHER_TIMES = vocabulary("season ytd previous last")
_NUMBER = vocabulary("no nr num number id card")
_IN_A_SERIES = vocabulary(
    "i ii iii iv vi vii viii ix one two three four five six seven eight nine ten "
    "first second third fourth fifth sixth seventh eighth "
    f"{' '.join([*calendar.month_name, *calendar.month_abbr])} "
    f"{' '.join([*calendar.day_name, *calendar.day_abbr])}"
)
_ORDINAL = re.compile(r"(?i)(?<=\d)(?:st|nd|rd|th)\b")  # or 3rd would say Rd
_SURNAMES_TOO = vocabulary("best high low fee place")
_FOOTERS = _TOTAL | _NEVER_POINTS - _SURNAMES_TOO | {"winner", "players"}
_SIDE_TWO = re.compile(r"\b(?:team|pair|side|couple|t) (?:2|b|two)\b|^e$")
_SIDE_ONE = re.compile(r"\b(?:team|pair|side|couple|t) (?:1|a|one)\b|^[ns]$")
_KNOWN = frozenset[str]().union(
    *(_PLAYER, _PARTNER, _TEAM, _LAST_NAME, _FIRST_SIDE, _SECOND_SIDE, _ROUND, _HAND, _TABLE),
    *(_POINTS, _TOTAL, _RUNNING, _LONERS, _BONUS, _PENALTY, _NEVER_POINTS, _COUNTS, _NUMBER),
    vocabulary("a b e n s t of your my grand final"),
)


class Heading:
    def __init__(self, text: str) -> None:
        phrase = " ".join(words_of(_ORDINAL.sub("", text.partition("(")[0] or text)))
        self._phrase = re.sub(r"\b(?:(n) (s)|(e) (w))\b", r"\1\2\3\4", phrase)
        plain = self._phrase.split()
        self.words = frozenset(plain)
        self._is_out = means_out(text)
        self.stem = tuple(w for w in plain if not w.isdigit() and w not in _IN_A_SERIES)
        """What the headings of a series, such as Heat 1 and Heat 2, have in common."""
        self.number = next((word for word in plain if word not in self.stem), "")
        self.is_numbered = bool(self.number)

    def _has(self, words: frozenset[str]) -> bool:
        return not self.words.isdisjoint(words)

    @property
    def is_known(self) -> bool:
        """Every word is one of a heading's, so it is not Gary Player or Floyd Deal."""
        is_a_word = bool({*self.stem} - {"a", "b"})
        return is_a_word and (self._is_out or _KNOWN.issuperset(self.stem))

    @property
    def is_second_side(self) -> bool:
        return self._has(_SECOND_SIDE) or bool(_SIDE_TWO.search(self._phrase))

    @property
    def is_first_side(self) -> bool:
        return self._has(_FIRST_SIDE) or bool(_SIDE_ONE.search(self._phrase))

    @property
    def is_partner(self) -> bool:
        return self._has(_PARTNER)

    @property
    def is_team(self) -> bool:
        return self._has(_TEAM) and not self._has(_PLAYER - {"name"})

    @property
    def is_about_people(self) -> bool:
        return self._has(_PEOPLE - {"first"})

    @property
    def plainness(self) -> tuple[bool, ...]:
        """Of several columns for one round, the greatest has its points."""
        return self._has(_TOTAL), self._has(_POINTS), self.is_known

    @property
    def is_footer(self) -> bool:
        """So not a team called Average Joes."""
        if self._phrase.endswith((" total", " totals", " subtotal")):
            return True
        return self.is_known and self._has(_FOOTERS)

    @property
    def names_round_one(self) -> bool:
        return self.number == "1" and self._has(_ROUND)

    @property
    def is_players_number(self) -> bool:
        return not self.words or self.words <= _NUMBER

    @property
    def over_names(self) -> Role | None:
        if self._is_out:
            return Role.OUT
        if self._phrase == "w":
            return Role.OPPONENT
        if self._has(_NEVER_POINTS | _COUNTS | _TABLE):
            return Role.IGNORE
        if self._has(_POINTS | _TOTAL | _LONERS):
            return Role.IGNORE if self.words == {"result"} else None
        if self._has(_LAST_NAME) and "first" not in self.words:
            return Role.LAST_NAME
        if self.is_second_side:
            return Role.OPPONENT
        return Role.PLAYER if self._has(_PLAYER | _PARTNER | _TEAM) or self.is_first_side else None

    @property
    def over_numbers(self) -> Role | None:
        by_word = (
            (_NEVER_POINTS, Role.IGNORE),
            (_OTHER_TIMES, None),
            (_BONUS, Role.BONUS),
            (_PENALTY, Role.PENALTY),
            (_LONERS, Role.IGNORE if self.is_second_side else Role.LONERS),
            (_RUNNING, Role.RUNNING),
            (_COUNTS, self._kind_of_points() if self._has(_POINTS) else Role.IGNORE),
            (_POINTS | _TOTAL, self._kind_of_points()),
            (_TABLE, Role.TABLE),
        )
        for words, role in by_word:
            if self._has(words):
                return role
        if not self._has(_ROUND | _HAND) or self.is_about_people:
            return None
        if self.is_numbered:
            return self._kind_of_points()
        return Role.ROUND if self._has(_ROUND) else None

    def _kind_of_points(self) -> Role:
        if self.is_second_side or self._has(frozenset({"lost"})):
            return Role.AGAINST
        if self.is_numbered and self._has(_ROUND | _HAND):
            return Role.PART
        return Role.TOTAL if self._has(_TOTAL) and not self.is_first_side else Role.POINTS


heading = lru_cache(maxsize=4096)(Heading)
