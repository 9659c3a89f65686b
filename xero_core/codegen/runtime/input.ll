; Reading text. Standard input is taken from the buffer of C's `stdin`, and no further than is asked for, so C and Xero
; may read in any order. Each system tells where the unread bytes of that buffer are.

@xero.input_buffer = internal global [65536 x i8] zeroinitializer
; Where in the buffer Xero last stopped, and the lines before that place.
@xero.input_stop = internal global ptr @xero.input_buffer
@xero.input_lines = internal global i64 0
@xero.has_read_input = internal global i1 false
@xero.undecoded = internal global [65536 x i8] zeroinitializer
@xero.byte_order_mark = private constant [3 x i8] c"\EF\BB\BF"
@xero.text_code = private constant [13 x i8] c"invalid-text\00"
@xero.text_line = private constant [6 x i8] c"line \00"
@xero.text_of_file = private constant [6 x i8] c" of `\00"
@xero.text_of_input = private constant [19 x i8] c" of standard input\00"
@xero.text_closing = private constant [14 x i8] c" is not UTF-8\00"

declare ptr @memchr(ptr, i32, i64)
declare i32 @setvbuf(ptr, ptr, i32, i64)
declare i32 @getc(ptr)
declare i32 @ungetc(i32, ptr)
declare i32 @ferror(ptr)
declare void @clearerr(ptr)

; Runs before the program does. C's own buffer would be a sixteenth of the size. _IOFBF is 0.
define internal void @xero.prepare_input() #0 noinline optnone {
  %file = call ptr @xero.os.standard_input()
  call i32 @setvbuf(ptr %file, ptr @xero.input_buffer, i32 0, i64 65536)
  ret void
}

; Has C fill its buffer, and gives whether there is a byte to read. A terminal may have more after an end of input.
define internal i1 @xero.peek(ptr %file) #0 noinline optnone {
  call void @clearerr(ptr %file)
  %byte = call i32 @getc(ptr %file)
  call i32 @ungetc(i32 %byte, ptr %file)
  %has_more = icmp sge i32 %byte, 0
  ret i1 %has_more
}

; These two serve a `FILE` that keeps the address of its next byte and an `int` count, which may be negative at the end.
define internal { ptr, i64 } @xero.counted_bytes(ptr %next_part, ptr %count_part) #0 {
  %next = load ptr, ptr %next_part
  %narrow_count = load i32, ptr %count_part
  %count = sext i32 %narrow_count to i64
  %with_next = insertvalue { ptr, i64 } poison, ptr %next, 0
  %unread = insertvalue { ptr, i64 } %with_next, i64 %count, 1
  ret { ptr, i64 } %unread
}

define internal void @xero.skip_counted_bytes(ptr %next_part, ptr %count_part, i64 %count) #0 {
  %next = load ptr, ptr %next_part
  %later = getelementptr i8, ptr %next, i64 %count
  store ptr %later, ptr %next_part
  %unread = load i32, ptr %count_part
  %skipped = trunc i64 %count to i32
  %left = sub i32 %unread, %skipped
  store i32 %left, ptr %count_part
  ret void
}

; Moves some bytes of standard input, if `is_line` none after a line feed. Gives how many, which is zero only at the end.
define internal i64 @xero.take_input(ptr %to, i64 %room, i1 %is_line) #0 {
entry:
  %file = call ptr @xero.os.standard_input()
  br label %look
look:
  %unread = call { ptr, i64 } @xero.os.unread_input(ptr %file)
  %from = extractvalue { ptr, i64 } %unread, 0
  %count = extractvalue { ptr, i64 } %unread, 1
  %most = call i64 @llvm.smin.i64(i64 %count, i64 %room)
  %has_some = icmp sgt i64 %count, 0
  br i1 %has_some, label %some, label %wait
wait:
  call void @xero.flush_if_needed()
  %has_more = call i1 @xero.os.refill_input(ptr %file)
  br i1 %has_more, label %look, label %end
some:
  br i1 %is_line, label %search, label %take
search:
  %line_feed = call ptr @memchr(ptr %from, i32 10, i64 %most)
  %last = ptrtoint ptr %line_feed to i64
  %first = ptrtoint ptr %from to i64
  %before = sub i64 %last, %first
  %whole = add i64 %before, 1
  %is_found = icmp ne ptr %line_feed, null
  %of_line = select i1 %is_found, i64 %whole, i64 %most
  br label %take
