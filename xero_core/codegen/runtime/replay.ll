; The log of what a debugged program has got from outside: see `../replay.py`. At its end the program is live, and
; each of these functions appends. Before its end the program is replaying, and the same calls read.

@xero.saved.log_position = external global i64
@xero.saved.is_outside = external global i64
@xero.host.log = external global ptr
@xero.host.log_length = external global i64
@xero.host.log_room = external global i64

define internal i1 @xero.log.is_live() #0 {
  %position = load i64, ptr @xero.saved.log_position
  %length = load i64, ptr @xero.host.log_length
  %is_live = icmp eq i64 %position, %length
  ret i1 %is_live
}

define internal i1 @xero.log.is_inside() #0 {
  %outside = load i64, ptr @xero.saved.is_outside
  %is_inside = icmp ne i64 %outside, 0
  ret i1 %is_inside
}

; Gives whether the call is to be made.
define internal i1 @xero.log.begin() #0 {
  call void @xero.require_effects()
  store i64 1, ptr @xero.saved.is_outside
  %is_live = call i1 @xero.log.is_live()
  ret i1 %is_live
}

define internal void @xero.log.result(ptr %result) #0 {
  store i64 0, ptr @xero.saved.is_outside
  call void @xero.log.bytes(ptr %result, i64 8)
  ret void
}

define internal void @xero.log.bytes(ptr %bytes, i64 %count) #0 {
entry:
  %is_live = call i1 @xero.log.is_live()
  %entry_place = call ptr @xero.log.advance(i64 %count)
  br i1 %is_live, label %append, label %read
append:
  call void @llvm.memcpy.p0.p0.i64(ptr %entry_place, ptr %bytes, i64 %count, i1 false)
  ret void
read:
  call void @llvm.memcpy.p0.p0.i64(ptr %bytes, ptr %entry_place, i64 %count, i1 false)
  ret void
}

; A string that was empty before the call.
define internal void @xero.log.text(ptr %text, i64 %site) #0 {
entry:
  %count_place = alloca i64
  %is_live = call i1 @xero.log.is_live()
  br i1 %is_live, label %append, label %read
append:
  %encoded = call { ptr, i64 } @xero.encode(ptr %text, i64 %site)
  %bytes = extractvalue { ptr, i64 } %encoded, 0
  %count = extractvalue { ptr, i64 } %encoded, 1
  store i64 %count, ptr %count_place
  call void @xero.log.bytes(ptr %count_place, i64 8)
  call void @xero.log.bytes(ptr %bytes, i64 %count)
  call void @free(ptr %bytes)
  ret void
read:
  call void @xero.log.bytes(ptr %count_place, i64 8)
  %logged_count = load i64, ptr %count_place
  %logged = call ptr @xero.log.advance(i64 %logged_count)
  call i1 @xero.decode_strictly(ptr %text, ptr %logged, i64 %logged_count, i64 %site)
  ret void
}

; Gives the address of the next `count` bytes, and moves past them. The debugger makes room at the end.
define internal ptr @xero.log.advance(i64 %count) #0 {
entry:
  %position = load i64, ptr @xero.saved.log_position
  %later = add i64 %position, %count
  %room = load i64, ptr @xero.host.log_room
  %fits = icmp sle i64 %later, %room
  br i1 %fits, label %end, label %grow
grow:
  call i64 @xero.suspend(i64 12, i64 %later)
  br label %end
end:
  %length = load i64, ptr @xero.host.log_length
  %longest = call i64 @llvm.smax.i64(i64 %length, i64 %later)
  store i64 %longest, ptr @xero.host.log_length
  store i64 %later, ptr @xero.saved.log_position
  %log = load ptr, ptr @xero.host.log
  %place = getelementptr i8, ptr %log, i64 %position
  ret ptr %place
}
