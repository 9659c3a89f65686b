; Buffered output. A fault's report uses the same buffer, once it has been flushed and pointed at standard error.
; So does a string that captures the output: see `formats.ll`.

@xero.buffer = internal global [65536 x i8] zeroinitializer
@xero.buffered = internal global i64 0
@xero.stream = internal global i32 1
@xero.flushes_lines = internal global i1 false
@xero.capture = internal global ptr null
@xero.capture_start = internal global i64 0
@xero.line_setting = private constant [19 x i8] c"XERO_LINE_BUFFERED\00"
@xero.write_error = private constant [39 x i8] c"error: cannot write to standard output\00"

declare ptr @getenv(ptr)
declare i64 @strlen(ptr)
declare i32 @fflush(ptr)
declare void @perror(ptr)
declare void @exit(i32) noreturn

define internal i32 @xero.run(ptr %program) #0 noinline optnone {
  %setting = call ptr @getenv(ptr @xero.line_setting)
  %is_asked = icmp ne ptr %setting, null
  %is_terminal = call i1 @xero.os.is_terminal()
  %flushes = or i1 %is_asked, %is_terminal
  store i1 %flushes, ptr @xero.flushes_lines
  %status = call i32 @xero.os.run(ptr %program)
  call void @xero.flush()
  ; The JIT does not leave through `exit`, and the program may have written to files of C's.
  call i32 @fflush(ptr null)
  %low_byte = and i32 %status, 255
  ret i32 %low_byte
}

; Gives how many of the bytes could be written. After a signal they go in small pieces, so that a slow reader shows progress.
define internal i64 @xero.write_all(i32 %file, ptr %bytes, i64 %count) #0 noinline optnone {
entry:
  br label %loop
loop:
  %done = phi i64 [ 0, %entry ], [ %more_done, %write ]
  %left = sub i64 %count, %done
  %has_more = icmp sgt i64 %left, 0
  br i1 %has_more, label %look, label %end
look:
  %signal = load volatile i32, ptr @xero.signal
  %is_ending = icmp ne i32 %signal, 0
  br i1 %is_ending, label %ending, label %write
ending:
  call void @xero.os.restart_deadline()
  br label %write
write:
  %most = phi i64 [ 1048576, %look ], [ 4096, %ending ]
  %is_last = icmp slt i64 %left, %most
  %size = select i1 %is_last, i64 %left, i64 %most
  %from = getelementptr i8, ptr %bytes, i64 %done
  %written = call i64 @xero.os.write(i32 %file, ptr %from, i64 %size)
  %more_done = add i64 %done, %written
  %wrote = icmp sge i64 %written, 0
  br i1 %wrote, label %loop, label %end
end:
  ret i64 %done
}

; Gives whether all of it could be written.
define internal i1 @xero.try_flush() #0 noinline optnone {
  call void @xero.hold_signals()
  call void @xero.before_flush()
  %count = load i64, ptr @xero.buffered
  %stream = load i32, ptr @xero.stream
  store i64 0, ptr @xero.buffered
  %written = call i64 @xero.write_all(i32 %stream, ptr @xero.buffer, i64 %count)
  call void @xero.release_signals()
  %is_fine = icmp eq i64 %written, %count
  ret i1 %is_fine
}

; If the reader has gone, the program ends in silence, with the status that a shell gives for SIGPIPE.
define internal void @xero.flush() #0 noinline optnone {
entry:
  %is_fine = call i1 @xero.try_flush()
  %stream = load i32, ptr @xero.stream
  %is_report = icmp eq i32 %stream, 2
  %goes_on = or i1 %is_fine, %is_report
  br i1 %goes_on, label %end, label %failed
failed:
  ; Ctrl+C ends a pipe's reader too, and then the signal is the cause.
  %signal = load volatile i32, ptr @xero.signal
  %is_signalled = icmp ne i32 %signal, 0
  br i1 %is_signalled, label %signalled, label %why
signalled:
  call void @xero.os.end_by_signal()
  unreachable
why:
  %is_closed = call i1 @xero.os.pipe_was_closed()
  br i1 %is_closed, label %closed, label %complain
closed:
  call void @xero.exit(i32 141)
  unreachable
complain:
  call void @perror(ptr @xero.write_error)
  call void @xero.exit(i32 1)
  unreachable
end:
  ret void
}

define internal void @xero.flush_if_needed() #0 {
entry:
  %count = load i64, ptr @xero.buffered
  %is_empty = icmp eq i64 %count, 0
  br i1 %is_empty, label %end, label %flush
flush:
  call void @xero.flush()
  br label %end
end:
  ret void
}

; Drops the output that a string was capturing, since the program is ending and that must not come out.
define internal void @xero.abandon_capture() #0 cold noinline optnone {
entry:
  %text = load ptr, ptr @xero.capture
  %is_capturing = icmp ne ptr %text, null
  br i1 %is_capturing, label %abandon, label %end
abandon:
  %start = load i64, ptr @xero.capture_start
  store i64 %start, ptr @xero.buffered
  store ptr null, ptr @xero.capture
  br label %end
end:
  ret void
}

define internal void @xero.write_byte(i8 %byte) #0 noinline {
entry:
  %used = load i64, ptr @xero.buffered
  %is_near_end = icmp ugt i64 %used, 65532
  br i1 %is_near_end, label %near_end, label %put
near_end:
  tail call void @xero.write_near_end(i8 %byte)
  ret void
put:
  call void @xero.put_byte(i8 %byte, i1 false)
  ret void
}

; The first of a character's several bytes never goes among the buffer's last three. So a full buffer ends in a whole
; character, which a capture can decode.
define internal void @xero.write_near_end(i8 %byte) #0 noinline optnone {
entry:
  %is_lead = icmp uge i8 %byte, 192
  br i1 %is_lead, label %make_room, label %put
