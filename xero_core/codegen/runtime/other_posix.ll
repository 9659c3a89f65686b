; What macOS does with plain POSIX, and Linux in its own way. The program runs on a heap block of 1 GiB, and each
; function checks that 16 MiB of it is left.

@__stdinp = external global ptr

define internal i32 @xero.os.run(ptr %program) #0 noinline optnone {
  ; SIGPIPE gets its default action back, which is to end the process in silence.
  call ptr @signal(i32 13, ptr null)
  call void @xero.catch_signals()
  ; SIGBUS and SIGSEGV
  call ptr @signal(i32 10, ptr @xero.on_bad_access)
  call ptr @signal(i32 11, ptr @xero.on_bad_access)
  %stack = call ptr @xero.allocate(i64 1073741824, i64 0)
  %limit = getelementptr i8, ptr %stack, i64 16777216
  store ptr %limit, ptr @xero.stack_limit
  %top = getelementptr i8, ptr %stack, i64 1073741824
  %status = call i32 @xero.call_on_stack(ptr %program, ptr %top)
  call void @free(ptr %stack)
  ret i32 %status
}

; Writes the output and raises the signal anew, which ends the process once this returns.
define internal void @xero.on_bad_access(i32 %signal) #0 cold noinline optnone {
  call ptr @signal(i32 %signal, ptr null)
  call void @xero.abandon_capture()
  call i1 @xero.try_flush()
  call i32 @raise(i32 %signal)
  ret void
}

define internal void @xero.os.catch(i32 %signal) #0 {
  call ptr @signal(i32 %signal, ptr @xero.on_signal)
  ret void
}

define internal i1 @xero.os.pipe_was_closed() #0 {
  ret i1 false
}

define internal ptr @xero.os.standard_input() #0 {
  %file = load ptr, ptr @__stdinp
  ret ptr %file
}

; Gives the unread bytes of a `FILE`, which starts with their address and count, as the `getc_unlocked` macro expects.
define internal { ptr, i64 } @xero.os.unread_input(ptr %file) #0 {
  %count_part = getelementptr inbounds i8, ptr %file, i64 8
  %unread = call { ptr, i64 } @xero.counted_bytes(ptr %file, ptr %count_part)
  ret { ptr, i64 } %unread
}

define internal void @xero.os.skip_input(ptr %file, i64 %count) #0 {
  %count_part = getelementptr inbounds i8, ptr %file, i64 8
  call void @xero.skip_counted_bytes(ptr %file, ptr %count_part, i64 %count)
  ret void
}

define internal void @xero.os.flush_c_output() #0 {
  call i32 @fflush(ptr null)
  ret void
}
