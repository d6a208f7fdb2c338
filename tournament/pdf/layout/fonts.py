"""The embedded fonts, and the system's own for the scripts that they lack."""

import os
import struct
import sys
import threading
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path

from reportlab.pdfbase.pdfdoc import PDFDocument
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

# ReportLab embeds TrueType outlines only, which rules out Noto CJK and PingFang.
_WINDOWS = (
    "msyh.ttc", "malgun.ttf", "yugothm.ttc", "msgothic.ttc", "msjh.ttc", "simsun.ttc",
    "nirmala.ttf", "nirmala.ttc", "leelawui.ttf", "ebrima.ttf", "gadugi.ttf", "segoeui.ttf",
    "seguisym.ttf", "arialuni.ttf",
)  # fmt: skip
_MACOS = (
    "arial unicode.ttf", "applegothic.ttf", "stheiti light.ttc", "songti.ttc",
    "plantagenetcherokee.ttf", "apple symbols.ttf",
)  # fmt: skip
_LINUX = (
    "wqy-microhei.ttc", "wqy-zenhei.ttc", "droidsansfallbackfull.ttf", "nanumgothic.ttf",
    "ipag.ttf", "uming.ttc", "freeserif.ttf", "symbola_hint.ttf", "symbola.ttf", "unifont.ttf",
)  # fmt: skip
_FOLDERS = {
    "win32": ["$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"],
    "darwin": ["/System/Library/Fonts", "/Library/Fonts", "$HOME/Library/Fonts"],
}
_UNIX = ["/usr/share/fonts", "/usr/local/share/fonts", "$HOME/.local/share/fonts", "$HOME/.fonts"]
_SUFFIXES = {".ttf", ".ttc"}

_loading, _subsetting = threading.Lock(), threading.Lock()


class Face(StrEnum):
    PLAIN = "DejaVuSansCondensed.ttf"
    BOLD = "DejaVuSansCondensed-Bold.ttf"
    SERIF = "DejaVuSerif-Bold.ttf"


class _SharedFont(TTFont):
    """Writing a subset moves the font's one read position, so documents take turns."""

    def addObjects(self, doc: PDFDocument) -> None:  # noqa: N802
        with _subsetting:
            super().addObjects(doc)


@cache
def embedded(face: Face) -> TTFont:
    return _load(Path(__file__).parent.with_name("fonts") / face.value)


@lru_cache(maxsize=16384)
def font_for(character: str, face: Face) -> TTFont | None:
    """The first font that can draw the character, if any can."""
    fonts = _candidates(character, face)
    return next((font for font in fonts if font.face.charToGlyph.get(ord(character))), None)


def _candidates(character: str, face: Face) -> Iterator[TTFont]:
    yield embedded(face)
    if face is Face.SERIF:
        yield embedded(Face.BOLD)
    yield embedded(Face.PLAIN)
    script = unicodedata.name(character, "").partition(" ")[0].lower()
    names = (f"notosans{script}-regular.ttf", *_WINDOWS, *_MACOS, *_LINUX)
    installed = installed_fonts()
    for path in (*_own_fonts(), *(installed[name] for name in names if name in installed)):
        if font := _load_if_usable(path):
            yield font


def _load(path: Path) -> TTFont:
    # Two copies of one font in a document would be written under the same name.
    with _loading:
        return _parse(path)


@cache
def _parse(path: Path) -> TTFont:
    font = _SharedFont(path.name, str(path))
    registerFont(font)
    return font


@cache
def _load_if_usable(path: Path) -> TTFont | None:
    try:
        return _load(path)
    except (TTFError, OSError, ValueError, LookupError, struct.error):
        return None


def _own_fonts() -> list[Path]:
    folder = os.environ.get("HEADTABLE_FONTS")
    return sorted(_fonts_in(Path(folder))) if folder else []


@cache
def installed_fonts() -> dict[str, Path]:
    return {path.name.lower(): path for folder in _font_folders() for path in _fonts_in(folder)}


def _fonts_in(folder: Path) -> Iterator[Path]:
    return (path for path in folder.rglob("*") if path.suffix.lower() in _SUFFIXES)


def _font_folders() -> list[Path]:
    folders = _FOLDERS.get(sys.platform, _UNIX)
    return [Path(os.path.expandvars(folder)) for folder in folders]
