; macOS and the BSDs, with nothing that differs between them. The program runs on a heap block of 1 GiB, and each
; function checks that 16 MiB of it is left.

define internal i32 @xero.os.run(ptr %program) #0 noinline optnone {
  ; SIGPIPE gets its default action back, which is to end the process in silence.
  call ptr @signal(i32 13, ptr null)
  %stack = call ptr @xero.allocate(i64 1073741824, i64 0)
  %limit = getelementptr i8, ptr %stack, i64 16777216
  store ptr %limit, ptr @xero.stack_limit
  %top = getelementptr i8, ptr %stack, i64 1073741824
  %status = call i32 @xero.call_on_stack(ptr %program, ptr %top)
  call void @free(ptr %stack)
  ret i32 %status
}

define internal i64 @xero.os.write(i32 %stream, ptr %bytes, i64 %count) #0 {
  %written = call i64 @write(i32 %stream, ptr %bytes, i64 %count)
  ret i64 %written
}

define internal i1 @xero.os.pipe_was_closed() #0 {
  ret i1 false
}

define internal i64 @xero.os.read_input(ptr %bytes, i64 %room) #0 {
  %answer = call i64 @read(i32 0, ptr %bytes, i64 %room)
  %count = call i64 @llvm.smax.i64(i64 %answer, i64 0)
  ret i64 %count
}

define internal void @xero.os.flush_c_output() #0 {
  call i32 @fflush(ptr null)
  ret void
}
