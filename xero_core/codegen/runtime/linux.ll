; Linux. The program runs on a stack of 1 GiB, or as much as can be had, whose lowest 1 MiB is a guard. `probe-stack`
; keeps a large frame from stepping over it, and touching it raises a SIGSEGV that is handled on a stack of its own.

@xero.guard = internal global ptr null
@xero.signal_memory = internal global [65536 x i8] zeroinitializer, align 16
@xero.signal_stack = private constant { ptr, i32, i64 } { ptr @xero.signal_memory, i32 0, i64 65536 }
; SA_SIGINFO | SA_ONSTACK | SA_RESETHAND
@xero.signal_action = private constant { ptr, [128 x i8], i32, ptr } { ptr @xero.on_bad_access, [128 x i8] zeroinitializer, i32 -2013265916, ptr null }

declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
declare i32 @munmap(ptr, i64)
declare i32 @mprotect(ptr, i64, i32)
declare i32 @sigaltstack(ptr, ptr)
declare i32 @sigaction(i32, ptr, ptr)
declare i32 @usleep(i32)
declare i32 @mallopt(i32, i32)
declare ptr @__errno_location()
declare i64 @__fpending(ptr)
@stdout = external global ptr

define internal i32 @xero.os.run(ptr %program) #0 noinline optnone {
entry:
  %old_stack = alloca [24 x i8], align 8
  %old_action = alloca [152 x i8], align 8
  ; SIGPIPE is ignored, so that a write fails instead.
  call ptr @signal(i32 13, ptr inttoptr (i64 1 to ptr))
  ; M_TRIM_THRESHOLD and M_MMAP_THRESHOLD: memory that a loop frees and takes again is not handed back each time.
  call i32 @mallopt(i32 -1, i32 67108864)
  call i32 @mallopt(i32 -3, i32 33554432)
  br label %map
map:
  %size = phi i64 [ 1073741824, %entry ], [ %half, %smaller ]
  ; MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK
  %stack = call ptr @mmap(ptr null, i64 %size, i32 3, i32 147490, i32 -1, i64 0)
  %failed = icmp eq ptr %stack, inttoptr (i64 -1 to ptr)
  br i1 %failed, label %smaller, label %run
smaller:
  %half = lshr i64 %size, 1
  %is_usable = icmp ugt i64 %half, 1048576
  br i1 %is_usable, label %map, label %fault
fault:
  call void @xero.stack_overflow()
  unreachable
run:
  call i32 @mprotect(ptr %stack, i64 1048576, i32 0)
  store ptr %stack, ptr @xero.guard
  call i32 @sigaltstack(ptr @xero.signal_stack, ptr %old_stack)
  call i32 @sigaction(i32 11, ptr @xero.signal_action, ptr %old_action)
  %top = getelementptr i8, ptr %stack, i64 %size
  %status = call i32 @xero.call_on_stack(ptr %program, ptr %top)
  call i32 @sigaction(i32 11, ptr %old_action, ptr null)
  call i32 @sigaltstack(ptr %old_stack, ptr null)
  call i32 @munmap(ptr %stack, i64 %size)
  ret i32 %status
}

; An access anywhere but in the guard is tried again on return, once the output is out, and ends the process.
define internal void @xero.on_bad_access(i32 %signal, ptr %information, ptr %context) #0 cold noinline optnone {
entry:
  %address_part = getelementptr i8, ptr %information, i64 16
  %address = load i64, ptr %address_part
  %guard = load i64, ptr @xero.guard
  %distance = sub i64 %address, %guard
  %is_overflow = icmp ult i64 %distance, 1048576
  br i1 %is_overflow, label %fault, label %crash
fault:
  call void @xero.stack_overflow()
  unreachable
crash:
  call void @xero.abandon_capture()
  call i1 @xero.try_flush()
  ret void
}

; Gives the number of bytes written, or -1. EINTR and EAGAIN only mean none yet.
define internal i64 @xero.os.write(i32 %stream, ptr %bytes, i64 %count) #0 noinline optnone {
entry:
  %written = call i64 @write(i32 %stream, ptr %bytes, i64 %count)
  %failed = icmp slt i64 %written, 0
  br i1 %failed, label %why, label %end
why:
  %location = call ptr @__errno_location()
  %error = load i32, ptr %location
  switch i32 %error, label %end [ i32 4, label %later  i32 11, label %later ]
later:
  call i32 @usleep(i32 1000)
  ret i64 0
end:
  ret i64 %written
}

; Gives the number of bytes read. An error is the end of the input, unless it is EINTR or EAGAIN.
define internal i64 @xero.os.read_input(ptr %bytes, i64 %room) #0 noinline optnone {
entry:
  br label %try
try:
  %count = call i64 @read(i32 0, ptr %bytes, i64 %room)
  %failed = icmp slt i64 %count, 0
  br i1 %failed, label %why, label %end
why:
  %location = call ptr @__errno_location()
  %error = load i32, ptr %location
  switch i32 %error, label %broken [ i32 4, label %later  i32 11, label %later ]
later:
  call i32 @usleep(i32 1000)
  br label %try
broken:
  ret i64 0
end:
  ret i64 %count
}

; Asking is cheaper than flushing nothing, which matters to a loop around `cos`.
define internal void @xero.os.flush_c_output() #0 {
entry:
  %file = load ptr, ptr @stdout
  %count = call i64 @__fpending(ptr %file)
  %is_empty = icmp eq i64 %count, 0
  br i1 %is_empty, label %end, label %flush
flush:
  call i32 @fflush(ptr %file)
  br label %end
end:
  ret void
}

define internal i1 @xero.os.pipe_was_closed() #0 cold noinline optnone {
  %location = call ptr @__errno_location()
  %error = load i32, ptr %location
  %is_epipe = icmp eq i32 %error, 32
  ret i1 %is_epipe
}
