"""How a debugged program has ended."""

from typing import NamedTuple

from xero_core.backend.crashes import crash_of
from xero_core.backend.run_record import fault_in
from xero_core.backend.testing.failures import exit_message
from xero_core.debugger.machine import Machine, Reason

_FAULT_STATUS = 101


class Ending(NamedTuple):
    status: int
    code: str = ""
    """That of a fault, or `crash`, or for a test `exit`. Empty for an ordinary end."""
    message: str = ""


def ending_of(machine: Machine) -> Ending | None:
    """None if the program can go on."""
    detail = machine.host.detail
    match machine.host.reason:
        case Reason.EXITED if machine.program.is_test:
            return Ending(_FAULT_STATUS, "exit", exit_message(detail & 0xFF))
        case Reason.RETURNED | Reason.EXITED:
            return Ending(detail & 0xFF)
        case Reason.FAULTED if fault := fault_in(machine.fault_record.raw, machine.program.image.files):
            note = f"; the borrow began at {fault.borrow.shown}" if fault.borrow else ""
            return Ending(_FAULT_STATUS, fault.code.value, fault.message + note)
        case Reason.CRASHED if crash := crash_of(detail):
            return Ending(crash.shell_status, "crash", f"the program {crash.description}")
        case Reason.FAULTED | Reason.CRASHED:
            return Ending(_FAULT_STATUS, "crash", "the program has crashed")
    return None
