; The native functions of the package `xero`: `xero::io::_read_line` is `@xero.io.read_line`. Each takes its arguments
; as any function of the library does, and so a site last.

; A reader is where its unread bytes start and end, a `FILE` or else null for standard input, and a buffer.
@xero.input = internal global { i64, i64, ptr, [65536 x i8] } zeroinitializer
@xero.reading_mode = private constant [3 x i8] c"rb\00"
@xero.writing_mode = private constant [3 x i8] c"wb\00"
@xero.arguments = internal global ptr null
@xero.argument_count = internal global i32 0

declare ptr @memchr(ptr, i32, i64)
declare ptr @fopen(ptr, ptr)
declare i64 @fread(ptr, i64, i64, ptr)
declare i64 @fwrite(ptr, i64, i64, ptr)
declare i32 @ferror(ptr)
declare i32 @fclose(ptr)
declare double @strtod(ptr, ptr)

; Appends to `text` all that is left or, if `is_line`, what comes before the next line feed. Gives whether it met one.
define internal i1 @xero.read_text(ptr %reader, ptr %text, i1 %is_line, i64 %site) #0 noinline {
entry:
  %end_part = getelementptr inbounds i8, ptr %reader, i64 8
  %file_part = getelementptr inbounds i8, ptr %reader, i64 16
  %buffer = getelementptr inbounds i8, ptr %reader, i64 24
  br label %loop
loop:
  %start = load i64, ptr %reader
  %end = load i64, ptr %end_part
  %count = sub i64 %end, %start
  %from = getelementptr inbounds i8, ptr %buffer, i64 %start
  br i1 %is_line, label %search, label %take_all
search:
  %line_feed = call ptr @memchr(ptr %from, i32 10, i64 %count)
  %is_found = icmp ne ptr %line_feed, null
  br i1 %is_found, label %take_line, label %take_all
take_line:
  %stop = ptrtoint ptr %line_feed to i64
  %first = ptrtoint ptr %from to i64
  %size = sub i64 %stop, %first
  call i64 @xero.decode(ptr %text, ptr %from, i64 %size, i1 true, i64 %site)
  %at_line_feed = add i64 %start, %size
  %next_start = add i64 %at_line_feed, 1
  store i64 %next_start, ptr %reader
  ret i1 true
take_all:
  %taken = call i64 @xero.decode(ptr %text, ptr %from, i64 %count, i1 false, i64 %site)
  %left = sub i64 %count, %taken
  %unfinished = getelementptr inbounds i8, ptr %from, i64 %taken
  call void @llvm.memmove.p0.p0.i64(ptr %buffer, ptr %unfinished, i64 %left, i1 false)
  store i64 0, ptr %reader
  %to = getelementptr inbounds i8, ptr %buffer, i64 %left
  %room = sub i64 65536, %left
  %file = load ptr, ptr %file_part
  %is_file = icmp ne ptr %file, null
  call void @xero.flush_if_needed()
  br i1 %is_file, label %from_file, label %from_input
from_file:
  %got_from_file = call i64 @fread(ptr %to, i64 1, i64 %room, ptr %file)
  br label %filled
from_input:
  %got_from_input = call i64 @xero.os.read_input(ptr %to, i64 %room)
  br label %filled
filled:
  %got = phi i64 [ %got_from_file, %from_file ], [ %got_from_input, %from_input ]
  %new_end = add i64 %left, %got
  store i64 %new_end, ptr %end_part
  %has_more = icmp sgt i64 %got, 0
  br i1 %has_more, label %loop, label %finish
finish:
  call i64 @xero.decode(ptr %text, ptr %buffer, i64 %left, i1 true, i64 %site)
  store i64 0, ptr %end_part
  ret i1 false
}

define internal i1 @xero.io.read_input(ptr %text, i1 %is_line, i64 %site) #0 {
  %met_line_feed = call i1 @xero.read_text(ptr @xero.input, ptr %text, i1 %is_line, i64 %site)
  ret i1 %met_line_feed
}

; The file may be where the output goes, so that is flushed first.
define internal ptr @xero.open_file(ptr %path, ptr %mode, i64 %site) #0 noinline optnone {
  call void @xero.flush_if_needed()
  %name = call ptr @xero.to_c_string(ptr %path, i64 %site)
  %file = call ptr @fopen(ptr %name, ptr %mode)
  call void @free(ptr %name)
  ret ptr %file
}

; Gives whether all went well with the file.
define internal i1 @xero.close_file(ptr %file) #0 noinline optnone {
  %error = call i32 @ferror(ptr %file)
  %closing_error = call i32 @fclose(ptr %file)
  %errors = or i32 %error, %closing_error
  %is_fine = icmp eq i32 %errors, 0
  ret i1 %is_fine
}

