; Making some bytes all that a file holds, so that a failure leaves a regular file as it was.
;
; The bytes go to a draft beside the file, which then takes its place: not even a kill can harm the file. Where a draft
; cannot stand in for it (hard links, another's file, a folder that cannot be written), the file is overwritten, and
; its old bytes are put back on failure. A name is in the system's form, and a file is a descriptor.

; Only opening tells whether the file exists: asking first would use up a connection of a named pipe on Windows.
define internal i1 @xero.save(ptr %name, ptr %bytes, i64 %count) #0 noinline optnone {
entry:
  %old_file = call i32 @xero.os.open(ptr %name, i32 1)
  %exists = icmp sge i32 %old_file, 0
  %failure = call i32 @xero.failure_unless(i1 %exists)
  ; ENOENT
  %is_missing = icmp eq i32 %failure, 2
  br i1 %is_missing, label %create, label %opened
create:
  %new_file = call i32 @xero.os.create(ptr %name)
  br label %opened
opened:
  %file = phi i32 [ %old_file, %entry ], [ %new_file, %create ]
  %is_open = icmp sge i32 %file, 0
  br i1 %is_open, label %look, label %refused
refused:
  ret i1 false
look:
  %stream = call i32 @xero.os.stream_for(i32 %file, ptr %name)
  %is_stream = icmp sge i32 %stream, 0
  br i1 %is_stream, label %send, label %regular
send:
  %sent = call i64 @xero.write_all(i32 %stream, ptr %bytes, i64 %count)
  call i1 @xero.os.close(i32 %file)
  %is_sent = icmp eq i64 %sent, %count
  ret i1 %is_sent
regular:
  call void @xero.hold_signals()
  call void @xero.os.survive_size_limit()
  %is_saved = call i1 @xero.os.save_regular(i32 %file, ptr %name, i1 %exists, ptr %bytes, i64 %count)
  call void @xero.os.heed_size_limit()
  call void @xero.release_signals()
  ret i1 %is_saved
}

; Adds the bytes to the end of a file. If only some fit they are cut off again, unless another process has added more.
define internal i1 @xero.append(ptr %name, ptr %bytes, i64 %count) #0 noinline optnone {
entry:
  %file = call i32 @xero.os.open(ptr %name, i32 APPEND_FLAGS)
  %is_open = icmp sge i32 %file, 0
  br i1 %is_open, label %write, label %refused
refused:
  ret i1 false
write:
  ; SEEK_END. A pipe has none, and gives -1.
  %old_size = call i64 @xero.os.seek(i32 %file, i32 2)
  call void @xero.os.survive_size_limit()
  %written = call i64 @xero.write_all(i32 %file, ptr %bytes, i64 %count)
  call void @xero.os.heed_size_limit()
  %is_whole = icmp eq i64 %written, %count
  %is_cut = icmp ne i64 %written, %count
  %has_some = icmp sgt i64 %written, 0
  %has_size = icmp sge i64 %old_size, 0
  %is_partial = and i1 %is_cut, %has_some
  %may_undo = and i1 %is_partial, %has_size
  br i1 %may_undo, label %look, label %close
look:
  %size = call i64 @xero.os.seek(i32 %file, i32 2)
  %growth = sub i64 %size, %old_size
  %is_all_ours = icmp eq i64 %growth, %written
  br i1 %is_all_ours, label %undo, label %close
undo:
  call i1 @xero.os.resize(i32 %file, i64 %old_size)
  br label %close
close:
  %is_closed = call i1 @xero.os.close(i32 %file)
  %is_fine = and i1 %is_whole, %is_closed
  ret i1 %is_fine
}

; Writes the bytes and closes the file. A network's disk reports only on closing that it is full.
define internal i1 @xero.fill(i32 %file, ptr %bytes, i64 %count) #0 noinline optnone {
  %written = call i64 @xero.write_all(i32 %file, ptr %bytes, i64 %count)
  %is_closed = call i1 @xero.os.close(i32 %file)
  %is_whole = icmp eq i64 %written, %count
  %is_fine = and i1 %is_whole, %is_closed
  ret i1 %is_fine
}

; Gives how many bytes from the start of the file could be read.
define internal i64 @xero.read_start(ptr %name, ptr %bytes, i64 %count) #0 noinline optnone {
entry:
  %file = call i32 @xero.os.open(ptr %name, i32 0)
  %is_open = icmp sge i32 %file, 0
  br i1 %is_open, label %loop, label %refused
refused:
  ret i64 0
loop:
  %done = phi i64 [ 0, %entry ], [ %more_done, %loop ]
  %to = getelementptr i8, ptr %bytes, i64 %done
  %left = sub i64 %count, %done
  %got = call i64 @xero.os.read(i32 %file, ptr %to, i64 %left)
  %more_done = add i64 %done, %got
  %goes_on = icmp sgt i64 %got, 0
  br i1 %goes_on, label %loop, label %end
end:
  call i1 @xero.os.close(i32 %file)
  ret i64 %done
}

; Overwrites the file in place, and closes it. On failure it puts the old bytes back, which needs no more room than the
; file had.
define internal i1 @xero.overwrite(i32 %file, ptr %name, ptr %bytes, i64 %count) #0 noinline optnone {
entry:
  ; SEEK_END, and then SEEK_SET. A file of the kernel's may have no end.
  %end = call i64 @xero.os.seek(i32 %file, i32 2)
  call i64 @xero.os.seek(i32 %file, i32 0)
  %old_size = call i64 @llvm.smax.i64(i64 %end, i64 0)
  %covered = call i64 @llvm.smin.i64(i64 %old_size, i64 %count)
  %room = add i64 %covered, 1
  %old_bytes = call ptr @malloc(i64 %room)
  %has_room = icmp ne ptr %old_bytes, null
  br i1 %has_room, label %write, label %close
write:
  %kept = call i64 @xero.read_start(ptr %name, ptr %old_bytes, i64 %covered)
  %written = call i64 @xero.write_all(i32 %file, ptr %bytes, i64 %count)
  %is_whole = icmp eq i64 %written, %count
  br i1 %is_whole, label %written_all, label %restore
written_all:
  %was_longer = icmp sgt i64 %old_size, %count
  br i1 %was_longer, label %shorten, label %close
shorten:
  %is_shortened = call i1 @xero.os.resize(i32 %file, i64 %count)
  br i1 %is_shortened, label %close, label %restore
restore:
  call i1 @xero.os.resize(i32 %file, i64 %old_size)
  call i64 @xero.os.seek(i32 %file, i32 0)
  %harmed = call i64 @llvm.smin.i64(i64 %kept, i64 %written)
  call i64 @xero.write_all(i32 %file, ptr %old_bytes, i64 %harmed)
  br label %close
close:
  %is_written = phi i1 [ false, %entry ], [ true, %written_all ], [ true, %shorten ], [ false, %restore ]
  call void @free(ptr %old_bytes)
  %is_closed = call i1 @xero.os.close(i32 %file)
  %is_fine = and i1 %is_written, %is_closed
  ret i1 %is_fine
}
