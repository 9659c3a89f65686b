; Copies a fault into memory that the process shares with whoever started it, who then need not read the report.
; Only a recorded run has this file: in any other program, each call of an `@xero.record_fault.` function is left out.
; It allocates nothing, so it works when memory or the stack is full. `backend/run_record.py` reads these offsets:
;
;       0  whether the record is whole         32  how many calls are listed
;       8  the position                        40  the code, a C string of at most 64 bytes
;      16  the length of the message          104  16 calls: each a position, and a C string of at most 1016 bytes
;      24  how many calls are left out      16488  the message, of at most 32768 bytes
;                                          49256  the position at which the borrow began, for a change of a borrowed value

; The loader supplies its address.
@xero.fault_record = external global [0 x i8]
; Where in the output buffer the message's uncopied bytes start, or -1 when no message is being written.
@xero.message_start = internal global i64 -1

define internal ptr @xero.record_fault.part(i64 %offset) #0 cold noinline optnone {
  %part = getelementptr i8, ptr @xero.fault_record, i64 %offset
  ret ptr %part
}

define internal void @xero.record_fault.set(i64 %offset, i64 %number) #0 cold noinline optnone {
  %part = call ptr @xero.record_fault.part(i64 %offset)
  store i64 %number, ptr %part
  ret void
}

define internal void @xero.record_fault.set_text(i64 %offset, ptr %text, i64 %room) #0 cold noinline optnone {
  %part = call ptr @xero.record_fault.part(i64 %offset)
  %length = call i64 @strlen(ptr %text)
  %size = add i64 %length, 1
  %taken = call i64 @llvm.umin.i64(i64 %size, i64 %room)
  call void @llvm.memcpy.p0.p0.i64(ptr %part, ptr %text, i64 %taken, i1 false)
  ret void
}

; A harness may have to tell the report from the program's own output.
define internal void @xero.record_fault.announce() #0 cold noinline optnone {
  ret void
}

; What is written from now on is the message. A fault that interrupts the report of another replaces it.
define internal void @xero.record_fault.begin(i64 %site, ptr %code) #0 cold noinline optnone {
  %position = call i64 @xero.position_of(i64 %site)
  call void @xero.record_fault.set(i64 8, i64 %position)
  call void @xero.record_fault.set(i64 16, i64 0)
  call void @xero.record_fault.set(i64 24, i64 0)
  call void @xero.record_fault.set(i64 32, i64 0)
  call void @xero.record_fault.set(i64 49256, i64 0)
  call void @xero.record_fault.set_text(i64 40, ptr %code, i64 64)
  %buffered = load i64, ptr @xero.buffered
  store i64 %buffered, ptr @xero.message_start
  ret void
}

; Adds the buffer's uncopied bytes to the message. It is called before each emptying of the buffer.
define internal void @xero.record_fault.copy_message() #0 noinline optnone {
entry:
  %start = load i64, ptr @xero.message_start
  %is_message = icmp sge i64 %start, 0
  br i1 %is_message, label %copy, label %end
copy:
  %length_part = call ptr @xero.record_fault.part(i64 16)
  %message = call ptr @xero.record_fault.part(i64 16488)
  %length = load i64, ptr %length_part
  %buffered = load i64, ptr @xero.buffered
  %uncopied = sub i64 %buffered, %start
  %room = sub i64 32768, %length
  %taken = call i64 @llvm.umin.i64(i64 %uncopied, i64 %room)
  %from = getelementptr i8, ptr @xero.buffer, i64 %start
  %to = getelementptr i8, ptr %message, i64 %length
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %taken, i1 false)
  %new_length = add i64 %length, %taken
  store i64 %new_length, ptr %length_part
  store i64 0, ptr @xero.message_start
  br label %end
end:
  ret void
}

define internal void @xero.record_fault.end_message() #0 cold noinline optnone {
  call void @xero.record_fault.copy_message()
  store i64 -1, ptr @xero.message_start
  ret void
}

define internal void @xero.record_fault.set_borrow(i64 %site) #0 cold noinline optnone {
  %position = call i64 @xero.position_of(i64 %site)
  call void @xero.record_fault.set(i64 49256, i64 %position)
  ret void
}

; Lists one call. `xero.print_calls` shows at most 16.
define internal void @xero.record_fault.add_call(ptr %name, i64 %site) #0 cold noinline optnone {
  %count_part = call ptr @xero.record_fault.part(i64 32)
  %count = load i64, ptr %count_part
  %into_calls = mul i64 %count, 1024
  %site_offset = add i64 %into_calls, 104
  %name_offset = add i64 %site_offset, 8
  %position = call i64 @xero.position_of(i64 %site)
  call void @xero.record_fault.set(i64 %site_offset, i64 %position)
  call void @xero.record_fault.set_text(i64 %name_offset, ptr %name, i64 1016)
  %one_more = add i64 %count, 1
  store i64 %one_more, ptr %count_part
  ret void
}

define internal void @xero.record_fault.omit_calls(i64 %count) #0 cold noinline optnone {
  call void @xero.record_fault.set(i64 24, i64 %count)
  ret void
}

define internal void @xero.record_fault.end() #0 cold noinline optnone {
  call void @xero.record_fault.set(i64 0, i64 1)
  ret void
}
