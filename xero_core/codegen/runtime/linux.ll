; Linux. The program runs on a stack of 1 GiB, or as much as can be had, whose lowest 1 MiB is a guard. `probe-stack`
; keeps a large frame from stepping over it, and touching it raises a SIGSEGV that is handled on a stack of its own.

@xero.guard = internal global ptr null
@xero.signal_memory = internal global [65536 x i8] zeroinitializer, align 16
@xero.signal_stack = private constant { ptr, i32, i64 } { ptr @xero.signal_memory, i32 0, i64 65536 }
; SA_SIGINFO | SA_ONSTACK | SA_RESETHAND
@xero.signal_action = private constant { ptr, [128 x i8], i32, ptr } { ptr @xero.on_bad_access, [128 x i8] zeroinitializer, i32 -2013265916, ptr null }
; SA_ONSTACK. Without SA_RESTART, a write that waits comes back to go on in small pieces.
@xero.ending_action = private constant { ptr, [128 x i8], i32, ptr } { ptr @xero.on_signal, [128 x i8] zeroinitializer, i32 134217728, ptr null }

declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
declare i32 @munmap(ptr, i64)
declare i32 @mprotect(ptr, i64, i32)
declare i32 @sigaltstack(ptr, ptr)
declare i32 @mallopt(i32, i32)
declare i64 @__fpending(ptr)
declare i32 @statx(i32, ptr, i32, i32, ptr)
declare i64 @flistxattr(i32, ptr, i64)
declare i64 @fgetxattr(i32, ptr, ptr, i64)
@stdin = external global ptr
@stdout = external global ptr
@xero.no_name = private constant i8 0

define internal i32 @xero.os.run(ptr %program) #0 noinline optnone {
entry:
  %old_stack = alloca [24 x i8], align 8
  %old_action = alloca [152 x i8], align 8
  call void @xero.survive_closed_pipes()
  call void @xero.catch_signals()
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
  ; gdb reads past the end of a variable whose elements it shows: see `debug_types.py`.
  %used = sub i64 %size, 32768
  %top = getelementptr i8, ptr %stack, i64 %used
  %status = call i32 @xero.call_on_stack(ptr %program, ptr %top)
  call i32 @sigaction(i32 11, ptr %old_action, ptr null)
  call i32 @sigaltstack(ptr %old_stack, ptr null)
  call i32 @munmap(ptr %stack, i64 %size)
  ret i32 %status
}

define internal void @xero.os.catch(i32 %signal) #0 alwaysinline {
  call i32 @sigaction(i32 %signal, ptr @xero.ending_action, ptr null)
  ret void
}

; Handles SIGSEGV. An access in the guard is a stack overflow. For any other, this writes the output and raises the
; signal anew, since one that was sent would not come again. That ends the process once this returns.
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
  call i32 @raise(i32 %signal)
  ret void
}

define internal ptr @xero.os.standard_input() #0 {
  %file = load ptr, ptr @stdin
  ret ptr %file
}

; Gives the unread bytes of a `FILE`. glibc's `getc_unlocked` macro reads these two pointers, so their offsets are
; fixed.
define internal { ptr, i64 } @xero.os.unread_input(ptr %file) #0 {
  %next_part = getelementptr inbounds i8, ptr %file, i64 8
  %end_part = getelementptr inbounds i8, ptr %file, i64 16
  %next = load ptr, ptr %next_part
  %end = load ptr, ptr %end_part
  %first = ptrtoint ptr %next to i64
  %stop = ptrtoint ptr %end to i64
  %count = sub i64 %stop, %first
  %with_next = insertvalue { ptr, i64 } poison, ptr %next, 0
  %unread = insertvalue { ptr, i64 } %with_next, i64 %count, 1
  ret { ptr, i64 } %unread
}

define internal void @xero.os.skip_input(ptr %file, i64 %count) #0 {
  %next_part = getelementptr inbounds i8, ptr %file, i64 8
  %next = load ptr, ptr %next_part
  %later = getelementptr i8, ptr %next, i64 %count
  store ptr %later, ptr %next_part
  ret void
}

; Fills in the facts about a file. It uses `statx`, the only such call that has one layout on every processor.
define internal i1 @xero.os.describe(i32 %file, ptr %facts) #0 noinline optnone {
  %status = alloca [256 x i8], align 8
  ; AT_EMPTY_PATH, STATX_BASIC_STATS
  %error = call i32 @statx(i32 %file, ptr @xero.no_name, i32 4096, i32 2047, ptr %status)
  call void @xero.copy_fact(ptr %facts, i64 0, ptr %status, i64 136, i64 8)
  call void @xero.copy_fact(ptr %facts, i64 1, ptr %status, i64 32, i64 8)
  call void @xero.copy_fact(ptr %facts, i64 2, ptr %status, i64 16, i64 4)
  call void @xero.copy_fact(ptr %facts, i64 3, ptr %status, i64 28, i64 2)
  call void @xero.copy_fact(ptr %facts, i64 4, ptr %status, i64 20, i64 4)
  call void @xero.copy_fact(ptr %facts, i64 5, ptr %status, i64 24, i64 4)
  %is_known = icmp eq i32 %error, 0
  ret i1 %is_known
}

; Whether the draft has the file's extended attributes, of which an access control list is one. None is copied. Linux
; allows 64 KiB for the names and for a value, and gives -1 where a disk has no attributes.
define internal i1 @xero.os.match_attributes(i32 %draft, i32 %file) #0 noinline optnone {
entry:
  %names = alloca [65536 x i8]
  %value = alloca [65536 x i8]
  %draft_value = alloca [65536 x i8]
  %total = call i64 @flistxattr(i32 %file, ptr %names, i64 65536)
  %draft_total = call i64 @flistxattr(i32 %draft, ptr null, i64 0)
  %may_match = icmp eq i64 %total, %draft_total
  br i1 %may_match, label %loop, label %unlike
loop:
  %offset = phi i64 [ 0, %entry ], [ %next, %compare ]
  %has_more = icmp slt i64 %offset, %total
  br i1 %has_more, label %read, label %alike
read:
  %name = getelementptr i8, ptr %names, i64 %offset
  %size = call i64 @fgetxattr(i32 %file, ptr %name, ptr %value, i64 65536)
  %draft_size = call i64 @fgetxattr(i32 %draft, ptr %name, ptr %draft_value, i64 65536)
  %is_read = icmp sge i64 %size, 0
  %is_as_long = icmp eq i64 %size, %draft_size
  %may_be_same = and i1 %is_read, %is_as_long
  br i1 %may_be_same, label %compare, label %unlike
compare:
  %length = call i64 @strlen(ptr %name)
  %end = add i64 %offset, %length
  %next = add i64 %end, 1
  %order = call i32 @memcmp(ptr %value, ptr %draft_value, i64 %size)
  %is_same = icmp eq i32 %order, 0
  br i1 %is_same, label %loop, label %unlike
alike:
  ret i1 true
unlike:
  ret i1 false
}

; Flushes C's output if there is any. Asking first is cheaper than an empty flush, which matters to a loop around `cos`.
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
  %location = call ptr @ERRNO_LOCATION()
  %error = load i32, ptr %location
  %is_epipe = icmp eq i32 %error, 32
  ret i1 %is_epipe
}
