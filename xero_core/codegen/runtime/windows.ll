; Windows. The program runs on a thread with 1 GiB of stack reserved, and each function checks that 16 MiB is left.

@xero.thread = internal global ptr null
@xero.deadline = internal global i64 0

declare i32 @_write(i32, ptr, i32)
declare i32 @QueryPerformanceCounter(ptr)
declare i32 @QueryPerformanceFrequency(ptr)
declare i32 @rand_s(ptr)
declare i32 @_isatty(i32)
declare i32 @_setmode(i32, i32)
declare i32 @GetLastError()
declare i32 @SetConsoleOutputCP(i32)
declare ptr @CreateThread(ptr, i64, ptr, ptr, i32, ptr)
declare i32 @WaitForSingleObject(ptr, i32)
declare i32 @GetExitCodeThread(ptr, ptr)
declare i32 @CloseHandle(ptr)
declare i32 @SetConsoleCtrlHandler(ptr, i32)
declare i32 @SuspendThread(ptr)
declare i32 @ResumeThread(ptr)
declare i32 @GetThreadContext(ptr, ptr)
declare i64 @GetTickCount64()
declare void @Sleep(i32)
declare ptr @GetCurrentProcess()
declare i32 @TerminateProcess(ptr, i32)

define internal i32 @xero.os.run(ptr %program) #0 noinline optnone {
entry:
  %status_place = alloca i32
  ; _O_BINARY, and UTF-8
  call i32 @_setmode(i32 0, i32 32768)
  call i32 @_setmode(i32 1, i32 32768)
  call i32 @SetConsoleOutputCP(i32 65001)
  ; STACK_SIZE_PARAM_IS_A_RESERVATION | CREATE_SUSPENDED
  %thread = call ptr @CreateThread(ptr null, i64 1073741824, ptr @xero.thread_start, ptr %program, i32 65540, ptr null)
  %failed = icmp eq ptr %thread, null
  br i1 %failed, label %fault, label %wait
fault:
  call void @xero.out_of_memory(i64 1073741824, i64 0)
  unreachable
wait:
  store ptr %thread, ptr @xero.thread
  call i32 @SetConsoleCtrlHandler(ptr @xero.on_console_event, i32 1)
  call i32 @ResumeThread(ptr %thread)
  call i32 @WaitForSingleObject(ptr %thread, i32 -1)
  call i32 @GetExitCodeThread(ptr %thread, ptr %status_place)
  %status = load i32, ptr %status_place
  ret i32 %status
}

define internal i32 @xero.thread_start(ptr %program) #0 noinline optnone {
  %top = call ptr @llvm.stacksave.p0()
  %limit = getelementptr i8, ptr %top, i64 -1056964608
  store ptr %limit, ptr @xero.stack_limit
  %status = call i32 %program()
  ; Only this thread is paused for Ctrl+C, so no other may flush.
  call void @xero.flush()
  ret i32 %status
}

; Ctrl+C, Ctrl+Break or a closing console. This runs on a thread of its own, and pauses the program as a signal would.
define internal i32 @xero.on_console_event(i32 %event) #0 cold noinline optnone {
entry:
  %context = alloca [2048 x i8], align 16
  %is_first = call i1 @xero.note_signal(i32 2)
  br i1 %is_first, label %first, label %wait
first:
  call void @xero.os.restart_deadline()
  call ptr @CreateThread(ptr null, i64 0, ptr @xero.await_deadline, ptr null, i32 0, ptr null)
  %thread = load ptr, ptr @xero.thread
  call i32 @SuspendThread(ptr %thread)
  ; Asking for its registers, even for none, waits until it has really stopped.
  call void @llvm.memset.p0.i64(ptr %context, i8 0, i64 2048, i1 false)
  call i32 @GetThreadContext(ptr %thread, ptr %context)
  call void @xero.end_unless_held()
  call i32 @ResumeThread(ptr %thread)
  br label %wait
wait:
  ; Returning from a closing console's event would end the process at once.
  call void @Sleep(i32 -1)
  ret i32 1
}

define internal void @xero.os.restart_deadline() #0 cold noinline optnone {
  %now = call i64 @GetTickCount64()
  %deadline = add i64 %now, 2000
  store atomic i64 %deadline, ptr @xero.deadline seq_cst, align 8
  ret void
}

define internal i32 @xero.await_deadline(ptr %unused) #0 cold noinline optnone {
entry:
  br label %wait
wait:
  call void @Sleep(i32 100)
  %now = call i64 @GetTickCount64()
  %deadline = load atomic i64, ptr @xero.deadline seq_cst, align 8
  %is_late = icmp ugt i64 %now, %deadline
  br i1 %is_late, label %end, label %wait
end:
  call void @xero.os.end_by_signal()
  unreachable
}

; STATUS_CONTROL_C_EXIT. `ExitProcess` would need locks that the paused thread may hold.
define internal void @xero.os.end_by_signal() #0 cold noreturn noinline optnone {
  %process = call ptr @GetCurrentProcess()
  call i32 @TerminateProcess(ptr %process, i32 -1073741510)
  unreachable
}

define internal i1 @xero.os.is_terminal() #0 {
  %answer = call i32 @_isatty(i32 1)
  %is_terminal = icmp ne i32 %answer, 0
  ret i1 %is_terminal
}

define internal i64 @xero.os.write(i32 %stream, ptr %bytes, i64 %count) #0 {
  %narrow_count = trunc i64 %count to i32
  %narrow_written = call i32 @_write(i32 %stream, ptr %bytes, i32 %narrow_count)
  %written = sext i32 %narrow_written to i64
  ret i64 %written
}

; ERROR_BROKEN_PIPE or ERROR_NO_DATA
define internal i1 @xero.os.pipe_was_closed() #0 {
  %error = call i32 @GetLastError()
  %is_broken = icmp eq i32 %error, 109
  %is_closing = icmp eq i32 %error, 232
  %is_closed = or i1 %is_broken, %is_closing
  ret i1 %is_closed
}

define internal void @xero.os.flush_c_output() #0 {
  call i32 @fflush(ptr null)
  ret void
}

define internal double @xero.os.monotonic_seconds() #0 {
  %answer = alloca i64
  call i32 @QueryPerformanceCounter(ptr %answer)
  %whole_ticks = load i64, ptr %answer
  call i32 @QueryPerformanceFrequency(ptr %answer)
  %whole_rate = load i64, ptr %answer
  %ticks = sitofp i64 %whole_ticks to double
  %rate = sitofp i64 %whole_rate to double
  %seconds = fdiv double %ticks, %rate
  ret double %seconds
}

; The count is a multiple of four.
define internal void @xero.os.fill_randomly(ptr %bytes, i64 %count) #0 {
entry:
  br label %loop
loop:
  %done = phi i64 [ 0, %entry ], [ %more_done, %loop ]
  %to = getelementptr inbounds i8, ptr %bytes, i64 %done
  call i32 @rand_s(ptr %to)
  %more_done = add i64 %done, 4
  %has_more = icmp ult i64 %more_done, %count
  br i1 %has_more, label %loop, label %end
end:
  ret void
}
