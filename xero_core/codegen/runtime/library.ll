; The native functions of the package `xero`: `xero::io::_read_line` is `@xero.io.read_line`. Each takes its arguments
; as any function of the library does, and so a site last. Those for arguments and the
; environment are in each system's file.

declare double @strtod(ptr, ptr)

define internal i1 @xero.io.read_input(ptr %text, i1 %is_line, i64 %site) #0 {
  %is_start = call i1 @xero.catch_up_with_c()
  %answer = call i32 @xero.read_text(i32 0, ptr null, ptr %text, i1 %is_line, i1 %is_start, i64 %site)
  %met_line_feed = icmp eq i32 %answer, 1
  call void @xero.count_line(i1 %met_line_feed)
  ret i1 %met_line_feed
}

; Here and in `write_file`, the file may be where the output goes, so that is flushed first.
define internal i1 @xero.io.read_file(ptr %path, ptr %text, i64 %site) #0 noinline optnone {
entry:
  call void @xero.flush_if_needed()
  %name = call ptr @xero.os.file_name(ptr %path, i64 %site)
  %file = call i32 @xero.os.open(ptr %name, i32 0)
  call void @free(ptr %name)
  %is_open = icmp sge i32 %file, 0
  br i1 %is_open, label %read, label %failed
read:
  %answer = call i32 @xero.read_text(i32 %file, ptr %path, ptr %text, i1 false, i1 true, i64 %site)
  call i1 @xero.os.close(i32 %file)
  %is_fine = icmp sge i32 %answer, 0
  ret i1 %is_fine
failed:
  ret i1 false
}

; Writes `text` to a file. The text is encoded first, so that running out of memory leaves the file as it was.
define internal i1 @xero.io.write_file(ptr %path, ptr %text, i64 %site) #0 noinline optnone {
  call void @xero.flush_if_needed()
  %encoded = call { ptr, i64 } @xero.encode(ptr %text, i64 %site)
  %bytes = extractvalue { ptr, i64 } %encoded, 0
  %count = extractvalue { ptr, i64 } %encoded, 1
  %name = call ptr @xero.os.file_name(ptr %path, i64 %site)
  %is_fine = call i1 @xero.save(ptr %name, ptr %bytes, i64 %count)
  call void @free(ptr %name)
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
