; Keeps what each `print` last wrote, for an editor. Only a recorded run uses this; see `../recording.py`.
;
; An excerpt is a length and the first 240 bytes. A slot is a state and two excerpts. The state is twice the number of
; prints, plus the index of the valid excerpt: the other one is written first, so the process may be killed at any time.
; Prints nest through `@print`. Each open one has its slot, where in the buffer its unseen bytes start, what it has yet
; to add to the state, and its excerpt. Those more than 16 deep are only counted.
; A print that a string captures is no output, and is left out.

@xero.open_prints = internal global [16 x { ptr, i64, i64, [248 x i8] }] zeroinitializer
@xero.print_depth = internal global i64 0

define internal void @xero.begin_print(ptr %slot) #0 noinline optnone {
entry:
  %capture = load ptr, ptr @xero.capture
  %is_output = icmp eq ptr %capture, null
  br i1 %is_output, label %begin, label %end
end:
  ret void
begin:
  %depth = load i64, ptr @xero.print_depth
  %deeper = add i64 %depth, 1
  store i64 %deeper, ptr @xero.print_depth
  %has_room = icmp ult i64 %depth, 16
  br i1 %has_room, label %open, label %count
open:
  %print = getelementptr [272 x i8], ptr @xero.open_prints, i64 %depth
  %start_part = getelementptr i8, ptr %print, i64 8
  %uncounted_part = getelementptr i8, ptr %print, i64 16
  %excerpt = getelementptr i8, ptr %print, i64 24
  %buffered = load i64, ptr @xero.buffered
  store ptr %slot, ptr %print
  store i64 %buffered, ptr %start_part
  store i64 2, ptr %uncounted_part
  store i64 0, ptr %excerpt
  ret void
count:
  %state = load i64, ptr %slot
  %counted = add i64 %state, 2
  store i64 %counted, ptr %slot
  ret void
}

define internal void @xero.end_print() #0 noinline optnone {
entry:
  %capture = load ptr, ptr @xero.capture
  %is_output = icmp eq ptr %capture, null
  br i1 %is_output, label %close, label %end
close:
  %deeper = load i64, ptr @xero.print_depth
  %depth = sub i64 %deeper, 1
  store i64 %depth, ptr @xero.print_depth
  call void @xero.record_print(i64 %depth)
  br label %end
end:
  ret void
}

; Brings each open print's excerpt up to date, before the buffer is emptied. A fault's report is no part of any print.
define internal void @xero.record_open_prints() #0 noinline optnone {
entry:
  %stream = load i32, ptr @xero.stream
  %is_output = icmp eq i32 %stream, 1
  %open = load i64, ptr @xero.print_depth
  %is_deep = icmp ugt i64 %open, 16
  %kept = select i1 %is_deep, i64 16, i64 %open
  %count = select i1 %is_output, i64 %kept, i64 0
  br label %loop
loop:
  %depth = phi i64 [ 0, %entry ], [ %next, %one ]
  %has_more = icmp ult i64 %depth, %count
  br i1 %has_more, label %one, label %end
one:
  call void @xero.record_print(i64 %depth)
  %next = add i64 %depth, 1
  br label %loop
end:
  ret void
}

; Adds the unseen bytes to an open print's excerpt, and puts that in its slot.
define internal void @xero.record_print(i64 %depth) #0 noinline optnone {
entry:
  %is_kept = icmp ult i64 %depth, 16
  br i1 %is_kept, label %record, label %end
record:
  %print = getelementptr [272 x i8], ptr @xero.open_prints, i64 %depth
  %start_part = getelementptr i8, ptr %print, i64 8
  %uncounted_part = getelementptr i8, ptr %print, i64 16
  %excerpt = getelementptr i8, ptr %print, i64 24
  %text = getelementptr i8, ptr %print, i64 32

  %start = load i64, ptr %start_part
  %buffered = load i64, ptr @xero.buffered
  %unseen = sub i64 %buffered, %start
  %length = load i64, ptr %excerpt
  %room = sub i64 240, %length
  %fits = icmp ult i64 %unseen, %room
  %taken = select i1 %fits, i64 %unseen, i64 %room
  %from = getelementptr i8, ptr @xero.buffer, i64 %start
  %to = getelementptr i8, ptr %text, i64 %length
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %taken, i1 false)
  %new_length = add i64 %length, %taken
  store i64 %new_length, ptr %excerpt
  store i64 0, ptr %start_part

  %slot = load ptr, ptr %print
  %state = load i64, ptr %slot
  %switched = xor i64 %state, 1
  %spare_index = and i64 %switched, 1
  %excerpts = getelementptr i8, ptr %slot, i64 8
  %spare = getelementptr [248 x i8], ptr %excerpts, i64 %spare_index
  %size = add i64 %new_length, 8
  call void @llvm.memcpy.p0.p0.i64(ptr %spare, ptr %excerpt, i64 %size, i1 false)
  %uncounted = load i64, ptr %uncounted_part
  store i64 0, ptr %uncounted_part
  %new_state = add i64 %switched, %uncounted
  store atomic i64 %new_state, ptr %slot release, align 8
  br label %end
end:
  ret void
}
