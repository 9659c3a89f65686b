"""Runs a command at a console of its own, and plays its user. `at_console` starts this file, which has that console."""

import ctypes
import json
import os
import struct
import subprocess
import sys
import time
from ctypes import byref, wintypes

CONTROL_C = "\x03"
_PATIENCE_SECONDS = 60
_KEY_EVENT = struct.Struct("<H2xIHHHHI")
"""An `INPUT_RECORD`: its kind, whether the key goes down, repeats, key code, scan code, character and modifiers."""


def at_console(command, *steps):
    """Each step is what to wait for on the screen, and what to type then.

    Gives the `status`, the `lines` on the screen, the console's `mode`, and whether it `keeps_code_pages`.
    """
    player = [sys.executable, "-P", __file__, json.dumps([command, steps])]
    done = subprocess.run(player, input=b"", capture_output=True, creationflags=subprocess.CREATE_NO_WINDOW)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return json.loads(done.stdout)


class _Console:
    def __init__(self):
        import msvcrt

        self.api = ctypes.windll.kernel32
        self.keyboard, self.screen = os.open("CONIN$", os.O_RDWR), os.open("CONOUT$", os.O_RDWR)
        self._input = wintypes.HANDLE(msvcrt.get_osfhandle(self.keyboard))
        self._output = wintypes.HANDLE(msvcrt.get_osfhandle(self.screen))

    def code_pages(self):
        return self.api.GetConsoleCP(), self.api.GetConsoleOutputCP()

    def mode(self):
        self.api.GetConsoleMode(self._output, byref(mode := wintypes.DWORD()))
        return mode.value

    def lines(self):
        self.api.GetConsoleScreenBufferInfo(self._output, information := (ctypes.c_short * 11)())
        width, _, _, last_row = information[:4]
        return [self._line(row, width) for row in range(last_row + 1)]

    def _line(self, row, width):
        text, count = ctypes.create_unicode_buffer(width), wintypes.DWORD()
        self.api.ReadConsoleOutputCharacterW(self._output, text, width, row << 16, byref(count))
        return text[: count.value].rstrip()

    def type(self, text):
        if text == CONTROL_C:
            self.api.GenerateConsoleCtrlEvent(0, 0)
            return
        for character in text:
            for is_down in (1, 0):
                event = _KEY_EVENT.pack(1, is_down, 1, 13 if character == "\r" else 0, 0, ord(character), 0)
                self.api.WriteConsoleInputW(self._input, event, 1, byref(wintypes.DWORD()))


def _play(command, steps):
    console = _Console()
    code_pages = console.code_pages()
    # A test runner may have had Ctrl+C ignored, which children inherit.
    console.api.SetConsoleCtrlHandler(None, False)
    process = subprocess.Popen(command, stdin=console.keyboard, stdout=console.screen, stderr=console.screen)
    console.api.SetConsoleCtrlHandler(None, True)
    deadline = time.monotonic() + _PATIENCE_SECONDS
    try:
        for awaited, typed in steps:
            while awaited not in "\n".join(console.lines()):
                assert time.monotonic() < deadline, console.lines()
                time.sleep(0.05)
            console.type(typed)
        status = process.wait(_PATIENCE_SECONDS)
    finally:
        process.kill()
    keeps_code_pages = console.code_pages() == code_pages
    return {"status": status, "lines": console.lines(), "mode": console.mode(), "keeps_code_pages": keeps_code_pages}


if __name__ == "__main__":
    print(json.dumps(_play(*json.loads(sys.argv[1]))))
