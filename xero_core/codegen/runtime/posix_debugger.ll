; Under the debugger a crash suspends the program, for good. The handler never returns, so it unblocks its own signal.

@xero.host.stack_guard = external global i64
; It is no part of the program's state, since the handler runs on it.
@xero.host.signal_stack = external global [0 x i8]

define internal void @xero.os.enter_stack(ptr %own_bounds) #0 {
  ret void
}

define internal void @xero.os.leave_stack(ptr %own_bounds) #0 {
  ret void
}

define void @xero.prepare_debugging() #0 {
  call void @xero.survive_closed_pipes()
  ; SIGILL, SIGABRT, SIGBUS, SIGFPE and SIGSEGV
  call void @xero.os.catch_crash(i32 4)
  call void @xero.os.catch_crash(i32 6)
  call void @xero.os.catch_crash(i32 BUS_ERROR_NUMBER)
  call void @xero.os.catch_crash(i32 8)
  call void @xero.os.catch_crash(i32 11)
  ret void
}

define internal void @xero.os.catch_crash(i32 %signal) #0 {
  call ptr @signal(i32 %signal, ptr @xero.on_crash)
  ret void
}

; If the crash is not the program's, this returns, and it comes again and ends the process.
define internal void @xero.on_crash(i32 %signal) #0 cold noinline optnone {
entry:
  %running = load volatile i64, ptr @xero.host.is_running
  %is_program = icmp ne i64 %running, 0
  br i1 %is_program, label %stop, label %other
other:
  call ptr @signal(i32 %signal, ptr null)
  ret void
stop:
  call i32 @sigrelse(i32 %signal)
  %number = sext i32 %signal to i64
  %status = sub i64 0, %number
  call i64 @xero.suspend(i64 4, i64 %status)
  unreachable
}
