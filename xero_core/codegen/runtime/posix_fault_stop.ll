; With `-g`, a fault stops the program in a debugger. A debugger sees even a signal that the process ignores.

define internal void @xero.stop_in_debugger() #0 cold noinline optnone {
  ; SIGTRAP, SIG_IGN
  call ptr @signal(i32 5, ptr inttoptr (i64 1 to ptr))
  call i32 @raise(i32 5)
  ret void
}
