"""What a watched program does to the terminal ends with it."""

import signal
import sys

import pytest

from tests.support.commands import TIMEOUT_SECONDS, write_files
from tests.support.processes import XERO
from tests.support.terminal import Terminal

RAW = 'extern fn system(command: string) -> i32; system("stty raw -echo"); println("raw");'


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_modes_come_back_after_a_program_that_is_stopped_or_ends():
    write_files(".", {"a.xe": RAW + " loop {}"})
    with Terminal(*XERO, "run", "--watch", "a.xe") as terminal:
        terminal.expect("raw")
        write_files(".", {"a.xe": RAW})
        # A raw terminal would not end these lines with a carriage return, nor make a signal of Ctrl+C.
        terminal.expect("running again\n")
        terminal.expect("waiting for a change\n")
        terminal.type("\x03")
        assert terminal.process.wait(TIMEOUT_SECONDS) == -signal.SIGINT
