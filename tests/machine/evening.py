"""The state machine: one event, driven through the services and checked after every step."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import hypothesis
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    rule,
    run_state_machine_as_test,
)

from engine.errors import HeadtableError
from tests.machine import checks, setups
from tests.machine.desk_steps import PEOPLE, SEATS, SETTINGS
from tests.machine.money_steps import MONEY
from tests.machine.scoring_steps import CLOCK, CORRECTIONS, PLAY
from tests.machine.steps import WHO
from tournament import clock
from tournament.db import db
from tournament.errors import NotFoundError
from tournament.queries.events import event_view
from tournament.services import deleting, events, rehearsal, stages
from tournament.services.asking import Answer, QuestionError, asking_first
from tournament.services.club import repeating
from tournament.services.money import draws
from tournament.services.scoring import scores

STEPS = (PLAY, CORRECTIONS, CLOCK, PEOPLE, SEATS, SETTINGS, MONEY)
DRIVEN = {step.service for steps in STEPS for step in steps.all}
DRIVEN |= {events.create_event, deleting.delete_event}
_DICE = st.integers(0, 2**32)
_MOST_QUESTIONS = 3


@dataclass
class Run:
    """What the evenings of one run share."""

    owner_id: int
    costly: dict
    """By name, as `costly_checks` gives them."""
    every: int | None = None
    """Make one costly check in about this many steps. None makes them all after every step."""
    counts: Counter = field(default_factory=Counter)

    def due(self, rng):
        """Chosen by the step's own dice, so that a replay makes the same checks."""
        if self.every is None:
            return list(self.costly)
        # The two that look at the whole event come up more often than any one page.
        names = [*self.costly, *["archive", "finish"] * 10]
        return [] if rng.randrange(self.every) else [rng.choice(names)]

    def play(self, seed, evenings, steps, formats=tuple(setups.FORMATS), shrink=False):
        class Seeded(Evening):
            run = self

            @initialize(
                name=st.sampled_from(formats),
                scored_on=st.sampled_from(setups.WAYS_OF_SCORING),
                dice=_DICE,
            )
            def set_up(self, name, scored_on, dice):
                self.create(name, scored_on, Random(f"{seed} {name} {scored_on} {dice}"))

        phases = [hypothesis.Phase.generate, *[hypothesis.Phase.shrink] * shrink]
        settings = hypothesis.settings(
            max_examples=evenings,
            stateful_step_count=steps,
            phases=phases,
            database=None,
            deadline=None,
            report_multiple_bugs=False,
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        run_state_machine_as_test(hypothesis.seed(seed)(Seeded), settings=settings)


class Evening(RuleBasedStateMachine):
    run: Run

    def __init__(self):
        super().__init__()
        self.view, self.now = None, datetime(2030, 5, 3, 19, tzinfo=UTC)
        self._patches = [
            patch.object(clock, "now", lambda: self.now),
            patch.object(stages, "secrets", SimpleNamespace(randbelow=Random(0).randrange)),
            patch.object(draws, "secrets", SimpleNamespace(randbelow=lambda _: 0, choice=min)),
        ]
        for each in self._patches:
            each.start()

    def teardown(self):
        for each in self._patches:
            each.stop()
        db.session.rollback()
        if self.view:
            deleting.delete_event(self.view.id)

    def create(self, name, scored_on, rng):
        plan = setups.event_plan(rng, setups.FORMATS[name], scored_on)
        hypothesis.note(f"# {len(plan.players)} players: {plan}")
        self.view = event_view(events.create_event(self.run.owner_id, plan, WHO))
        self.run.counts.update(["evenings", f"format {name}", f"scored on {scored_on}"])
        self.salt, self.thrown = rng.random(), Counter()

    @rule(dice=_DICE)
    def play(self, dice):
        self.step(PLAY, dice)

    @rule(dice=_DICE)
    def play_on(self, dice):
        for _ in range(3):
            self.step(PLAY, dice)

    @rule(dice=_DICE)
    def correct(self, dice):
        self.step(CORRECTIONS, dice)

    @rule(dice=_DICE)
    def keep_time(self, dice):
        self.step(CLOCK if self.view.started else PLAY, dice)

    @rule(dice=_DICE)
    def come_or_go(self, dice):
        self.step(PEOPLE, dice)

    @rule(dice=_DICE)
    def reseat(self, dice):
        self.step(SEATS, dice)

    @rule(dice=_DICE)
    def change_settings(self, dice):
        self.step(SETTINGS if dice % 4 else MONEY, dice)

    def step(self, steps, dice):
        # Hypothesis likes to draw one number again and again, which would repeat one step.
        self.thrown[dice] += 1
        rng = Random(f"{self.salt} {dice} {self.thrown[dice]}")
        before, counts = self.view, self.run.counts
        self.now += timedelta(seconds=rng.choice([5, 30, 240]))
        call = steps.pick(before, rng)
        counts["steps"] += 1
        accepted = self._send(call, rng)
        counts[f"{'accepted' if accepted else 'refused'} {call.func.__name__}"] += 1
        if call.func is deleting.bin_event:
            self._bring_back(rng)
        self.view = view = event_view(before.id)
        assert accepted or view.revision == before.revision or call.func is scores.save_from_table
        checks.check_sound(view)
        checks.check_nothing_lost(before, view, call.func)
        checks.check_places_and_prizes(view)
        counts["tally" if checks.check_tally(view) else "tally of games only"] += 1
        for name in self.run.due(rng):
            shown = self.run.costly[name](view, rng)
            counts[f"{'checked' if shown else 'nothing to show'} {name}"] += 1

    def _send(self, call, rng):
        """As the API would, or as a page would, with its questions. False if it is refused."""
        answer = rng.choice([None, Answer()])
        for _ in range(_MOST_QUESTIONS):
            hypothesis.note(f"# {_written(call)}  {answer or ''}")
            try:
                with asking_first(answer):
                    result = call()
            except QuestionError as question:
                assert event_view(self.view.id).revision == self.view.revision
                choice = answer.choice or rng.choice(question.choices).value
                answer = Answer(frozenset(question.digests), choice)
            except HeadtableError as refusal:
                hypothesis.note(f"#     refused: {refusal.message}")
                if refusal.code == "unsound":
                    raise
                return False
            else:
                self._check_result(call, result)
                return True
        raise AssertionError("The page goes on asking.")

    def _check_result(self, call, result):
        if call.func in (rehearsal.rehearse, repeating.same_again):
            copy = result if isinstance(result, str) else result.event_id
            checks.check_sound(event_view(copy))
            deleting.delete_event(copy)
        elif call.func in (scores.save_from_table, scores.save_from_desk):
            event_id, number, table, write = call.args[:4]
            assert not call().new  # sent twice, as on a poor network
            records = event_view(event_id).game(number, table).ledger.records
            assert [r.action for r in records if r.op_id == write.op_id] == [write.action]

    def _bring_back(self, rng):
        for gone in (
            partial(event_view, self.view.id),
            partial(events.announce, self.view.id, "", WHO),
        ):
            try:
                gone()
            except NotFoundError:
                continue
            raise AssertionError("An event in the bin is still there.")
        deleting.restore_event(self.view.id, WHO)


def _written(call):
    given = [*map(repr, call.args[1:]), *(f"{k}={v!r}" for k, v in call.keywords.items())]
    return f"{call.func.__name__}({', '.join(given)})"
