; With `-g`, a fault stops the program in a debugger.

declare i32 @IsDebuggerPresent()
declare void @llvm.debugtrap()

define internal void @xero.stop_in_debugger() #0 cold noinline optnone {
entry:
  %answer = call i32 @IsDebuggerPresent()
  %is_debugged = icmp ne i32 %answer, 0
  br i1 %is_debugged, label %stop, label %end
stop:
  call void @llvm.debugtrap()
  br label %end
end:
  ret void
}
