; Running one test for each call of `main`. `backend/worker/suite_runner.py` supplies this record, and resets the state.
;
;      0  the functions to call, up to a null        16  whether C has been called, and so may remember something
;      8  whether they have all returned             24  16 bytes that no output holds, which announce a fault's report

@xero.harness = external global [0 x i8]

declare void @srand(i32)

define internal void @xero.follow_plan() #0 noinline optnone {
entry:
  ; C promises that this seed gives the numbers of a new process.
  call void @srand(i32 1)
  %plan = load ptr, ptr @xero.harness
  br label %loop
loop:
  %place = phi ptr [ %plan, %entry ], [ %next, %call ]
  %function = load ptr, ptr %place
  %is_over = icmp eq ptr %function, null
  br i1 %is_over, label %end, label %call
call:
  call void %function()
  %next = getelementptr ptr, ptr %place, i64 1
  br label %loop
end:
  ; A failure to write ends the test, which it can do only from in here.
  call void @xero.flush()
  store i64 1, ptr getelementptr (i8, ptr @xero.harness, i64 8)
  ret void
}

define internal void @xero.note_call_of_c() #0 {
  store volatile i64 1, ptr getelementptr (i8, ptr @xero.harness, i64 16)
  ret void
}

define internal void @xero.record_fault.announce() #0 cold noinline optnone {
  call i64 @xero.write_all(i32 2, ptr getelementptr (i8, ptr @xero.harness, i64 24), i64 16)
  ret void
}
