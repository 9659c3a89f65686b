; Under the debugger a crash suspends the program, for good. Windows checks an exception against the bounds of the
; thread's stack, so those must change with the stack. A large frame probes the pages below the committed ones.

@xero.host.stack_top = external global ptr
@xero.host.stack_bottom = external global ptr
@xero.host.stack_guard = external global ptr

declare ptr @signal(i32, ptr)

define void @xero.prepare_debugging() #0 {
  call ptr @_set_invalid_parameter_handler(ptr @xero.on_invalid_parameter)
  call void @xero.prepare_streams()
  call void @xero.catch_crashes()
  call void @xero.catch_abort()
  ret void
}

define internal void @xero.os.enter_stack(ptr %own_bounds) #0 {
  %top = load ptr, ptr @xero.host.stack_top
  %bottom = load ptr, ptr @xero.host.stack_bottom
  %start = load ptr, ptr @xero.host.stack_guard
  store ptr %top, ptr %own_bounds
  %limit_part = getelementptr ptr, ptr %own_bounds, i64 1
  %start_part = getelementptr ptr, ptr %own_bounds, i64 2
  store ptr %bottom, ptr %limit_part
  store ptr %start, ptr %start_part
  call void @xero.os.leave_stack(ptr %own_bounds)
  ret void
}

; Exchanges the thread's StackBase, StackLimit and DeallocationStack for these.
define internal void @xero.os.leave_stack(ptr %bounds) #0 {
  call void @xero.exchange_bound(ptr %bounds, i64 0, i64 8)
  call void @xero.exchange_bound(ptr %bounds, i64 1, i64 16)
  call void @xero.exchange_bound(ptr %bounds, i64 2, i64 5240)
  ret void
}

define internal void @xero.exchange_bound(ptr %bounds, i64 %index, i64 %offset) #0 {
  %block = call ptr @xero.thread_block()
  %thread_part = getelementptr i8, ptr %block, i64 %offset
  %own_part = getelementptr ptr, ptr %bounds, i64 %index
  %old = load volatile ptr, ptr %thread_part
  %new = load ptr, ptr %own_part
  store volatile ptr %new, ptr %thread_part
  store ptr %old, ptr %own_part
  ret void
}

; SIGABRT. C forgets the handler as it calls it.
define internal void @xero.catch_abort() #0 {
  call ptr @signal(i32 22, ptr @xero.on_abort)
  ret void
}

; STATUS_STACK_BUFFER_OVERRUN is what `abort` ends a process with.
define internal void @xero.on_abort(i32 %signal) #0 cold noinline optnone {
  call void @xero.catch_abort()
  call i32 @xero.stop_for_crash(i32 u0xC0000409)
  unreachable
}

define internal i32 @xero.crash(ptr %pointers) #0 cold noreturn noinline optnone {
  %record = load ptr, ptr %pointers
  %code = load i32, ptr %record
  call i32 @xero.stop_for_crash(i32 %code)
  unreachable
}

define internal i32 @xero.stop_for_crash(i32 %code) #0 cold noreturn noinline optnone {
entry:
  %running = load volatile i64, ptr @xero.host.is_running
  %is_running = icmp ne i64 %running, 0
  %id = call i32 @GetCurrentThreadId()
  %program_id = load i32, ptr @xero.thread_id
  %is_its_thread = icmp eq i32 %id, %program_id
  %is_program = and i1 %is_running, %is_its_thread
  br i1 %is_program, label %stop, label %end
stop:
  %status = zext i32 %code to i64
  call i64 @xero.suspend(i64 4, i64 %status)
  unreachable
end:
  %process = call ptr @GetCurrentProcess()
  call i32 @TerminateProcess(ptr %process, i32 %code)
  unreachable
}
