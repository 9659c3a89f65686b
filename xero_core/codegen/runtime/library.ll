; The native functions of the package `xero`: `xero::io::_read_line` is `@xero.io.read_line`. Each takes its arguments
; as any function of the library does, and so a site last. Those for arguments and the environment are in each
; system's file, and those of `xero::fs` in `files.ll`.

@xero.line_feed = private constant i8 10
@xero.three_parts = private constant [7 x i8] c"%s%s%s\00"

declare double @strtod(ptr, ptr)
declare ptr @localeconv()
declare double @atan2(double, double)
declare double @hypot(double, double)

define internal i1 @xero.io.read_input(ptr %text, i1 %is_line, i64 %site) #0 {
entry:
  %is_start = call i1 @xero.catch_up_with_c()
  %answer = call i32 @xero.read_text(i32 -1, ptr %text, i1 %is_line, i1 %is_start, i64 %site)
  %is_invalid = icmp slt i32 %answer, 0
  br i1 %is_invalid, label %fault, label %end
fault:
  call void @xero.invalid_text(ptr null, ptr %text, i64 %site)
  unreachable
end:
  %met_line_feed = icmp eq i32 %answer, 1
  call void @xero.count_line(i1 %met_line_feed)
  ret i1 %met_line_feed
}

define internal void @xero.io.read_input_bytes(ptr %array, i64 %site) #0 {
  call i1 @xero.catch_up_with_c()
  call i1 @xero.read_bytes(i32 -1, ptr %array, i64 %site)
  ret void
}

define internal i1 @xero.io.read_file(ptr %path, ptr %text, i64 %site) #0 noinline optnone {
entry:
  %failure = call i32 @xero.fs.read(ptr %path, ptr %text, i64 %site)
  %is_invalid = icmp slt i32 %failure, 0
  br i1 %is_invalid, label %fault, label %end
fault:
  call void @xero.invalid_text(ptr %path, ptr %text, i64 %site)
  unreachable
end:
  %is_fine = icmp eq i32 %failure, 0
  ret i1 %is_fine
}

define internal i1 @xero.io.write_file(ptr %path, ptr %text, i64 %site) #0 {
  %failure = call i32 @xero.fs.write(ptr %path, ptr %text, i1 false, i64 %site)
  %is_fine = icmp eq i32 %failure, 0
  ret i1 %is_fine
}

define internal void @xero.io.write_bytes(ptr %array, i64 %site) #0 {
  %length_part = getelementptr inbounds i8, ptr %array, i64 8
  %bytes = load ptr, ptr %array
  %count = load i64, ptr %length_part
  call void @xero.write(ptr %bytes, i64 %count)
  ret void
}

define internal void @xero.io.eprint(ptr %text, i64 %site) #0 {
  call void @xero.print_to_errors(ptr %text, i64 0)
  ret void
}

define internal void @xero.io.eprintln(ptr %text, i64 %site) #0 {
  call void @xero.print_to_errors(ptr %text, i64 1)
  ret void
}

; Writes the text and then `line_feeds` line feeds, which is 0 or 1.
define internal void @xero.print_to_errors(ptr %text, i64 %line_feeds) #0 noinline optnone {
  call void @xero.flush()
  %capture = load ptr, ptr @xero.capture
  store ptr null, ptr @xero.capture
  store i32 2, ptr @xero.stream
  %parts = call { ptr, i64, i64 } @xero.parts_of(ptr %text)
  %chars = extractvalue { ptr, i64, i64 } %parts, 0
  %char_shift = extractvalue { ptr, i64, i64 } %parts, 1
  %length = extractvalue { ptr, i64, i64 } %parts, 2
  call void @xero.print_string(ptr %chars, i64 %char_shift, i64 %length)
  call void @xero.write(ptr @xero.line_feed, i64 %line_feeds)
  call void @xero.flush()
  store i32 1, ptr @xero.stream
  store ptr %capture, ptr @xero.capture
  ret void
}

define internal void @xero.os.exit(i32 %status, i64 %site) #0 noreturn noinline optnone {
  call void @xero.abandon_capture()
  call void @xero.flush()
  %low_byte = and i32 %status, 255
  call void @xero.exit(i32 %low_byte)
  unreachable
}

define internal double @xero.time.now(i64 %site) #0 {
  %seconds = call double @xero.os.monotonic_seconds()
  ret double %seconds
}

; The text is a number, so C stops short of its end only where a library has set a locale with another point.
define internal double @xero.str.nearest_float(ptr %text, i64 %site) #0 {
entry:
  %stop_place = alloca ptr
  %bytes = call ptr @xero.to_c_string(ptr %text, i64 %site)
  %read = call double @strtod(ptr %bytes, ptr %stop_place)
  %stop = load ptr, ptr %stop_place
  %next = load i8, ptr %stop
  %is_whole = icmp eq i8 %next, 0
  br i1 %is_whole, label %end, label %again
