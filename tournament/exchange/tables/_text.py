"""Text to rows: pasted lines, CSV and its cousins, and tables saved as web pages."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from html.parser import HTMLParser

from tournament.exchange.tables.grid import MAX_CELLS, MAX_ROWS, Row, too_many_cells
from tournament.names import tidy

_SEPARATORS = "\t;|,"
_LINE_END = re.compile(r"\r\r\n|[\r\n\v\f\x85\u2028\u2029](?:(?<=\r)\n)?")
# As in text copied from a terminal. The semicolons in its colors separate nothing.
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t ]*', re.IGNORECASE)
_RULED_LINE = re.compile(r"[-=_+|:*~\s]*")
_GAP = re.compile(r" {3,}")
_GUARDED = re.compile(r"'+[=+\-@]")
_LINES_TO_SNIFF = 100
_LINES_IN_A_CELL = 30


def text_rows(text: str, filename: str) -> tuple[list[Row], str]:
    """The rows that hold anything, and the separator between their cells, if there is one."""
    text = _TERMINAL_CODE.sub("", text)
    lines = _LINE_END.split(text.lstrip("\ufeff").rstrip(), MAX_ROWS)
    if len(lines) > MAX_ROWS:
        raise too_many_cells(filename)
    if declared := _DECLARED_SEPARATOR.fullmatch(lines[0]):
        separator, lines[0] = declared[1], ""
        separator = "," if separator == '"' else separator
    else:
        separator = _sniff([line[:5000] for line in lines if line.strip()][:_LINES_TO_SNIFF])
    if not separator and _is_lined_up(lines[:_LINES_TO_SNIFF]):
        text, separator = _GAP.sub("\t", text), "\t"
        lines = [_GAP.sub("\t", line) for line in lines]
    if separator and text.count(separator) > MAX_CELLS:
        raise too_many_cells(filename)
    rows = []
    for number, cells in _records(lines, separator or "\t"):
        line = lines[number - 1]
        if not _RULED_LINE.fullmatch(line):
            row = Row(number, tuple(map(_plain, cells)), line)
            if any(row.cells):
                rows.append(row)
    return rows, separator


def _plain(cell: str) -> str:
    """Without the wrappings that exports add to stop a spreadsheet reading a formula."""
    cell = tidy(cell)
    if cell.startswith("'") and _GUARDED.match(cell):
        return cell[1:]
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _sniff(lines: Sequence[str]) -> str:
    """The separator that splits most lines alike. A comma wins only outright, as prose has them."""
    best, most = "", 0
    for separator in _SEPARATORS:
        widths = Counter(len(cells) for _, cells in _records(lines, separator) if len(cells) > 1)
        score = widths.total() + max(widths.values(), default=0)
        if score > most:
            best, most = separator, score
    return best


def _is_lined_up(lines: Sequence[str]) -> bool:
    """Whether spaces make the columns, as in text copied from a PDF."""
    gaps = [len(_GAP.findall(line.strip()[:5000])) for line in lines if line.strip()]
    return sum(gaps) > 1 and 4 * gaps.count(0) <= len(gaps)


def _records(lines: Sequence[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    index = 0
    while index < len(lines):
        line, used = lines[index], 1
        if '"' not in line:
            cells = line.split(separator)
        else:
            ahead = (f"{text}\n" for text in lines[index : index + _LINES_IN_A_CELL])
            reader = csv.reader(ahead, delimiter=separator, strict=True, skipinitialspace=True)
            try:
                cells, used = next(reader), reader.line_num
            except csv.Error:
                cells = _split_leniently(line, separator)
        yield index + 1, cells
        index += used


def _split_leniently(line: str, separator: str) -> list[str]:
    """For a line whose quotes are not CSV's, as in `"Dutch" Marlbeck`: they stay in the text."""
    mark = re.escape(separator)
    cell = rf'(?: *+"((?:[^"]|"")*+)" *+|([^{mark}]*+)){mark}'
    return [bare or inner.replace('""', '"') for inner, bare in re.findall(cell, line + separator)]


def is_web_page(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(re.search(r"<(table|Table|TABLE)[\s>]", text))


def web_page_rows(text: str, filename: str) -> list[Row]:
    """The table in a web page or in Excel's old XML, which many sites serve as `.xls`."""
    if text.count("<") > MAX_ROWS:
        raise too_many_cells(filename)
    parser = _TableParser(filename)
    # With no declaration or unclosed tag left, the parser neither raises nor rescans its input.
    parser.feed(re.sub(r"<(?![/a-zA-Z][^<>]*>)(?:[!?][^<>]*>)?", "", text))
    rows = (
        Row(number, tuple(tidy("".join(parts)) for parts in cells))
        for number, cells in enumerate(parser.rows, 1)
    )
    return [row for row in rows if any(row.cells)]


class _TableParser(HTMLParser):
    def __init__(self, filename: str) -> None:
        super().__init__()
        self._filename = filename
        self._skipped = 0
        self.rows: list[list[list[str]]] = []
        self._cell: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("tr", "row"):
            self.rows.append([])
        elif tag in ("td", "th", "cell") and self.rows:
            position = dict(attrs).get("ss:index") or ""
            if re.fullmatch(r"[0-9]{1,3}", position):
                gap = max(int(position) - 1 - len(self.rows[-1]), 0)
                self._skipped += gap
                if self._skipped > MAX_CELLS:
                    raise too_many_cells(self._filename)
                self.rows[-1] += [[]] * gap
            self._cell = []
            self.rows[-1].append(self._cell)
        elif tag in ("br", "p"):
            self._cell.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "cell", "table"):
            self._cell = []

    def handle_data(self, data: str) -> None:
        self._cell.append(data)
