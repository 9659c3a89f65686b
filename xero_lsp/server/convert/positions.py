"""LSP positions to offsets and back, in the encoding agreed with the client."""

from lsprotocol import types as lsp

from xero_core.source import Source, Span

_CODECS: dict[str, tuple[str, int]] = {
    lsp.PositionEncodingKind.Utf8: ("utf-8", 1),
    lsp.PositionEncodingKind.Utf16: ("utf-16-le", 2),
    lsp.PositionEncodingKind.Utf32: ("utf-32-le", 4),
}
_SHORT_SPAN = 200


class Positions:
    def __init__(self, encoding: str = lsp.PositionEncodingKind.Utf16) -> None:
        self._codec, self._unit_bytes = _CODECS[encoding]

    def offset(self, source: Source, position: lsp.Position) -> int:
        """The position's offset. Past the end of a line or of the text, that end; inside a character, its start."""
        if position.line >= source.line_count:
            return len(source.text)
        return source.line_start(position.line) + self._column(source.line_text(position.line), position.character)

    def span(self, source: Source, range: lsp.Range) -> Span:
        start, end = sorted((self.offset(source, range.start), self.offset(source, range.end)))
        return Span(source, start, end)

    def position(self, source: Source, offset: int) -> lsp.Position:
        return lsp.Position(*self.line_and_character(source, offset))

    def line_and_character(self, source: Source, offset: int) -> tuple[int, int]:
        text = source.text
        offset = min(offset, len(text))
        if offset > 0 and text.startswith("\r\n", offset - 1):
            offset -= 1
        line, column = source.line_and_column(offset)
        return line, column if text.isascii() else self.length(text[offset - column : offset])

    def range(self, span: Span) -> lsp.Range:
        first_line, start, last_line, end = self.corners(span)
        return lsp.Range(lsp.Position(first_line, start), lsp.Position(last_line, end))

    def corners(self, span: Span) -> tuple[int, int, int, int]:
        """The line and character of its start, and then those of its end."""
        source, start, end = span
        line, character = self.line_and_character(source, start)
        if 0 < end - start <= _SHORT_SPAN and (text := source.text[start:end]).isprintable():  # It has no line end.
            return line, character, line, character + self.length(text)
        return line, character, *self.line_and_character(source, end)

    def length(self, text: str) -> int:
        """How many of the client's code units `text` takes."""
        if text.isascii():
            return len(text)
        # JSON can carry half of a surrogate pair.
        return len(text.encode(self._codec, "surrogatepass")) // self._unit_bytes

    def _column(self, line: str, units: int) -> int:
        if line.isascii():
            return min(units, len(line))
        for column, character in enumerate(line):
            units -= 1 if character.isascii() else self.length(character)
            if units < 0:
                return column
        return len(line)