make_room:
  call void @xero.flush()
  br label %put
put:
  %used = load i64, ptr @xero.buffered
  %is_last = icmp eq i64 %used, 65535
  call void @xero.put_byte(i8 %byte, i1 %is_last)
  ret void
}

define internal void @xero.put_byte(i8 %byte, i1 %fills) #0 alwaysinline {
entry:
  %used = load i64, ptr @xero.buffered
  %to = getelementptr inbounds i8, ptr @xero.buffer, i64 %used
  store i8 %byte, ptr %to
  %now_used = add i64 %used, 1
  fence syncscope("singlethread") release
  store i64 %now_used, ptr @xero.buffered
  %is_line_feed = icmp eq i8 %byte, 10
  %flushes_lines = load i1, ptr @xero.flushes_lines
  %ends_line = and i1 %is_line_feed, %flushes_lines
  %must_flush = or i1 %fills, %ends_line
  br i1 %must_flush, label %flush, label %end
flush:
  call void @xero.flush()
  br label %end
end:
  ret void
}

define internal void @xero.write(ptr %bytes, i64 %count) #0 noinline {
entry:
  %used = load i64, ptr @xero.buffered
  %now_used = add i64 %used, %count
  %fills = icmp ugt i64 %now_used, 65533
  %flushes_lines = load i1, ptr @xero.flushes_lines
  %is_slow = or i1 %fills, %flushes_lines
  br i1 %is_slow, label %slow, label %fast
fast:
  %to = getelementptr inbounds i8, ptr @xero.buffer, i64 %used
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %bytes, i64 %count, i1 false)
  fence syncscope("singlethread") release
  store i64 %now_used, ptr @xero.buffered
  ret void
slow:
  call void @xero.hold_signals()
  br label %loop
loop:
  %index = phi i64 [ 0, %slow ], [ %next, %one ]
  %has_more = icmp ult i64 %index, %count
  br i1 %has_more, label %one, label %end
one:
  %from = getelementptr inbounds i8, ptr %bytes, i64 %index
  %byte = load i8, ptr %from
  call void @xero.write_byte(i8 %byte)
  %next = add i64 %index, 1
  br label %loop
end:
  call void @xero.release_signals()
  ret void
}

define internal void @xero.write_c_string(ptr %text) #0 noinline optnone {
  %count = call i64 @strlen(ptr %text)
  call void @xero.write(ptr %text, i64 %count)
  ret void
}

; Prints a character as UTF-8, and never only a part of it. NUL prints nothing.
define internal void @xero.print_char(i32 %char) #0 noinline {
entry:
  %is_ascii = icmp ult i32 %char, 128
  br i1 %is_ascii, label %ascii, label %lead
ascii:
  %is_nul = icmp eq i32 %char, 0
  br i1 %is_nul, label %end, label %byte
byte:
  %only = trunc i32 %char to i8
  call void @xero.write_byte(i8 %only)
  ret void
lead:
  call void @xero.hold_signals()
  %needs_three = icmp uge i32 %char, 2048
  %needs_four = icmp uge i32 %char, 65536
  %short_shift = select i1 %needs_three, i32 12, i32 6
  %first_shift = select i1 %needs_four, i32 18, i32 %short_shift
  %short_mark = select i1 %needs_three, i32 224, i32 192
  %mark = select i1 %needs_four, i32 240, i32 %short_mark
  %top = lshr i32 %char, %first_shift
  %marked = or i32 %top, %mark
  %first = trunc i32 %marked to i8
  call void @xero.write_byte(i8 %first)
  br label %trail
trail:
  %last_shift = phi i32 [ %first_shift, %lead ], [ %shift, %trail ]
  %shift = sub i32 %last_shift, 6
  %shifted = lshr i32 %char, %shift
  %bits = and i32 %shifted, 63
  %continuation = or i32 %bits, 128
  %later = trunc i32 %continuation to i8
  call void @xero.write_byte(i8 %later)
  %is_last = icmp eq i32 %shift, 0
  br i1 %is_last, label %whole, label %trail
whole:
  call void @xero.release_signals()
  br label %end
end:
  ret void
}

; Prints characters. A visible ASCII character goes straight into the buffer, unless it would fill it.
define internal void @xero.print_string(ptr %chars, i64 %char_shift, i64 %count) #0 noinline {
entry:
  %first_used = load i64, ptr @xero.buffered
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %direct ], [ %next, %general ]
  %used = phi i64 [ %first_used, %entry ], [ %one_more, %direct ], [ %reloaded, %general ]
  %has_more = icmp slt i64 %index, %count
  br i1 %has_more, label %one, label %end
one:
  %char = call i32 @xero.char_at(ptr %chars, i64 %char_shift, i64 %index)
  %next = add i64 %index, 1
  %above_blank = sub i32 %char, 32
  %is_visible = icmp ult i32 %above_blank, 96
  %has_room = icmp ult i64 %used, 65535
  %is_direct = and i1 %is_visible, %has_room
  br i1 %is_direct, label %direct, label %general
direct:
  %to = getelementptr inbounds i8, ptr @xero.buffer, i64 %used
  %byte = trunc i32 %char to i8
  store i8 %byte, ptr %to
  %one_more = add i64 %used, 1
  br label %loop
general:
  fence syncscope("singlethread") release
  store i64 %used, ptr @xero.buffered
  call void @xero.print_char(i32 %char)
  %reloaded = load i64, ptr @xero.buffered
  br label %loop
end:
  fence syncscope("singlethread") release
  store i64 %used, ptr @xero.buffered
  ret void
}
