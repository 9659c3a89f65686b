; What Linux shares with other POSIX systems.

declare i64 @write(i32, ptr, i64)
declare i32 @isatty(i32)
declare ptr @signal(i32, ptr)

define internal i1 @xero.os.is_terminal() #0 noinline optnone {
  %answer = call i32 @isatty(i32 1)
  %is_terminal = icmp ne i32 %answer, 0
  ret i1 %is_terminal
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
