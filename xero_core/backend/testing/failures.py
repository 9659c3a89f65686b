"""Why a test failed, from what it left behind."""

from xero_core.backend.crashes import crash_of
from xero_core.backend.run_record import FaultRecord
from xero_core.backend.testing.comparisons import shortened
from xero_core.backend.testing.verdicts import Case, Comparison, Failure


def of_fault(case: Case, fault: FaultRecord, report: bytes) -> Failure:
    """The report has all of a long message, and in it NULs set off the values and operator of an `assert`."""
    message, comparison = fault.message.replace("\0", ""), None
    match report.decode(errors="replace").split("\0"):
        case [_, text, before, left, between, right, after, last]:
            comparison = Comparison(left, right, last.partition("\n")[0])
            left, right, note = shortened(left, right)
            message = text + before + left + between + right + after + note
    place = fault.place or case.place
    return Failure(fault.code.value, message, place, fault.calls, fault.omitted_calls, comparison, fault.borrow)


def of_end(case: Case, status: int) -> Failure:
    """For a test that ended its process, or tried to."""
    if crash := crash_of(status):
        return Failure("crash", f"the test {crash.description}", case.place)
    return Failure("exit", exit_message(status), case.place)


def exit_message(status: int) -> str:
    return f"the test called `exit` with status {status}"


def of_timeout(case: Case, seconds: float) -> Failure:
    return Failure("timeout", f"the test was still running after {seconds:g} s", case.place)
