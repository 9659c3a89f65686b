; Ending a tiered program. C's `exit` takes LLVM apart, while the optimiser's thread may be in it.
; `backend/c_exit.py` shares this record:
;
;      0  whether the optimiser is at work       16  whether a linked library may have handlers for `exit`
;      8  whether it must start no more

@xero.ending = internal global [3 x i64] zeroinitializer, align 8

; Avoids `exit` where it can, since that has to wait for the optimiser.
define internal void @xero.exit(i32 %status) #0 cold noreturn noinline optnone {
entry:
  %handlers = load i64, ptr getelementptr (i8, ptr @xero.ending, i64 16)
  %has_handlers = icmp ne i64 %handlers, 0
  br i1 %has_handlers, label %through_c, label %at_once
through_c:
  call void @exit(i32 %status)
  unreachable
at_once:
  call i32 @fflush(ptr null)
  call void @xero.os.give_back_input()
  call void @_exit(i32 %status)
  unreachable
}

; `exit` calls this first. It gives up after ten seconds, since a forked child has the record but not the thread.
define internal void @xero.stop_optimiser(ptr %unused) #0 cold noinline optnone {
entry:
  %was_stopped = atomicrmw xchg ptr getelementptr (i8, ptr @xero.ending, i64 8), i64 1 seq_cst
  %is_first = icmp eq i64 %was_stopped, 0
  br i1 %is_first, label %look, label %end
look:
  %waited = phi i32 [ 0, %entry ], [ %longer, %wait ]
  %work = load atomic i64, ptr @xero.ending seq_cst, align 8
  %is_at_work = icmp ne i64 %work, 0
  %has_time = icmp ult i32 %waited, 10000
  %goes_on = and i1 %is_at_work, %has_time
  br i1 %goes_on, label %wait, label %end
wait:
  call i32 @usleep(i32 1000)
  %longer = add i32 %waited, 1
  br label %look
end:
  ret void
}
