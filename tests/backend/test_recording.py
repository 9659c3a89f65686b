"""What a recorded run keeps of each `print`, and of a fault."""

import asyncio

from xero_core.backend.run_record import RecordFile
from xero_core.backend.worker.client import Workers
from xero_core.backend.worker.protocol import RunRequest

BUFFER = "untitled:Untitled-1"


def record_of(text, status=0):
    async def ignore(stream, text):
        pass

    async def run():
        workers = Workers()
        try:
            request = RunRequest(BUFFER, {BUFFER: text}, record=file.path)
            assert await (await workers.start_run(request, ignore)).wait() == status
        finally:
            await workers.close()

    with RecordFile() as file:
        asyncio.run(run())
        return file.read()


def recorded(text):
    return {text.count("\n", 0, one.end) + 1: (one.times, one.text) for one in record_of(text).prints}


def test_what_a_string_captures_is_not_recorded_and_a_macro_prints_at_its_call():
    text = """\
        struct inner { fn @print() { println("captured"); } }
        struct outer { fn @print() { print(string(inner {}).len()); } }
        macro either(c) { if (c) { print("a"); } if (!c) { print("b"); } }
        println("<", outer {}, f"{1 + 1:>2}");
        for (i in 0..20) { either!(true); }
    """
    assert recorded(text) == {2: (1, "9"), 4: (1, "< 9  2\n"), 5: (20, "a")}


def test_the_record_has_the_place_of_a_borrow_apart_from_the_message():
    fault = record_of("a := [[1]];\nfor (_ in a[0])\n    a.clear();", status=101).fault
    assert (fault.place.line, fault.borrow.line, fault.borrow.column) == (3, 2, 11)
    assert fault.message.endswith("is borrowed")


def test_the_record_of_a_failed_assertion_has_its_operands():
    text = """\
        struct own { n: i32; fn @print() { print("own", self.n); } }
        assert([own { n = 1 }] == [], "differ");
    """
    record = record_of(text, status=101)
    assert record.fault.message == "differ (left: [own 1], right: [])"
    assert not any(one.times for one in record.prints)
