; The standard streams on Windows. A console takes and gives UTF-16, so its code page is neither used nor changed.

; Three zeros, so that there are always three bytes to look back on, and then the UTF-8 that is to be shown.
@xero.unshown = internal global [8200 x i8] zeroinitializer
@xero.unshown_count = internal global i32 0
@xero.utf8_locale = private constant [6 x i8] c".UTF8\00"

declare i32 @_write(i32, ptr, i32)
declare i32 @_isatty(i32)
declare i32 @_setmode(i32, i32)
declare ptr @setlocale(i32, ptr)
declare ptr @__acrt_iob_func(i32)
declare i32 @_get_stream_buffer_pointers(ptr, ptr, ptr, ptr)
declare i32 @_crt_atexit(ptr)
declare i32 @GetConsoleMode(ptr, ptr)
declare i32 @ReadConsoleW(ptr, ptr, i32, ptr, ptr)
declare i32 @WriteConsoleW(ptr, ptr, i32, ptr, ptr)
declare void @SetLastError(i32)

; With UTF-8 for LC_CTYPE, C too understands the program's strings, as names of files and at a console.
define internal void @xero.prepare_streams() #0 noinline optnone {
  call ptr @setlocale(i32 2, ptr @xero.utf8_locale)
  call void @xero.set_stream_mode(i32 0)
  call void @xero.set_stream_mode(i32 1)
  call void @xero.set_stream_mode(i32 2)
  call i32 @_crt_atexit(ptr @xero.os.give_back_input)
  ret void
}

; _O_BINARY keeps the bytes as they are. C converts for a console only in _O_TEXT.
define internal void @xero.set_stream_mode(i32 %stream) #0 noinline optnone {
  %is_console = call i1 @xero.is_console(i32 %stream)
  %mode = select i1 %is_console, i32 16384, i32 32768
  call i32 @_setmode(i32 %stream, i32 %mode)
  ret void
}

; Whether the stream is a console. `_isatty` is quick, but is true of `NUL` too. A console that is open only for writing,
; as after `> CON`, does not tell its mode, but it takes an empty text.
define internal i1 @xero.is_console(i32 %stream) #0 noinline optnone {
entry:
  %number = alloca i32
  %device = call i32 @_isatty(i32 %stream)
  %is_device = icmp ne i32 %device, 0
  br i1 %is_device, label %ask, label %other
ask:
  %handle = call ptr @_get_osfhandle(i32 %stream)
  %answer = call i32 @GetConsoleMode(ptr %handle, ptr %number)
  %has_mode = icmp ne i32 %answer, 0
  br i1 %has_mode, label %console, label %try
console:
  ret i1 true
try:
  %tried = call i32 @WriteConsoleW(ptr %handle, ptr %number, i32 0, ptr %number, ptr null)
  %takes_text = icmp ne i32 %tried, 0
  ret i1 %takes_text
other:
  ret i1 false
}

define internal i1 @xero.os.is_terminal() #0 {
  %is_terminal = call i1 @xero.is_console(i32 1)
  ret i1 %is_terminal
}

define internal i64 @xero.os.write(i32 %stream, ptr %bytes, i64 %count) #0 noinline optnone {
entry:
  %narrow_count = trunc i64 %count to i32
  %is_console = call i1 @xero.is_console(i32 %stream)
  br i1 %is_console, label %show, label %write
show:
  %shown = call i64 @xero.show(i32 %stream, ptr %bytes, i32 %narrow_count)
  ret i64 %shown
write:
  %written = call i64 @write(i32 %stream, ptr %bytes, i32 %narrow_count)
  ret i64 %written
}

