"""Signs with one large QR code: the Wi-Fi, the event's page, and signing up."""

from collections.abc import Sequence

from segno.helpers import make_wifi_data

from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.geometry import Box
from tournament.pdf.layout.page import MARGIN, Job, Page, draw_byline, draw_emblem, joined
from tournament.pdf.layout.pen import FELT, SOFT, Pen, Type
from tournament.pdf.sheet import Sheet
from tournament.pdf.sheets._words import thanks


def _wifi_sign(job: Job) -> list[Page]:
    wifi = job.evening.wifi
    if not wifi:
        return []
    content = make_wifi_data(wifi.network, wifi.password or None, "WPA" if wifi.password else None)
    facts = [("Network", wifi.network), ("Password", wifi.password or "None needed")]
    return _poster(job, "Join the Wi-Fi", content, facts)


def _address_sign(job: Job, title: str, url: str) -> list[Page]:
    return _poster(job, title, url, [("Or go to", url)])


def _poster(job: Job, title: str, content: str, facts: Sequence[tuple[str, str]]) -> list[Page]:
    def draw(pen: Pen, page: Box) -> None:
        byline, card = page.inset(MARGIN, MARGIN).cut_bottom(16, 4)
        draw_byline(job, pen, byline, 9)
        pen.rounded_frame(card, 20, 2.5)
        emblem, rest = card.inset(28, 22).cut_top(52)
        draw_emblem(job, pen, emblem.centered(140, 52))
        for height, words, type_ in (
            (34, job.evening.title, Type(20, Face.SERIF, "center")),
            (24, joined(*job.evening.occasion), Type(15, align="center", color=SOFT)),
            (62, title, Type(44, Face.SERIF, "center", FELT)),
            (30, "Point your phone’s camera at the code.", Type(19, align="center")),
        ):
            line, rest = rest.cut_top(height)
            pen.text(line, words, type_)
        if sponsors := thanks(job.evening):
            line, rest = rest.cut_bottom(44, 4)
            pen.text(line, sponsors, Type(15, align="center", color=FELT, prose=True))
        below, code = rest.cut_bottom(66 * len(facts), 6)
        pen.qr(code, content)
        for row, (label, value) in zip(below.rows(len(facts)), facts, strict=True):
            above, under = row.cut_top(20)
            pen.text(above, label, Type(15, align="center", color=SOFT))
            pen.text(under, value, Type(26, Face.BOLD, "center"))

    return [Page(job.page_box(), draw)] if content else []


WIFI_SIGN = Sheet(
    "wifi-sign",
    "Wi-Fi sign",
    "A QR code that joins the Wi-Fi.",
    _wifi_sign,
    offered=lambda evening: evening.wifi,
    in_pack=lambda evening: evening.wifi and evening.on_phones,
    why_empty="Enter the Wi-Fi network’s name first.",
)
EVENT_SIGN = Sheet(
    "event-sign",
    "Event sign",
    "A QR code for players to see their tables and scores.",
    lambda job: _address_sign(job, "Your table and your score", job.evening.public_url),
    in_pack=lambda evening: evening.public_url and evening.on_phones,
)
SIGN_UP_SIGN = Sheet(
    "sign-up-sign",
    "Sign-up sign",
    "A QR code for people to sign up.",
    lambda job: _address_sign(job, "Sign up to play", job.evening.sign_up_url),
    offered=lambda evening: evening.sign_up_url,
    why_empty="Open sign-up for this event first.",
)
