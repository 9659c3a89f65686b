; A fault or an `exit` ends the test's thread, and not the process.

declare void @ExitThread(i32) noreturn

define internal i32 @xero.run_test() #0 noinline optnone {
  call void @xero.follow_plan()
  ret i32 0
}

define internal void @xero.exit(i32 %status) #0 cold noreturn noinline optnone {
  call void @ExitThread(i32 %status)
  unreachable
}
