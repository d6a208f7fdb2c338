"""Players' own cards, teams, money and the bin."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _create_tables()
    _add_columns()
    op.execute("UPDATE event SET legacy_results = (ended_at IS NOT NULL)")
    op.execute("UPDATE score_record SET phone = '' WHERE substr(who, 1, 6) = 'Table '")


def _required(name: str, kind: Any, default: Any = None) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=default)


def _of_an_event(table: str, *parts: sa.schema.SchemaItem, key: str = "id") -> None:
    """Create a table whose rows go when their event does."""
    op.create_table(
        table,
        _required("event_id", sa.String),
        *parts,
        sa.ForeignKeyConstraint(
            ["event_id"], ["event.id"], name=op.f(f"fk_{table}_event_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint(key, name=op.f(f"pk_{table}")),
    )


def _about_one_player(table: str, *columns: sa.Column[Any]) -> None:
    _of_an_event(
        table,
        _required("id", sa.Integer),
        _required("op_id", sa.String),
        _required("number", sa.Integer),
        _required("who", sa.String),
        _required("at", sa.DateTime),
        *columns,
        sa.UniqueConstraint("event_id", "op_id", name=op.f(f"uq_{table}_event_id_op_id")),
    )


def _create_tables() -> None:
    _about_one_player("adjustment", _required("points", sa.Integer), _required("why", sa.String))
    _about_one_player(
        "tally",
        _required("rounds", sa.JSON),
        sa.Column("total", sa.Integer),
        sa.Column("loners", sa.Integer),
        _required("vouched", sa.Boolean),
        _required("put_back", sa.Boolean),
    )
    _of_an_event(
        "evening_summary",
        _required("revision", sa.Integer),
        _required("body", sa.String),
        key="event_id",
    )
    _of_an_event(
        "former_player",
        _required("id", sa.Integer),
        _required("number", sa.Integer),
        sa.Column("person_id", sa.Integer),
        _required("name", sa.String),
        _required("last_round", sa.Integer),
        sa.ForeignKeyConstraint(
            ["person_id"], ["person.id"], name=op.f("fk_former_player_person_id")
        ),
    )
    for column in ("event_id", "person_id"):
        op.create_index(op.f(f"ix_former_player_{column}"), "former_player", [column])


def _add_columns() -> None:
    with op.batch_alter_table("entrant") as table:
        table.add_column(sa.Column("team_number", sa.Integer))
        table.add_column(_required("team_name", sa.String, ""))
        table.add_column(sa.Column("token", sa.String))
        table.create_index(table.f("ix_entrant_token"), ["token"])

    with op.batch_alter_table("event") as table:
        table.add_column(sa.Column("follows_id", sa.String))
        table.add_column(sa.Column("deleted_at", sa.DateTime))
        table.add_column(sa.Column("last_round", sa.Integer))
        table.add_column(_required("legacy_results", sa.Boolean, sa.false()))
        table.add_column(_required("last_number", sa.Integer, "0"))
        table.add_column(_required("cash_book", sa.JSON, "{}"))
        table.add_column(_required("scored_on", sa.String, "phones"))
        table.add_column(_required("cards_final", sa.Boolean, sa.false()))
        table.add_column(_required("venue", sa.String, ""))
        table.add_column(_required("start_time", sa.String, ""))
        table.add_column(_required("own_rules", sa.JSON, "[]"))
        table.add_column(_required("sponsors", sa.JSON, "[]"))
        table.add_column(_required("table_names", sa.JSON, "[]"))
        table.create_index(table.f("ix_event_follows_id"), ["follows_id"])

    with op.batch_alter_table("game") as table:
        table.add_column(_required("added_seconds", sa.Integer, "0"))
        table.add_column(sa.Column("paused_after", sa.Integer))

    with op.batch_alter_table("handed_out") as table:
        table.add_column(_required("seats", sa.JSON, "[]"))
        table.add_column(_required("signs", sa.JSON, "{}"))

    with op.batch_alter_table("round") as table:
        table.add_column(_required("rung_by_head_table", sa.Boolean, sa.false()))
        table.add_column(sa.Column("paused_at", sa.DateTime))
        table.add_column(_required("added_seconds", sa.Integer, "0"))

    with op.batch_alter_table("score_record") as table:
        table.add_column(sa.Column("phone", sa.String))

    with op.batch_alter_table("stage") as table:
        table.add_column(_required("replaced", sa.JSON, "{}"))

    with op.batch_alter_table("waiting_place") as table:
        table.add_column(sa.Column("token", sa.String))
        table.add_column(sa.Column("party", sa.Integer))
        table.add_column(_required("team_name", sa.String, ""))
        table.create_index(table.f("ix_waiting_place_token"), ["token"])

    if op.get_bind().dialect.name == "sqlite":
        never_reused = {"sqlite_autoincrement": True}
        with op.batch_alter_table("waiting_place", recreate="always", table_kwargs=never_reused):
            pass
