; Windows. The program runs on a thread with 1 GiB of stack reserved, and each function checks that 16 MiB is left.

declare i32 @_write(i32, ptr, i32)
declare i32 @_read(i32, ptr, i32)
declare i32 @QueryPerformanceCounter(ptr)
declare i32 @QueryPerformanceFrequency(ptr)
declare i32 @_isatty(i32)
declare i32 @_setmode(i32, i32)
declare i32 @GetLastError()
declare i32 @SetConsoleOutputCP(i32)
declare ptr @CreateThread(ptr, i64, ptr, ptr, i32, ptr)
declare i32 @WaitForSingleObject(ptr, i32)
declare i32 @GetExitCodeThread(ptr, ptr)
declare i32 @CloseHandle(ptr)

define internal i32 @xero.os.run(ptr %program) #0 noinline optnone {
entry:
  %status_place = alloca i32
  ; _O_BINARY, and UTF-8
  call i32 @_setmode(i32 0, i32 32768)
  call i32 @_setmode(i32 1, i32 32768)
  call i32 @SetConsoleOutputCP(i32 65001)
  ; STACK_SIZE_PARAM_IS_A_RESERVATION
  %thread = call ptr @CreateThread(ptr null, i64 1073741824, ptr @xero.thread_start, ptr %program, i32 65536, ptr null)
  %failed = icmp eq ptr %thread, null
  br i1 %failed, label %fault, label %wait
fault:
  call void @xero.out_of_memory(i64 1073741824, i64 0)
  unreachable
wait:
  call i32 @WaitForSingleObject(ptr %thread, i32 -1)
  call i32 @GetExitCodeThread(ptr %thread, ptr %status_place)
  call i32 @CloseHandle(ptr %thread)
  %status = load i32, ptr %status_place
  ret i32 %status
}

define internal i32 @xero.thread_start(ptr %program) #0 noinline optnone {
  %top = call ptr @llvm.stacksave.p0()
  %limit = getelementptr i8, ptr %top, i64 -1056964608
  store ptr %limit, ptr @xero.stack_limit
  %status = call i32 %program()
  ret i32 %status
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

define internal i64 @xero.os.read_input(ptr %bytes, i64 %room) #0 {
  %narrow_room = trunc i64 %room to i32
  %answer = call i32 @_read(i32 0, ptr %bytes, i32 %narrow_room)
  %narrow_count = call i32 @llvm.smax.i32(i32 %answer, i32 0)
  %count = zext i32 %narrow_count to i64
  ret i64 %count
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
