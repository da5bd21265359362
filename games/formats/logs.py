"""Move logs as people keep them in files: in numbered or bulleted lists, or as `solve` prints."""

import re
from typing import Final

from games.errors import BadLog
from games.formats.lines import joined, lines_of
from games.notation import Move, parse_moves
from games.variants import Variant

_DASH: Final = r"[-\u2010-\u2015\u2212]"
_CARD: Final = r"(?:10|[2-9atjqk])[cdhs\u2660-\u2667\u2764][\ufe0e\ufe0f]?"
_MOVE: Final = rf'"?(?:draw|undo|{_CARD}\s*{_DASH}\s*\w)'
_BULLET: Final = rf"{_DASH}|[*+>\u00b7\u2022\u2023\u2043\u25a0-\u25ff\uf0a7\uf0b7]"
_NUMBER: Final = rf"(?:(?:move|step)[ ]?)?[(\[]?\d{{1,6}}(?:[.):\]]{{1,2}}|[ ]?{_DASH})"

# A move is matched too, and kept, so that the 3 of "7H - 3." is never taken for a list's number.
_MOVE_OR_MARKER: Final = re.compile(
    rf"(?P<move>{_MOVE})|(?<![^\s,;])(?:{_BULLET}|{_NUMBER})[^\S\n]*(?={_MOVE})", re.IGNORECASE
)
_BARE_NUMBER: Final = re.compile(rf'^[ \t]*"?(\d{{1,6}})"?[ \t,;]+(?={_MOVE})', re.I | re.MULTILINE)
_NUMBERED_COMMENT: Final = re.compile(rf"[ \t]*#[ ]?\d+[ \t.):,;-]+{_MOVE}", re.IGNORECASE)
_SOLVE_TABLE: Final = re.compile(
    r"\s*seed +verdict +moves +nodes +ms *\n(?P<rows>(?: *\S+ +(?:un)?(?:winnable|known) .*\n?)*)"
)


def read_log(variant: Variant, text: str) -> list[Move]:
    """The moves in a file's text. Raises `BadLog` or `MalformedMove`."""
    plain = joined(lines_of(text))
    moves = parse_moves(_without_markers(_without_solve_table(plain)), variant)
    if not moves and (warning := numbered_comment(text)):
        raise BadLog(f"The log has no moves. {warning}")
    return moves


def numbered_comment(text: str) -> str | None:
    """What to tell the writer of a line such as `#1 AH-F`, if there is one."""
    for number, line in enumerate(text.lstrip("\ufeff").splitlines(), start=1):
        if _NUMBERED_COMMENT.match(line):
            return f'Line {number} starts with "#", so it is a comment. Number moves as "1. AH-F".'
    return None


def _without_solve_table(text: str) -> str:
    if not (table := _SOLVE_TABLE.match(text)):
        return text
    verdicts = [row.split()[1] for row in table["rows"].splitlines()]
    if len(verdicts) != 1:
        raise BadLog("This table from `solve` has no moves: it prints them for one deal at a time.")
    if verdicts != ["winnable"]:
        raise BadLog(f"This table from `solve` has no moves: the deal is {verdicts[0]}.")
    return text[table.end() :]


def _without_markers(text: str) -> str:
    # With no punctuation, "3 draw" could mean three draws: such numbers must count the lines.
    numbers = [int(number) for number in _BARE_NUMBER.findall(text)]
    count = len(lines_of(text))
    if numbers in (list(range(count)), list(range(1, count + 1))):
        text = _BARE_NUMBER.sub("", text)
    return _MOVE_OR_MARKER.sub(lambda match: match["move"] or "", text)
