; Crashes on Windows. What has been printed comes out first, and the exception's code is the exit status.

@xero.thread_id = internal global i32 0
@xero.c_library = private constant [9 x i8] c"ucrtbase\00"
@xero.crash_message = private constant [28 x i8] c"error: the program crashed\0A\00"

declare ptr @AddVectoredExceptionHandler(i32, ptr)
declare ptr @SetUnhandledExceptionFilter(ptr)
declare i32 @SetThreadStackGuarantee(ptr)
declare i32 @GetCurrentThreadId()
declare ptr @GetModuleHandleA(ptr)
declare ptr @RtlPcToFileHeader(ptr, ptr)

; Runs on the program's thread, and keeps some of its stack for reporting that the rest is full.
define internal void @xero.catch_crashes() #0 noinline optnone {
  %reserve = alloca i32
  store i32 131072, ptr %reserve
  call i32 @SetThreadStackGuarantee(ptr %reserve)
  %id = call i32 @GetCurrentThreadId()
  store i32 %id, ptr @xero.thread_id
  call ptr @AddVectoredExceptionHandler(i32 1, ptr @xero.on_exception)
  call ptr @SetUnhandledExceptionFilter(ptr @xero.crash)
  ret void
}

; This sees each exception before any frame does, since Windows cannot search through the program's frames.
; One in another library is passed on, as that may handle it. The program's output was flushed before it was called.
define internal i32 @xero.on_exception(ptr %pointers) #0 cold noinline optnone {
entry:
  %unused = alloca ptr
  %record = load ptr, ptr %pointers
  %code = load i32, ptr %record
  %id = call i32 @GetCurrentThreadId()
  %program_id = load i32, ptr @xero.thread_id
  %is_program = icmp eq i32 %id, %program_id
  ; The system's errors start with 0xC.
  %kind = lshr i32 %code, 28
  %is_error = icmp eq i32 %kind, 12
  %matters = and i1 %is_program, %is_error
  br i1 %matters, label %what, label %pass
what:
  ; STATUS_STACK_OVERFLOW comes from C, or from a frame too large for `xero.check_stack`.
  %is_overflow = icmp eq i32 %code, u0xC00000FD
  br i1 %is_overflow, label %overflow, label %where
overflow:
  call void @xero.stack_overflow()
  unreachable
where:
  %address_part = getelementptr i8, ptr %record, i64 16
  %address = load ptr, ptr %address_part
  %module = call ptr @RtlPcToFileHeader(ptr %address, ptr %unused)
  %own_module = call ptr @RtlPcToFileHeader(ptr @xero.on_exception, ptr %unused)
  %c_module = call ptr @GetModuleHandleA(ptr @xero.c_library)
  %is_own = icmp eq ptr %module, %own_module
  %is_c = icmp eq ptr %module, %c_module
  %is_fatal = or i1 %is_own, %is_c
  br i1 %is_fatal, label %crash, label %pass
crash:
  call i32 @xero.crash(ptr %pointers)
  unreachable
pass:
  ret i32 0
}

; Unlike a POSIX shell, neither cmd.exe nor PowerShell would say a word, so a console is told.
define internal i32 @xero.crash(ptr %pointers) #0 cold noreturn noinline optnone {
entry:
  call void @xero.abandon_capture()
  call i1 @xero.try_flush()
  %is_watched = call i1 @xero.is_console(i32 2)
  br i1 %is_watched, label %tell, label %end
tell:
  call i64 @xero.os.write(i32 2, ptr @xero.crash_message, i64 27)
  br label %end
end:
  %record = load ptr, ptr %pointers
  %code = load i32, ptr %record
  %process = call ptr @GetCurrentProcess()
  call i32 @TerminateProcess(ptr %process, i32 %code)
  unreachable
}
