"""The beginning of a stream, however long the stream is."""

LIMIT_BYTES = 1 << 20


class Capture:
    def __init__(self) -> None:
        self.is_truncated = False
        self._kept = bytearray()

    @property
    def text(self) -> str:
        # The limit may fall inside a character.
        return self._kept.decode(errors="ignore")

    def add(self, text: str) -> None:
        if self.is_truncated:
            return
        self._kept += text.encode()
        self.is_truncated = len(self._kept) > LIMIT_BYTES
        del self._kept[LIMIT_BYTES:]
