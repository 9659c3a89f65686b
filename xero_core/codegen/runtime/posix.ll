; What Linux shares with other POSIX systems.

declare i64 @write(i32, ptr, i64)
declare i64 @read(i32, ptr, i64)
declare i32 @clock_gettime(i32, ptr)
declare i32 @isatty(i32)
declare ptr @signal(i32, ptr)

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

; The frame pointer is the way back to the caller's stack, for this function and for a debugger.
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
