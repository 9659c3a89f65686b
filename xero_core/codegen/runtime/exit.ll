; Ending the program before `main` returns.

define internal void @xero.exit(i32 %status) #0 cold noreturn noinline optnone {
  call void @exit(i32 %status)
  unreachable
}
