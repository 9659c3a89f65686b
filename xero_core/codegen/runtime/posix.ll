; What Linux shares with other POSIX systems.

@xero.arguments = internal global ptr null
@xero.argument_count = internal global i32 0

declare i32 @usleep(i32)
declare i64 @write(i32, ptr, i64)
declare i32 @clock_gettime(i32, ptr)
declare i32 @getentropy(ptr, i64)
declare i32 @isatty(i32)
declare ptr @signal(i32, ptr)
declare i32 @sigaction(i32, ptr, ptr)
declare i32 @sigrelse(i32)
declare i32 @raise(i32)
declare i32 @alarm(i32)

define internal i1 @xero.os.is_terminal() #0 noinline optnone {
  %answer = call i32 @isatty(i32 1)
  %is_terminal = icmp ne i32 %answer, 0
  ret i1 %is_terminal
}

define internal double @xero.os.monotonic_seconds() #0 {
  %time = alloca { i64, i64 }
  call i32 @clock_gettime(i32 MONOTONIC_CLOCK, ptr %time)
  %nanoseconds_part = getelementptr inbounds i8, ptr %time, i64 8
  %whole = load i64, ptr %time
  %nanoseconds = load i64, ptr %nanoseconds_part
  %whole_seconds = sitofp i64 %whole to double
  %billionths = sitofp i64 %nanoseconds to double
  %fraction = fdiv double %billionths, 1.0e9
  %seconds = fadd double %whole_seconds, %fraction
  ret double %seconds
}

define internal void @xero.os.fill_randomly(ptr %bytes, i64 %count) #0 {
  call i32 @getentropy(ptr %bytes, i64 %count)
  ret void
}

; Calls the program on another stack. The frame pointer leads back to the caller's, for this function and for a
; debugger.
define internal i32 @xero.call_on_stack(ptr %program, ptr %top) #0 noinline optnone "frame-pointer"="all" {
entry:
  %own_top = call ptr @llvm.stacksave.p0()
  br label %switch
switch:
  ; An allocation outside the first block makes LLVM reach the frame without the stack pointer.
  %mark = alloca i8
  store volatile i8 0, ptr %mark
  call void @llvm.stackrestore.p0(ptr %top)
  %status = call i32 %program()
  call void @llvm.stackrestore.p0(ptr %own_top)
  ret i32 %status
}

; Has a write to a closed pipe fail. SIGPIPE gets a handler, since the commands that C starts would inherit ignoring it.
define internal void @xero.survive_closed_pipes() #0 {
  call ptr @signal(i32 13, ptr @xero.on_closed_pipe)
  ret void
}

define internal void @xero.on_closed_pipe(i32 %signal) #0 {
  ret void
}

; SIGHUP, SIGINT and SIGTERM
define internal void @xero.catch_signals() #0 noinline optnone {
  call void @xero.catch_if_fatal(i32 1)
  call void @xero.catch_if_fatal(i32 2)
  call void @xero.catch_if_fatal(i32 15)
  ret void
}

; Handles a signal unless it is ignored, as under `nohup`. A `struct sigaction` starts with its handler.
define internal void @xero.catch_if_fatal(i32 %signal) #0 noinline optnone {
entry:
  %action = alloca [152 x i8], align 8
  call i32 @sigaction(i32 %signal, ptr null, ptr %action)
  %handler = load ptr, ptr %action
  %is_fatal = icmp eq ptr %handler, null
  br i1 %is_fatal, label %catch, label %end
catch:
  call void @xero.os.catch(i32 %signal)
  br label %end
end:
  ret void
}

define internal void @xero.on_signal(i32 %signal) #0 cold noinline optnone {
entry:
  %is_first = call i1 @xero.note_signal(i32 %signal)
  br i1 %is_first, label %first, label %end
first:
  ; SIGALRM
  call ptr @signal(i32 14, ptr @xero.os.end_by_signal)
  call i32 @sigrelse(i32 14)
  call void @xero.os.restart_deadline()
  call void @xero.end_unless_held()
  br label %end
end:
  ret void
}

define internal void @xero.os.restart_deadline() #0 alwaysinline {
  call i32 @alarm(i32 2)
  ret void
}

; Ends the process by the signal that came. The first process of a container outlives its own signal, and so exits with
; the status that a shell would give.
define internal void @xero.os.end_by_signal() #0 cold noreturn noinline optnone {
  %signal = load volatile i32, ptr @xero.signal
  call ptr @signal(i32 %signal, ptr null)
  call i32 @sigrelse(i32 %signal)
  call i32 @raise(i32 %signal)
  %status = add i32 %signal, 128
  call void @_exit(i32 %status)
  unreachable
}

; Reads an argument of the program into `text`. The program's name is number 0.
define internal i1 @xero.os.read_argument(i32 %number, ptr %text, i64 %site) #0 noinline optnone {
entry:
  %count = load i32, ptr @xero.argument_count
  %is_given = icmp ult i32 %number, %count
  br i1 %is_given, label %read, label %end
read:
  %arguments = load ptr, ptr @xero.arguments
  %place = getelementptr inbounds ptr, ptr %arguments, i32 %number
  %argument = load ptr, ptr %place
  call void @xero.decode_c_string(ptr %text, ptr %argument, i64 %site)
  br label %end
end:
  ret i1 %is_given
}

define internal i1 @xero.os.read_variable(ptr %name, ptr %text, i64 %site) #0 noinline optnone {
entry:
  %c_name = call ptr @xero.to_c_string(ptr %name, i64 %site)
  %value = call ptr @getenv(ptr %c_name)
  call void @free(ptr %c_name)
  %is_set = icmp ne ptr %value, null
  br i1 %is_set, label %read, label %end
read:
  call void @xero.decode_c_string(ptr %text, ptr %value, i64 %site)
  br label %end
end:
  ret i1 %is_set
}

; Has C fill its input buffer. An error counts as the end of the input, unless it is a passing one.
define internal i1 @xero.os.refill_input(ptr %file) #0 noinline optnone {
entry:
  br label %try
try:
  %has_more = call i1 @xero.peek(ptr %file)
  %error = call i32 @ferror(ptr %file)
  %failed = icmp ne i32 %error, 0
  br i1 %failed, label %why, label %end
why:
  %is_passing = call i1 @xero.may_try_again()
  br i1 %is_passing, label %try, label %end
end:
  ret i1 %has_more
}

; Leaves unread input for the next process: flushing an input that is a file winds it back to the first unread byte.
define internal void @xero.os.give_back_input() #0 {
  %file = call ptr @xero.os.standard_input()
  call i32 @fflush(ptr %file)
  ret void
}

; Whether a call failed with EINTR or EAGAIN, which only mean not yet. If so, this waits a little.
define internal i1 @xero.may_try_again() #0 cold noinline optnone {
entry:
  %location = call ptr @ERRNO_LOCATION()
  %error = load i32, ptr %location
  switch i32 %error, label %broken [ i32 4, label %later  i32 EAGAIN_NUMBER, label %later ]
later:
  call i32 @usleep(i32 1000)
  ret i1 true
broken:
  ret i1 false
}

; Gives the number of bytes written, or -1.
define internal i64 @xero.os.write(i32 %stream, ptr %bytes, i64 %count) #0 noinline optnone {
entry:
  %written = call i64 @write(i32 %stream, ptr %bytes, i64 %count)
  %failed = icmp slt i64 %written, 0
  br i1 %failed, label %why, label %end
why:
  %is_passing = call i1 @xero.may_try_again()
  %answer = select i1 %is_passing, i64 0, i64 -1
  ret i64 %answer
end:
  ret i64 %written
}
