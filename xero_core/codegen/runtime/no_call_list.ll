; Optimised code keeps no list of its calls.

define internal i64 @xero.last_call_site() #0 {
  ret i64 0
}

define internal void @xero.print_calls() #0 {
  ret void
}
