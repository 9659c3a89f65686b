; On Linux the stack ends in a guard, as it does without the debugger, so crashes are handled on a stack of their own.

; SA_SIGINFO | SA_ONSTACK | SA_NODEFER
@xero.crash_action = private constant { ptr, [128 x i8], i32, ptr } { ptr @xero.on_crash_at, [128 x i8] zeroinitializer, i32 1207959556, ptr null }
@xero.crash_stack = private constant { ptr, i32, i64 } { ptr @xero.host.signal_stack, i32 0, i64 262144 }

define internal void @xero.os.catch_crash(i32 %signal) #0 {
  call i32 @sigaltstack(ptr @xero.crash_stack, ptr null)
  call i32 @sigaction(i32 %signal, ptr @xero.crash_action, ptr null)
  ret void
}

define internal void @xero.on_crash_at(i32 %signal, ptr %information, ptr %context) #0 cold noinline optnone {
entry:
  %address_part = getelementptr i8, ptr %information, i64 16
  %address = load i64, ptr %address_part
  %guard = load i64, ptr @xero.host.stack_guard
  %distance = sub i64 %address, %guard
  %is_overflow = icmp ult i64 %distance, 1048576
  br i1 %is_overflow, label %fault, label %crash
fault:
  call void @xero.stack_overflow()
  unreachable
crash:
  call void @xero.on_crash(i32 %signal)
  ret void
}
