"""Choosing `Rules` in a form: a preset, and any house rules on top of it.

A house rule left blank follows the preset, so the form is right without JavaScript. Rules that
match no preset are offered whole, as one more choice.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from werkzeug.datastructures import MultiDict
from wtforms import Field, HiddenField, RadioField, SelectChoice, SelectField
from wtforms.form import BaseForm

from engine.errors import EngineError
from engine.layout import LAYOUTS, Layout
from engine.options import OPTIONS, POINT_OPTIONS, Option
from engine.presets import PRESETS, Preset
from engine.rules import STANDARD, Rules, check_rules_for
from tournament._digests import short_digest
from tournament.web.common.fields import WholeField, chosen, refuse

_ALL = (*OPTIONS, *POINT_OPTIONS)
_POINTS = frozenset(option.name for option in POINT_OPTIONS)
_PREFIX = "rule_"
_OWN = "own"
_CALL_POINTS = "Points for no trump and low"
_LONGEST_OWN = 4000
_MOST_EARLIER = 3


@dataclass(frozen=True)
class _Group:
    title: str
    fields: list[Field]


class RulesForm(BaseForm):
    """Goes inside another form, drawn by `rules_picker` in macros/rules.html.

    `rules` is what is chosen at first. Only the options that matter at `layouts` are shown.
    `earlier` offers house rules again, each under the name of the event that used them.
    After `validate()` has passed, `rules` is what was chosen.
    """

    def __init__(
        self,
        formdata: "MultiDict[str, str] | None" = None,
        rules: Rules = STANDARD,
        layouts: Iterable[Layout] = LAYOUTS.values(),
        earlier: Mapping[Rules, str] | None = None,
    ) -> None:
        self.rules = rules
        self._layouts = tuple(layouts)
        posted_own = _read_own(formdata.get("saved_rules", "")) if formdata else None
        self.presets = _presets_with(posted_own or rules, earlier or {})
        offered = [SelectChoice(each.name, each.label) for each in self.presets.values()]
        fields: list[tuple[str, Any]] = [
            ("preset", RadioField("Rules", choices=offered, validate_choice=False)),
            ("saved_rules", HiddenField()),
            *((_PREFIX + option.name, _field(option)) for option in _ALL),
        ]
        super().__init__(fields)
        self.process(formdata)
        if not self["preset"].data:
            same = (name for name, each in self.presets.items() if each.rules == rules)
            self["preset"].data = next(same, _OWN)
        if _OWN in self.presets:
            self["saved_rules"].data = json.dumps(self.presets[_OWN].rules.to_json())

    def validate(self, extra_validators: Any = None, *, at: Iterable[Layout] = ()) -> bool:
        """`at` names the tables at which the rules must be playable."""
        base = self.presets.get(self["preset"].data)
        if base is None:
            refuse(self["preset"], "Choose one of these sets of rules.")
        typed = self._typed()
        if base is None or self.errors:
            return False
        try:
            rules = _changed(base.rules, typed)
            for layout in at:
                check_rules_for(rules, layout)
        except EngineError as refusal:
            self.form_errors.append(refusal.message)
            return False
        self.rules = rules
        return True

    def _typed(self) -> dict[str, object]:
        values = {option.name: _read(option, self[_PREFIX + option.name]) for option in _ALL}
        return {name: value for name, value in values.items() if value is not None}

    @property
    def groups(self) -> list[_Group]:
        """The house rules under headings, the commonest first."""
        titles = ("The play", "Points", _CALL_POINTS, *map(_title, self._layouts))
        groups: dict[str, list[Field]] = {title: [] for title in titles}
        for option in _ALL:
            field = self[_PREFIX + option.name]
            tables = [layout for layout in self._layouts if option.applies_to(layout)]
            if tables or field.data:
                groups[self._heading(option, tables)].append(field)
        return [_Group(title, fields) for title, fields in groups.items() if fields]

    def _heading(self, option: Option, tables: Sequence[Layout]) -> str:
        if option.optional:
            return _CALL_POINTS
        if tables and tables[0] != self._layouts[0]:
            return _title(tables[0])
        return "Points" if option.name in _POINTS else "The play"

    @property
    def usual(self) -> dict[str, dict[str, str]]:
        """In words, what a blank means: every field for the first preset, then what differs."""
        first = next(iter(self.presets.values()))
        return {
            each.name: {
                _PREFIX + option.name: _in_words(option, each.rules)
                for option in (_ALL if each is first else _differences(each.rules, first.rules))
            }
            for each in self.presets.values()
        }


def rules_query(rules: Rules) -> dict[str, str]:
    """The fewest fields from which a `RulesForm` gives `rules`, for a link."""
    nearest = _nearest(rules)
    changes = _differences(rules, nearest.rules)
    return {"preset": nearest.name} | {
        _PREFIX + o.name: _spelled(_value(rules, o)) for o in changes
    }


def rules_name(rules: Rules) -> str:
    """Such as "Canadian" or "Canadian with house rules", for a heading."""
    nearest = _nearest(rules)
    return nearest.label if nearest.rules == rules else f"{nearest.label} with house rules"


def rule_differences(before: Rules, after: Rules) -> list[tuple[str, str, str]]:
    """Each option that differs: its label, then both of its values in words."""
    return [
        (option.label, _in_words(option, before), _in_words(option, after))
        for option in _differences(after, before)
    ]


def _title(layout: Layout) -> str:
    return "Buck" if layout.is_buck else layout.label


def _field(option: Option) -> Field:
    if option.kind == "number":
        return WholeField(option.label, option.minimum, option.maximum, description=option.help)
    choices = [SelectChoice("", "As in the rules chosen")]
    choices += [SelectChoice(_spelled(value), label) for value, label in _choices(option)]
    return SelectField(option.label, description=option.help, choices=choices, default="")


def _choices(option: Option) -> Sequence[tuple[object, str]]:
    return ((True, "Yes"), (False, "No")) if option.kind == "flag" else option.choices


def _value(rules: Rules, option: Option) -> object:
    return getattr(rules.points if option.name in _POINTS else rules, option.name)


def _spelled(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _in_words(option: Option, rules: Rules) -> str:
    value = _value(rules, option)
    return dict(_choices(option)).get(value, _spelled(value))


def _read(option: Option, field: Field) -> object:
    """None if it is blank or wrong."""
    if isinstance(field, WholeField):
        return field.read()
    values = {_spelled(value): value for value, _ in _choices(option)}
    return values.get(chosen(cast(SelectField, field)))


def _changed(base: Rules, typed: dict[str, object]) -> Rules:
    # Turning a rule off also clears what hung on it, unless that was typed as well.
    orphans = {
        option.name: _value(STANDARD, option)
        for option in _ALL
        if option.needs and typed.get(option.needs) in (False, "off")
    }
    changes = orphans | typed
    points = {name: changes.pop(name) for name in _POINTS & changes.keys()}
    return Rules.from_json({**changes, "points": points}, base)


def _differences(rules: Rules, base: Rules) -> list[Option]:
    return [option for option in _ALL if _value(rules, option) != _value(base, option)]


def _nearest(rules: Rules) -> Preset:
    return min(PRESETS.values(), key=lambda each: len(_differences(rules, each.rules)))


def _presets_with(rules: Rules, earlier: Mapping[Rules, str]) -> dict[str, Preset]:
    presets = dict(PRESETS)
    if summary := _house_summary(rules):
        presets[_OWN] = Preset(_OWN, "Your house rules", summary, rules)
    others = [each for each in earlier if each != rules and _house_summary(each)]
    for each in others[:_MOST_EARLIER]:
        # Named by its contents, so that a page left open cannot come to mean other rules.
        name = short_digest(rules_query(each))
        presets[name] = Preset(name, f"As at {earlier[each]}", _house_summary(each), each)
    return presets


def _house_summary(rules: Rules) -> str:
    """Empty for a preset's own rules."""
    nearest = _nearest(rules)
    changes = [f"{o.label}: {_in_words(o, rules)}." for o in _differences(rules, nearest.rules)]
    return " ".join([f"{nearest.label}, with changes.", *changes]) if changes else ""


def _read_own(text: str) -> Rules | None:
    """The rules that the page offered as "Your house rules", or None if they cannot be read."""
    try:
        return Rules.from_json(json.loads(text[:_LONGEST_OWN]))
    except (ValueError, RecursionError, EngineError):
        return None