again:
  %read_again = call double @xero.read_with_locales_point(ptr %bytes, i64 %site)
  br label %end
end:
  %number = phi double [ %read, %entry ], [ %read_again, %again ]
  call void @free(ptr %bytes)
  ret double %number
}

; Reads a number that has a `.`, at which it cuts `bytes` in two. A `struct lconv` starts with the locale's point.
define internal double @xero.read_with_locales_point(ptr %bytes, i64 %site) #0 cold noinline optnone {
  %conventions = call ptr @localeconv()
  %point = load ptr, ptr %conventions
  %point_size = call i64 @strlen(ptr %point)
  %length = call i64 @strlen(ptr %bytes)
  %dot = call ptr @memchr(ptr %bytes, i32 46, i64 %length)
  store i8 0, ptr %dot
  %rest = getelementptr inbounds i8, ptr %dot, i64 1
  %room = add i64 %length, %point_size
  %local = call ptr @xero.allocate(i64 %room, i64 %site)
  call i32 (ptr, i64, ptr, ...) @snprintf(ptr %local, i64 %room, ptr @xero.three_parts, ptr %bytes, ptr %point, ptr %rest)
  %number = call double @strtod(ptr %local, ptr null)
  call void @free(ptr %local)
  ret double %number
}

define internal void @xero.str.encode(ptr %text, ptr %array, i64 %site) #0 {
  %encoded = call { ptr, i64 } @xero.encode(ptr %text, i64 %site)
  %bytes = extractvalue { ptr, i64 } %encoded, 0
  %count = extractvalue { ptr, i64 } %encoded, 1
  call void @xero.append_bytes(ptr %array, ptr %bytes, i64 %count, i64 %site)
  call void @free(ptr %bytes)
  ret void
}

define internal i1 @xero.str.decode(ptr %array, ptr %text, i64 %site) #0 {
  %length_part = getelementptr inbounds i8, ptr %array, i64 8
  %bytes = load ptr, ptr %array
  %count = load i64, ptr %length_part
  %is_valid = call i1 @xero.decode_strictly(ptr %text, ptr %bytes, i64 %count, i64 %site)
  ret i1 %is_valid
}

define internal double @xero.math.atan2(double %y, double %x, i64 %site) #0 alwaysinline {
  %angle = call double @atan2(double %y, double %x)
  ret double %angle
}

define internal double @xero.math.hypot(double %x, double %y, i64 %site) #0 alwaysinline {
  %length = call double @hypot(double %x, double %y)
  ret double %length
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

define internal i64 @xero.str.find_from(ptr %text, ptr %pattern, i64 %start, i64 %site) #0 {
  %parts = call { ptr, i64, i64 } @xero.parts_of(ptr %pattern)
  %data = extractvalue { ptr, i64, i64 } %parts, 0
  %shift = extractvalue { ptr, i64, i64 } %parts, 1
  %length = extractvalue { ptr, i64, i64 } %parts, 2
  %position = call i64 @xero.search(ptr %text, ptr %data, i64 %shift, i64 %length, i64 %start)
  ret i64 %position
}

define internal i64 @xero.str.find_char_from(ptr %text, i32 %char, i64 %start, i64 %site) #0 {
entry:
  %pattern = alloca i32
  %parts = call { ptr, i64, i64 } @xero.parts_of(ptr %text)
  %data = extractvalue { ptr, i64, i64 } %parts, 0
  %shift = extractvalue { ptr, i64, i64 } %parts, 1
  %length = extractvalue { ptr, i64, i64 } %parts, 2
  %is_narrow = icmp eq i64 %shift, 0
  %is_ascii = icmp ult i32 %char, 128
  %is_byte = and i1 %is_narrow, %is_ascii
  br i1 %is_byte, label %narrow, label %wide
narrow:
  %from = getelementptr i8, ptr %data, i64 %start
  %count = sub i64 %length, %start
  %found = call ptr @memchr(ptr %from, i32 %char, i64 %count)
  %address = ptrtoint ptr %found to i64
  %origin = ptrtoint ptr %data to i64
  %distance = sub i64 %address, %origin
  %is_absent = icmp eq ptr %found, null
  %index = select i1 %is_absent, i64 -1, i64 %distance
  ret i64 %index
wide:
  store i32 %char, ptr %pattern
  %position = call i64 @xero.search(ptr %text, ptr %pattern, i64 2, i64 1, i64 %start)
  ret i64 %position
}

define internal void @xero.str.reserve(ptr %text, i64 %count, i64 %site) #0 {
  call ptr @xero.make_room(ptr %text, i64 %count, i64 %site)
  ret void
}