define internal i1 @xero.io.read_file(ptr %path, ptr %text, i64 %site) #0 noinline optnone {
entry:
  %reader = alloca { i64, i64, ptr, [65536 x i8] }
  %file = call ptr @xero.open_file(ptr %path, ptr @xero.reading_mode, i64 %site)
  %is_open = icmp ne ptr %file, null
  br i1 %is_open, label %read, label %failed
read:
  %end_part = getelementptr inbounds i8, ptr %reader, i64 8
  %file_part = getelementptr inbounds i8, ptr %reader, i64 16
  store i64 0, ptr %reader
  store i64 0, ptr %end_part
  store ptr %file, ptr %file_part
  call i1 @xero.read_text(ptr %reader, ptr %text, i1 false, i64 %site)
  %is_fine = call i1 @xero.close_file(ptr %file)
  ret i1 %is_fine
failed:
  ret i1 false
}

; The text is encoded first, so that running out of memory leaves the file as it was.
define internal i1 @xero.io.write_file(ptr %path, ptr %text, i64 %site) #0 noinline optnone {
entry:
  %encoded = call { ptr, i64 } @xero.encode(ptr %text, i64 %site)
  %bytes = extractvalue { ptr, i64 } %encoded, 0
  %count = extractvalue { ptr, i64 } %encoded, 1
  %file = call ptr @xero.open_file(ptr %path, ptr @xero.writing_mode, i64 %site)
  %is_open = icmp ne ptr %file, null
  br i1 %is_open, label %write, label %end
write:
  call i64 @fwrite(ptr %bytes, i64 1, i64 %count, ptr %file)
  %is_written = call i1 @xero.close_file(ptr %file)
  br label %end
end:
  %is_fine = phi i1 [ false, %entry ], [ %is_written, %write ]
  call void @free(ptr %bytes)
  ret i1 %is_fine
}

define internal void @xero.io.eprintln(ptr %text, i64 %site) #0 noinline optnone {
  call void @xero.flush()
  %capture = load ptr, ptr @xero.capture
  store ptr null, ptr @xero.capture
  store i32 2, ptr @xero.stream
  %length_part = getelementptr inbounds i8, ptr %text, i64 8
  %chars = load ptr, ptr %text
  %length = load i64, ptr %length_part
  call void @xero.print_string(ptr %chars, i64 %length)
  call void @xero.write_byte(i8 10)
  call void @xero.flush()
  store i32 1, ptr @xero.stream
  store ptr %capture, ptr @xero.capture
  ret void
}

; The program's name is number 0.
define internal i1 @xero.os.read_argument(i32 %number, ptr %text, i64 %site) #0 noinline optnone {
entry:
  %count = load i32, ptr @xero.argument_count
  %is_given = icmp ult i32 %number, %count
  br i1 %is_given, label %read, label %end
read:
  %arguments = load ptr, ptr @xero.arguments
  %place = getelementptr inbounds ptr, ptr %arguments, i32 %number
  %argument = load ptr, ptr %place
  call void @xero.decode_c_string(ptr %text, ptr %argument, i64 %site)
  br label %end
end:
  ret i1 %is_given
}

define internal i1 @xero.os.read_variable(ptr %name, ptr %text, i64 %site) #0 noinline optnone {
entry:
  %c_name = call ptr @xero.to_c_string(ptr %name, i64 %site)
  %value = call ptr @getenv(ptr %c_name)
  call void @free(ptr %c_name)
  %is_set = icmp ne ptr %value, null
  br i1 %is_set, label %read, label %end
read:
  call void @xero.decode_c_string(ptr %text, ptr %value, i64 %site)
  br label %end
end:
  ret i1 %is_set
}

define internal void @xero.os.exit(i32 %status, i64 %site) #0 noreturn noinline optnone {
  call void @xero.abandon_capture()
  call void @xero.flush()
  %low_byte = and i32 %status, 255
  call void @exit(i32 %low_byte)
  unreachable
}

define internal double @xero.time.now(i64 %site) #0 {
  %seconds = call double @xero.os.monotonic_seconds()
  ret double %seconds
}

define internal double @xero.str.nearest_float(ptr %text, i64 %site) #0 {
  %bytes = call ptr @xero.to_c_string(ptr %text, i64 %site)
  %number = call double @strtod(ptr %bytes, ptr null)
  call void @free(ptr %bytes)
  ret double %number
}

define internal void @xero.prefetch(ptr %address, i64 %site) #0 alwaysinline {
  call void @llvm.prefetch.p0(ptr %address, i32 0, i32 3, i32 1)
  ret void
}

define internal void @xero.copy_elements(ptr %to, ptr %from, i64 %count, i64 %size, i64 %site) #0 alwaysinline {
  %bytes = mul i64 %count, %size
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %bytes, i1 false)
  ret void
}

define internal void @xero.str.reserve(ptr %text, i64 %count, i64 %site) #0 {
  call ptr @xero.make_room(ptr %text, i64 %count, i64 %site)
  ret void
}