take:
  %size = phi i64 [ %most, %some ], [ %of_line, %search ]
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %size, i1 false)
  call void @xero.os.skip_input(ptr %file, i64 %size)
  %stop = getelementptr i8, ptr %from, i64 %size
  store ptr %stop, ptr @xero.input_stop
  ret i64 %size
end:
  ret i64 0
}

; Takes note of what C has read since Xero last did. Gives whether the next byte is the first of the input.
define internal i1 @xero.catch_up_with_c() #0 {
entry:
  %file = call ptr @xero.os.standard_input()
  %unread = call { ptr, i64 } @xero.os.unread_input(ptr %file)
  %next = extractvalue { ptr, i64 } %unread, 0
  %stop = load ptr, ptr @xero.input_stop
  %has_moved = icmp ne ptr %next, %stop
  br i1 %has_moved, label %count, label %end
count:
  call void @xero.count_lines_between(ptr %stop, ptr %next)
  br label %end
end:
  %has_read = load i1, ptr @xero.has_read_input
  store i1 true, ptr @xero.has_read_input
  %is_untouched = icmp eq ptr %next, @xero.input_buffer
  %is_start = select i1 %has_read, i1 false, i1 %is_untouched
  ret i1 %is_start
}

; Counts the lines that C has read from its buffer. Some are missed if C has filled the buffer again meanwhile. What
; `ungetc` pushed back may lie outside the buffer.
define internal void @xero.count_lines_between(ptr %start, ptr %stop) #0 noinline optnone {
entry:
  %starts_inside = icmp uge ptr %start, @xero.input_buffer
  %ends_inside = icmp ule ptr %stop, getelementptr (i8, ptr @xero.input_buffer, i64 65536)
  %is_inside = and i1 %starts_inside, %ends_inside
  br i1 %is_inside, label %loop, label %end
loop:
  %place = phi ptr [ %start, %entry ], [ %later, %one ]
  %has_more = icmp ult ptr %place, %stop
  br i1 %has_more, label %one, label %end
one:
  %byte = load i8, ptr %place
  %is_line_feed = icmp eq i8 %byte, 10
  call void @xero.count_line(i1 %is_line_feed)
  %later = getelementptr i8, ptr %place, i64 1
  br label %loop
end:
  ret void
}

define internal void @xero.count_line(i1 %is_ended) #0 {
  %lines = load i64, ptr @xero.input_lines
  %step = zext i1 %is_ended to i64
  %more_lines = add i64 %lines, %step
  store i64 %more_lines, ptr @xero.input_lines
  ret void
}

; Appends to the empty `text` all that is left of the open `file` or, if that is -1, of standard input. Gives -1 if the file
; cannot be read, -2 if it is not UTF-8, 1 if `is_line` and a line feed ended the text, and else 0.
define internal i32 @xero.read_text(i32 %file, ptr %text, i1 %is_line, i1 %is_start, i64 %site) #0 noinline {
entry:
  %is_file = icmp sge i32 %file, 0
  br label %loop
loop:
  ; The start of a character may be left from the round before.
  %kept = phi i64 [ 0, %entry ], [ %left, %keep ]
  %may_be_marked = phi i1 [ %is_start, %entry ], [ %is_still_start, %keep ]
  %to = getelementptr inbounds i8, ptr @xero.undecoded, i64 %kept
  %room = sub i64 65536, %kept
  br i1 %is_file, label %from_file, label %from_input
from_file:
  %got_from_file = call i64 @xero.os.read(i32 %file, ptr %to, i64 %room)
  %failed = icmp slt i64 %got_from_file, 0
  br i1 %failed, label %unreadable, label %filled
from_input:
  %got_from_input = call i64 @xero.take_input(ptr %to, i64 %room, i1 %is_line)
  br label %filled
filled:
  %got = phi i64 [ %got_from_file, %from_file ], [ %got_from_input, %from_input ]
  %total = add i64 %kept, %got
  %is_over = icmp eq i64 %got, 0
  br i1 %is_over, label %finish, label %decode
decode:
  %last_place = getelementptr i8, ptr getelementptr (i8, ptr @xero.undecoded, i64 -1), i64 %total
  %last = load i8, ptr %last_place
  %is_line_feed = icmp eq i8 %last, 10
  %is_ended = and i1 %is_line, %is_line_feed
  %line_end_size = zext i1 %is_ended to i64
  %stop = sub i64 %total, %line_end_size
  %opening = load i24, ptr @xero.undecoded, align 1
  %mark = load i24, ptr @xero.byte_order_mark, align 1
  %is_like_mark = icmp eq i24 %opening, %mark
  %has_three = icmp sge i64 %stop, 3
  %is_mark = and i1 %is_like_mark, %has_three
  %is_marked = and i1 %may_be_marked, %is_mark
  %start = select i1 %is_marked, i64 3, i64 0
  %from = getelementptr inbounds i8, ptr @xero.undecoded, i64 %start
  %count = sub i64 %stop, %start
  %taken = call i64 @xero.decode(ptr %text, ptr %from, i64 %count, i1 false, i64 %site)
  %left = sub i64 %count, %taken
  br i1 %is_ended, label %finish, label %go_on
