; Windows. The program runs on a thread with 1 GiB of stack reserved, and each function checks that 16 MiB is left.

@xero.thread = internal global ptr null
@xero.deadline = internal global i64 0

declare i32 @QueryPerformanceCounter(ptr)
declare i32 @QueryPerformanceFrequency(ptr)
declare i32 @rand_s(ptr)
declare i32 @GetLastError()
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
declare ptr @_set_invalid_parameter_handler(ptr)
declare i32 @_configure_wide_argv(i32)
declare ptr @__p___argc()
declare ptr @__p___wargv()
declare i32 @GetEnvironmentVariableW(ptr, ptr, i32)

define internal i32 @xero.os.run(ptr %program) #0 noinline optnone {
entry:
  %status_place = alloca i32
  call ptr @_set_invalid_parameter_handler(ptr @xero.on_invalid_parameter)
  call void @xero.prepare_streams()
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
  store ptr null, ptr @xero.thread
  call i32 @CloseHandle(ptr %thread)
  %status = load i32, ptr %status_place
  ret i32 %status
}

; With this, a C function that is given a closed descriptor, say, fails as it does elsewhere and does not abort.
define internal void @xero.on_invalid_parameter() #0 {
  ret void
}

define internal i32 @xero.thread_start(ptr %program) #0 noinline optnone {
  call void @xero.catch_crashes()
  %top = call ptr @llvm.stacksave.p0()
  %limit = getelementptr i8, ptr %top, i64 -1056964608
  store ptr %limit, ptr @xero.stack_limit
  %status = call i32 %program()
  ; Only this thread is paused for Ctrl+C, so no other may flush.
  call void @xero.flush()
  ret i32 %status
}

; Ctrl+C, Ctrl+Break or a closing console. This runs on a thread of its own, and pauses the program as a signal would.
; It is exported, since an editor's Stop calls it too.
define i32 @xero.on_console_event(i32 %event) #0 cold noinline optnone {
entry:
  %context = alloca [2048 x i8], align 16
  %is_first = call i1 @xero.note_signal(i32 2)
  br i1 %is_first, label %first, label %wait
first:
  call void @xero.os.restart_deadline()
  call ptr @CreateThread(ptr null, i64 0, ptr @xero.await_deadline, ptr null, i32 0, ptr null)
  %thread = load ptr, ptr @xero.thread
  call i32 @SuspendThread(ptr %thread)
  ; Asking for its registers waits until it has really stopped. CONTEXT_CONTROL is set where arm64 has `ContextFlags`,
  ; and where x86-64 has it: neither reads the other's place.
  store i32 u0x00400001, ptr %context
  %flags_part = getelementptr i8, ptr %context, i64 48
  store i32 u0x00100001, ptr %flags_part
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

; Fills `bytes` with random ones. The count is a multiple of four.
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

; Gives the program's arguments in UTF-16. Those of `main` are in the code page, which may lack some characters. Under
; the JIT, C's wide arguments are set already.
define internal ptr @xero.wide_arguments() #0 noinline optnone {
entry:
  %place = call ptr @__p___wargv()
  %known = load ptr, ptr %place
  %is_known = icmp ne ptr %known, null
  br i1 %is_known, label %end, label %fetch
fetch:
  ; _crt_argv_unexpanded_arguments
  call i32 @_configure_wide_argv(i32 1)
  br label %end
end:
  %arguments = load ptr, ptr %place
  ret ptr %arguments
}

define internal i1 @xero.os.read_argument(i32 %number, ptr %text, i64 %site) #0 noinline optnone {
entry:
  %arguments = call ptr @xero.wide_arguments()
  %count_place = call ptr @__p___argc()
  %count = load i32, ptr %count_place
  %is_given = icmp ult i32 %number, %count
  br i1 %is_given, label %read, label %end
read:
  %place = getelementptr inbounds ptr, ptr %arguments, i32 %number
  %argument = load ptr, ptr %place
  call void @xero.decode_wide_string(ptr %text, ptr %argument, i64 %site)
  br label %end
end:
  ret i1 %is_given
}

; Reads an environment variable into `text`. Asked with no room, Windows tells how many units it needs with the NUL, or
; zero if the variable is not set.
define internal i1 @xero.os.read_variable(ptr %name, ptr %text, i64 %site) #0 noinline optnone {
entry:
  %wide_name = call ptr @xero.to_wide_string(ptr %name, i64 %site)
  %units = call i32 @GetEnvironmentVariableW(ptr %wide_name, ptr null, i32 0)
  %is_set = icmp ne i32 %units, 0
  br i1 %is_set, label %read, label %end
read:
  %wide_units = zext i32 %units to i64
  %size = shl i64 %wide_units, 1
  %value = call ptr @xero.allocate(i64 %size, i64 %site)
  store i16 0, ptr %value
  call i32 @GetEnvironmentVariableW(ptr %wide_name, ptr %value, i32 %units)
  call void @xero.decode_wide_string(ptr %text, ptr %value, i64 %site)
  call void @free(ptr %value)
  br label %end
end:
  call void @free(ptr %wide_name)
  ret i1 %is_set
}

; Gives a string in UTF-16, in a heap block that the caller frees. 65001 is UTF-8, which has at least as many bytes as
; UTF-16 has units.
define internal ptr @xero.to_wide_string(ptr %text, i64 %site) #0 noinline optnone {
  %encoded = call { ptr, i64 } @xero.encode(ptr %text, i64 %site)
  %bytes = extractvalue { ptr, i64 } %encoded, 0
  %count = extractvalue { ptr, i64 } %encoded, 1
  %units = add i64 %count, 1
  %size = shl i64 %units, 1
  %wide = call ptr @xero.allocate(i64 %size, i64 %site)
  store i16 0, ptr %wide
  %room = trunc i64 %units to i32
  call i32 @MultiByteToWideChar(i32 65001, i32 0, ptr %bytes, i32 -1, ptr %wide, i32 %room)
  call void @free(ptr %bytes)
  ret ptr %wide
}

define internal void @xero.decode_wide_string(ptr %text, ptr %wide, i64 %site) #0 noinline optnone {
  %count = call i32 @WideCharToMultiByte(i32 65001, i32 0, ptr %wide, i32 -1, ptr null, i32 0, ptr null, ptr null)
  %size = zext i32 %count to i64
  %bytes = call ptr @xero.allocate(i64 %size, i64 %site)
  call i32 @WideCharToMultiByte(i32 65001, i32 0, ptr %wide, i32 -1, ptr %bytes, i32 %count, ptr null, ptr null)
  call void @xero.decode_c_string(ptr %text, ptr %bytes, i64 %site)
  call void @free(ptr %bytes)
  ret void
}
