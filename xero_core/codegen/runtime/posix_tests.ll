; A fault or an `exit` ends the test, and not the process. No system's `jmp_buf` is larger than this one.

@xero.way_out = internal global [1024 x i8] zeroinitializer, align 16
@xero.exit_status = internal global i32 0

declare i32 @_setjmp(ptr) returns_twice
declare void @_longjmp(ptr, i32) noreturn

define internal i32 @xero.run_test() #0 noinline optnone {
entry:
  %has_jumped = call i32 @_setjmp(ptr @xero.way_out) returns_twice
  %is_first = icmp eq i32 %has_jumped, 0
  br i1 %is_first, label %run, label %end
run:
  call void @xero.follow_plan()
  br label %end
end:
  %status = load volatile i32, ptr @xero.exit_status
  ret i32 %status
}

define internal void @xero.exit(i32 %status) #0 cold noreturn noinline optnone {
  store volatile i32 %status, ptr @xero.exit_status
  call void @_longjmp(ptr @xero.way_out, i32 1)
  unreachable
}