; Gives how many of the bytes it took, or -1. The start of a character waits for the next call.
define internal i64 @xero.show(i32 %stream, ptr %bytes, i32 %count) #0 noinline optnone {
entry:
  %wide = alloca [8200 x i16]
  %written = alloca i32
  %start = getelementptr i8, ptr @xero.unshown, i64 3
  %kept = load i32, ptr @xero.unshown_count
  %taken = call i32 @llvm.umin.i32(i32 %count, i32 8192)
  %to = getelementptr i8, ptr %start, i32 %kept
  call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr %bytes, i32 %taken, i1 false)
  %total = add i32 %kept, %taken
  %stop = getelementptr i8, ptr %start, i32 %total
  %left = call i32 @xero.unfinished_bytes(ptr %stop)
  %whole = sub i32 %total, %left
  %units = call i32 @MultiByteToWideChar(i32 65001, i32 0, ptr %start, i32 %whole, ptr %wide, i32 8200)
  %rest = getelementptr i8, ptr %start, i32 %whole
  call void @llvm.memmove.p0.p0.i32(ptr %start, ptr %rest, i32 %left, i1 false)
  store i32 %left, ptr @xero.unshown_count
  %handle = call ptr @_get_osfhandle(i32 %stream)
  %answer = call i32 @WriteConsoleW(ptr %handle, ptr %wide, i32 %units, ptr %written, ptr null)
  %failed = icmp eq i32 %answer, 0
  %wide_taken = zext i32 %taken to i64
  %result = select i1 %failed, i64 -1, i64 %wide_taken
  ret i64 %result
}

; How many of the bytes before `stop` are a character that is not whole yet.
define internal i32 @xero.unfinished_bytes(ptr %stop) #0 noinline optnone {
  %last_place = getelementptr i8, ptr %stop, i64 -1
  %second_place = getelementptr i8, ptr %stop, i64 -2
  %third_place = getelementptr i8, ptr %stop, i64 -3
  %last = load i8, ptr %last_place
  %second = load i8, ptr %second_place
  %third = load i8, ptr %third_place
  %has_one = icmp uge i8 %last, 192
  %has_two = icmp uge i8 %second, 224
  %has_three = icmp uge i8 %third, 240
  %none_or_three = select i1 %has_three, i32 3, i32 0
  %more = select i1 %has_two, i32 2, i32 %none_or_three
  %count = select i1 %has_one, i32 1, i32 %more
  ret i32 %count
}

; ERROR_BROKEN_PIPE, ERROR_NO_DATA or ERROR_PIPE_NOT_CONNECTED
define internal i1 @xero.os.pipe_was_closed() #0 {
  %error = call i32 @GetLastError()
  %is_broken = icmp eq i32 %error, 109
  %is_closing = icmp eq i32 %error, 232
  %is_disconnected = icmp eq i32 %error, 233
  %has_no_reader = or i1 %is_closing, %is_disconnected
  %is_closed = or i1 %is_broken, %has_no_reader
  ret i1 %is_closed
}

; Flushes C's output if there is any. Asking first is cheaper than an empty flush, which takes a lock.
define internal void @xero.os.flush_c_output() #0 {
entry:
  %base_place = alloca ptr
  %next_place = alloca ptr
  %file = call ptr @__acrt_iob_func(i32 1)
  call i32 @_get_stream_buffer_pointers(ptr %file, ptr %base_place, ptr %next_place, ptr null)
  %base_part = load ptr, ptr %base_place
  %next_part = load ptr, ptr %next_place
  %base = load ptr, ptr %base_part
  %next = load ptr, ptr %next_part
  %is_empty = icmp eq ptr %base, %next
  br i1 %is_empty, label %end, label %flush
flush:
  call i32 @fflush(ptr %file)
  br label %end
end:
  ret void
}

define internal ptr @xero.os.standard_input() #0 {
  %file = call ptr @__acrt_iob_func(i32 0)
  ret ptr %file
}

; Where a `FILE` keeps the address of its next byte, and their count.
define internal { ptr, ptr } @xero.buffer_parts(ptr %file) #0 {
  %parts = alloca { ptr, ptr }
  %second = getelementptr inbounds i8, ptr %parts, i64 8
  call i32 @_get_stream_buffer_pointers(ptr %file, ptr null, ptr %parts, ptr %second)
  %both = load { ptr, ptr }, ptr %parts
  ret { ptr, ptr } %both
}

define internal { ptr, i64 } @xero.os.unread_input(ptr %file) #0 {
  %parts = call { ptr, ptr } @xero.buffer_parts(ptr %file)
  %next_part = extractvalue { ptr, ptr } %parts, 0
  %count_part = extractvalue { ptr, ptr } %parts, 1
  %unread = call { ptr, i64 } @xero.counted_bytes(ptr %next_part, ptr %count_part)
  ret { ptr, i64 } %unread
}

