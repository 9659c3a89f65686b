"""What a test wrote. A flood costs no more memory than its beginning and its end."""

_KEPT_AT_EACH_END = 1 << 20
_LONGEST_REPORT = 1 << 26


class Transcript:
    def __init__(self) -> None:
        self.report: bytearray | None = None
        """The report of its fault, once that has begun. It is no part of the output."""
        self._start = bytearray()
        self._end = bytearray()
        self._size = 0

    def add(self, data: bytes) -> None:
        if self.report is not None:
            self.report += data[: _LONGEST_REPORT - len(self.report)]
            return
        self._size += len(data)
        room = _KEPT_AT_EACH_END - len(self._start)
        self._start += data[:room]
        self._end += data[room:]
        del self._end[:-_KEPT_AT_EACH_END]

    def output(self) -> str:
        left_out = self._size - len(self._start) - len(self._end)
        gap = f"\n[{left_out:,} bytes of output are left out]\n".encode() if left_out else b""
        return (self._start + gap + self._end).decode(errors="replace")
