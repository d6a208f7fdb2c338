"""Sets the club's name and logo, and remembers how an organizer prints."""

import base64
import io
import json
from dataclasses import asdict

from tournament import limits
from tournament.errors import RefusedError, TooLargeError
from tournament.names import checked_text
from tournament.queries.club.print_settings import RecentChoices, print_setting_key, recent_choices
from tournament.services.settings import set_setting

_LOGO_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_LOGO_SIDE = 400


def set_club_name(owner_id: int, name: str) -> None:
    set_setting(print_setting_key(owner_id, "club"), checked_text(name, "The club’s name"))


def set_club_logo(owner_id: int, picture: bytes | None) -> None:
    """None removes the logo."""
    png = b"" if picture is None else _small_png(picture)
    set_setting(print_setting_key(owner_id, "logo"), base64.b64encode(png).decode())


def remember_choices(owner_id: int, recent: RecentChoices) -> None:
    if recent != recent_choices(owner_id):
        set_setting(print_setting_key(owner_id, "habits"), json.dumps(asdict(recent)))


def _small_png(picture: bytes) -> bytes:
    """Upright, and on white as it will be on paper."""
    from PIL import Image, ImageOps

    too_large = TooLargeError(
        "logo_too_large",
        f"That picture is too large. Choose one under {limits.UPLOAD_BYTES // limits.MEGABYTE} MB "
        f"and {limits.LOGO_PIXELS // 1_000_000} megapixels.",
    )
    if len(picture) > limits.UPLOAD_BYTES:
        raise too_large
    try:
        with Image.open(io.BytesIO(picture), formats=_LOGO_FORMATS) as opened:
            if opened.width * opened.height > limits.LOGO_PIXELS:
                raise too_large
            opened.draft(None, (_LOGO_SIDE, _LOGO_SIDE))
            logo = ImageOps.exif_transpose(opened).convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise RefusedError(
            "bad_logo", "That file cannot be read as a picture. Choose a PNG or JPEG file."
        ) from None
    logo.thumbnail((_LOGO_SIDE, _LOGO_SIDE))
    on_white = Image.alpha_composite(Image.new("RGBA", logo.size, "white"), logo)
    png = io.BytesIO()
    on_white.convert("RGB").save(png, "PNG")
    return png.getvalue()
