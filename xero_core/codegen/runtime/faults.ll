; Reporting a fault.

@xero.fault_site = internal global i64 0
@xero.fault_opening = private constant [17 x i8] c": runtime error[\00"
@xero.fault_closing = private constant [4 x i8] c"]: \00"
@xero.overflow_code = private constant [15 x i8] c"stack-overflow\00"
@xero.overflow_message = private constant [45 x i8] c"the stack is full: calls are nested too deep\00"

declare void @_exit(i32) noreturn

; Starts a report. The caller then writes the message, and calls `xero.end_fault`.
define internal void @xero.begin_fault(i64 %site, ptr %code) #0 cold noinline optnone {
  call void @xero.abandon_capture()
  call i1 @xero.try_flush()
  call void @xero.record_fault.announce()
  store i32 2, ptr @xero.stream
  store i64 %site, ptr @xero.fault_site
  call void @xero.print_site(i64 %site)
  call void @xero.write_c_string(ptr @xero.fault_opening)
  call void @xero.write_c_string(ptr %code)
  call void @xero.write_c_string(ptr @xero.fault_closing)
  call void @xero.record_fault.begin(i64 %site, ptr %code)
  ret void
}

define internal void @xero.end_report() #0 cold noinline optnone {
  call void @xero.record_fault.end_message()
  call void @xero.write_byte(i8 10)
  call void @xero.print_calls()
  call void @xero.record_fault.end()
  call void @xero.flush()
  call void @xero.stop_in_debugger()
  ret void
}

; A build with `-g` replaces this.
define internal void @xero.stop_in_debugger() #0 alwaysinline {
  ret void
}

define internal void @xero.end_fault() #0 cold noreturn noinline optnone {
  call void @xero.end_report()
  call void @xero.exit(i32 101)
  unreachable
}

; The stack may have run out inside the C library, with a lock held, so nothing of `exit` is safe to run.
define internal void @xero.stack_overflow() #0 cold noreturn noinline optnone {
  %site = call i64 @xero.last_call_site()
  call void @xero.begin_fault(i64 %site, ptr @xero.overflow_code)
  call void @xero.write_c_string(ptr @xero.overflow_message)
  call void @xero.end_report()
  call void @_exit(i32 101)
  unreachable
}

@xero.stack_limit = internal global ptr null

; Faults if the stack is full. On a system with no guard page, every function calls this first.
define internal void @xero.check_stack() #0 alwaysinline {
entry:
  %top = call ptr @llvm.stacksave.p0()
  %limit = load ptr, ptr @xero.stack_limit
  %is_full = icmp ult ptr %top, %limit
  br i1 %is_full, label %fault, label %end
fault:
  call void @xero.stack_overflow()
  unreachable
end:
  ret void
}