go_on:
  %may_be_unfinished = icmp slt i64 %left, 4
  br i1 %may_be_unfinished, label %keep, label %invalid
keep:
  %rest = getelementptr inbounds i8, ptr %from, i64 %taken
  call void @llvm.memmove.p0.p0.i64(ptr @xero.undecoded, ptr %rest, i64 %left, i1 false)
  %took_nothing = icmp eq i64 %left, %total
  %is_still_start = and i1 %may_be_marked, %took_nothing
  br label %loop
finish:
  %unused = phi i64 [ %kept, %filled ], [ %left, %decode ]
  %answer = phi i32 [ 0, %filled ], [ 1, %decode ]
  %is_valid = icmp eq i64 %unused, 0
  br i1 %is_valid, label %end, label %invalid
end:
  ret i32 %answer
unreadable:
  ret i32 -1
invalid:
  ret i32 -2
}

; Appends all that is left of the open `file` or, if that is -1, of standard input. Gives whether it could be read.
define internal i1 @xero.read_bytes(i32 %file, ptr %array, i64 %site) #0 noinline optnone {
entry:
  %is_file = icmp sge i32 %file, 0
  br label %loop
loop:
  br i1 %is_file, label %from_file, label %from_input
from_file:
  %got_from_file = call i64 @xero.os.read(i32 %file, ptr @xero.undecoded, i64 65536)
  br label %filled
from_input:
  %got_from_input = call i64 @xero.take_input(ptr @xero.undecoded, i64 65536, i1 false)
  br label %filled
filled:
  %got = phi i64 [ %got_from_file, %from_file ], [ %got_from_input, %from_input ]
  %has_some = icmp sgt i64 %got, 0
  br i1 %has_some, label %append, label %end
append:
  call void @xero.append_bytes(ptr %array, ptr @xero.undecoded, i64 %got, i64 %site)
  br label %loop
end:
  %is_fine = icmp eq i64 %got, 0
  ret i1 %is_fine
}

; Faults for the file at `path` or, if that is null, for standard input, which is not UTF-8. `text` holds what came before the first wrong byte.
define internal void @xero.invalid_text(ptr %path, ptr %text, i64 %site) #0 cold noreturn noinline optnone {
entry:
  %is_file = icmp ne ptr %path, null
  %input_lines = load i64, ptr @xero.input_lines
  %earlier_lines = select i1 %is_file, i64 0, i64 %input_lines
  %parts = call { ptr, i64, i64 } @xero.parts_of(ptr %text)
  %chars = extractvalue { ptr, i64, i64 } %parts, 0
  %char_shift = extractvalue { ptr, i64, i64 } %parts, 1
  %length = extractvalue { ptr, i64, i64 } %parts, 2
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %one ]
  %lines = phi i64 [ %earlier_lines, %entry ], [ %more_lines, %one ]
  %has_more = icmp slt i64 %index, %length
  br i1 %has_more, label %one, label %report
one:
  %char = call i32 @xero.char_at(ptr %chars, i64 %char_shift, i64 %index)
  %is_line_feed = icmp eq i32 %char, 10
  %step = zext i1 %is_line_feed to i64
  %more_lines = add i64 %lines, %step
  %next = add i64 %index, 1
  br label %loop
report:
  call void @xero.begin_fault(i64 %site, ptr @xero.text_code)
  call void @xero.write_c_string(ptr @xero.text_line)
  %line = add i64 %lines, 1
  call void @xero.print_digits(i64 %line, i64 1)
  br i1 %is_file, label %of_file, label %of_input
of_file:
  call void @xero.write_c_string(ptr @xero.text_of_file)
  %name = call ptr @xero.to_c_string(ptr %path, i64 %site)
  call void @xero.write_c_string(ptr %name)
  call void @xero.write_byte(i8 96)
  br label %end
of_input:
  call void @xero.write_c_string(ptr @xero.text_of_input)
  br label %end
end:
  call void @xero.write_c_string(ptr @xero.text_closing)
  call void @xero.end_fault()
  unreachable
}
