"""Getting phones on: whether any has come, which address they get, and the Wi-Fi to join."""

import sys

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from segno.helpers import make_wifi_data
from wtforms import StringField
from wtforms.validators import Length, Optional, ValidationError

from tournament.db import writing
from tournament.errors import ConflictError
from tournament.queries.access.accounts import events_for
from tournament.queries.activity import printed_with_other_address
from tournament.queries.settings import get_setting
from tournament.services.settings import set_setting
from tournament.serving import addresses
from tournament.serving.backup_thread import backup_thread
from tournament.serving.visitors import note_visit, visitors
from tournament.web.common.access import current_account, installation_owner
from tournament.web.common.actions import done
from tournament.web.laptop._blueprint import bp

_WIFI_SETTINGS = ("wifi_name", "wifi_password")


class WifiForm(FlaskForm):  # type: ignore[misc]
    wifi_name = StringField(
        "Network name",
        [Length(max=32, message="A network’s name has at most 32 characters.")],
        description="Exactly as a phone lists it. Leave both boxes empty to forget the network.",
    )
    wifi_password = StringField(
        "Wi-Fi password",
        [Optional(), Length(8, 64, "A Wi-Fi password has 8 to 64 characters.")],
        description="Leave it empty if there is none. Whoever sees the code can join.",
    )

    def validate_wifi_name(self, field: StringField) -> None:
        if self.wifi_password.data and not (field.data or "").strip():
            raise ValidationError("Give the name of the network that this password opens.")


@bp.before_app_request
def _note_visit() -> None:
    note_visit(request.remote_addr or "", request.host.partition(":")[0])


@bp.get("/phones")
@installation_owner
def phones() -> ResponseReturnValue:
    return _page(WifiForm(formdata=None, **{key: get_setting(key) for key in _WIFI_SETTINGS}))


@bp.post("/phones/address")
@installation_owner
def choose_address() -> ResponseReturnValue:
    url = request.form.get("address", "")
    interface = addresses.address_choices().get(url)
    if interface is None:
        raise ConflictError(
            "address_gone", "This computer no longer has that address. Go back and choose again."
        )
    set_setting(addresses.CHOSEN_ADDRESS, str(interface.ip))
    return done(url_for(".phones"), f"QR codes now lead to {url}.")


@bp.post("/phones/wifi")
@installation_owner
def save_wifi() -> ResponseReturnValue:
    form = WifiForm()
    if not form.validate():
        return _page(form), 422
    with writing():
        for key in _WIFI_SETTINGS:
            set_setting(key, form[key].data or "")
    return done(
        url_for(".phones"), "Saved." if form.wifi_name.data else "The network is forgotten."
    )


def _page(form: WifiForm) -> str:
    address = addresses.public_address()
    thread = backup_thread()
    name, password = map(get_setting, _WIFI_SETTINGS)
    return render_template(
        "laptop/phones.html",
        form=form,
        address=address,
        choices=addresses.address_choices(),
        fixed=addresses.fixed_address(),
        listening=addresses.listening(),
        visitors=visitors(),
        misprinted=printed_with_other_address(address),
        wifi_name=name,
        wifi_code=make_wifi_data(name, password or None, "WPA" if password else None),
        events=events_for(current_account()),
        awake=thread and thread.awake,
        platform=sys.platform,
    )
