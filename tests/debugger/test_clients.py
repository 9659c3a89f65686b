"""What particular editors need of the adapter."""


def test_the_thread_is_announced_before_it_stops(debugger):
    debugger.launch("println(1);", stopOnEntry=True).ask("configurationDone")
    assert debugger.wait_for("thread", "stopped") == {"event": "thread", "reason": "started", "threadId": 1}