define internal void @xero.os.skip_input(ptr %file, i64 %count) #0 {
  %parts = call { ptr, ptr } @xero.buffer_parts(ptr %file)
  %next_part = extractvalue { ptr, ptr } %parts, 0
  %count_part = extractvalue { ptr, ptr } %parts, 1
  call void @xero.skip_counted_bytes(ptr %next_part, ptr %count_part, i64 %count)
  ret void
}

; Has C fill its input buffer. An error counts as the end of the input, unless it is a passing one.
define internal i1 @xero.os.refill_input(ptr %file) #0 noinline optnone {
entry:
  %typed = alloca [16384 x i16]
  %number = alloca i32
  %handle = call ptr @_get_osfhandle(i32 0)
  %is_console = call i1 @xero.is_console(i32 0)
  br i1 %is_console, label %read, label %by_c
by_c:
  %has_more = call i1 @xero.peek(ptr %file)
  ret i1 %has_more
read:
  store i32 0, ptr %number
  call void @SetLastError(i32 0)
  call i32 @ReadConsoleW(ptr %handle, ptr %typed, i32 16384, ptr %number, ptr null)
  %error = call i32 @GetLastError()
  %units = load i32, ptr %number
  %is_empty = icmp eq i32 %units, 0
  br i1 %is_empty, label %why, label %look
why:
  ; Ctrl+C gives ERROR_OPERATION_ABORTED, and is no end of the input.
  %is_interrupted = icmp eq i32 %error, 995
  br i1 %is_interrupted, label %read, label %end
look:
  ; Ctrl+Z
  %first = load i16, ptr %typed
  %is_over = icmp eq i16 %first, 26
  br i1 %is_over, label %end, label %convert
convert:
  %kept = call i32 @xero.drop_carriage_return(ptr %typed, i32 %units)
  %count = call i32 @WideCharToMultiByte(i32 65001, i32 0, ptr %typed, i32 %kept, ptr @xero.input_buffer, i32 65536, ptr null, ptr null)
  %parts = call { ptr, ptr } @xero.buffer_parts(ptr %file)
  %next_part = extractvalue { ptr, ptr } %parts, 0
  %count_part = extractvalue { ptr, ptr } %parts, 1
  store ptr @xero.input_buffer, ptr %next_part
  store i32 %count, ptr %count_part
  ret i1 true
end:
  ret i1 false
}

; Turns the CR LF of Enter into the LF that a terminal gives. Gives the new number of units.
define internal i32 @xero.drop_carriage_return(ptr %typed, i32 %units) #0 noinline optnone {
entry:
  %has_two = icmp uge i32 %units, 2
  br i1 %has_two, label %look, label %keep
look:
  %before = sub i32 %units, 2
  %place = getelementptr i16, ptr %typed, i32 %before
  %ending = load i32, ptr %place, align 2
  %is_enter = icmp eq i32 %ending, u0x000A000D
  br i1 %is_enter, label %drop, label %keep
drop:
  store i16 10, ptr %place
  %fewer = sub i32 %units, 1
  ret i32 %fewer
keep:
  ret i32 %units
}

; Leaves unread input for the next process, which on Windows neither `exit` nor `fflush` does. Only FILE_TYPE_DISK can
; be wound back.
define internal void @xero.os.give_back_input() #0 noinline optnone {
entry:
  %file = call ptr @xero.os.standard_input()
  %unread = call { ptr, i64 } @xero.os.unread_input(ptr %file)
  %count = extractvalue { ptr, i64 } %unread, 1
  %has_some = icmp sgt i64 %count, 0
  br i1 %has_some, label %look, label %end
look:
  %handle = call ptr @_get_osfhandle(i32 0)
  %kind = call i32 @GetFileType(ptr %handle)
  %is_regular = icmp eq i32 %kind, 1
  br i1 %is_regular, label %wind, label %end
wind:
  %back = sub i64 0, %count
  call i64 @_lseeki64(i32 0, i64 %back, i32 1)
  call void @xero.os.skip_input(ptr %file, i64 %count)
  br label %end
end:
  ret void
}
