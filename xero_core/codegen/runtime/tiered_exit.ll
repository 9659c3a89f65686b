; Ending a tiered program before `main` returns. C's `exit` would take LLVM apart, while another thread may be in it.

define internal void @xero.exit(i32 %status) #0 cold noreturn noinline optnone {
  call i32 @fflush(ptr null)
  call void @xero.os.give_back_input()
  call void @_exit(i32 %status)
  unreachable
}
