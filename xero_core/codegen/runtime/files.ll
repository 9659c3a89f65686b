; The native functions of `xero::fs`, on which those of `xero::io` for files are built too.
;
; Most give a failure: 0 for none, C's `errno`, or -1 for what is not text. A path holds no NUL. A file may be where the
; output goes, so that is flushed before one is read or written.

declare ptr @ERRNO_LOCATION()
declare ptr @strerror(i32)

; The failure of what has just been tried. It is EIO if the system gave no cause.
define internal i32 @xero.failure_unless(i1 %is_fine) #0 noinline optnone {
  %location = call ptr @ERRNO_LOCATION()
  %error = load i32, ptr %location
  %has_cause = icmp sgt i32 %error, 0
  %cause = select i1 %has_cause, i32 %error, i32 5
  %failure = select i1 %is_fine, i32 0, i32 %cause
  ret i32 %failure
}

; Reads a whole file into an empty string or, unless `is_text`, an array of bytes.
define internal i32 @xero.load(ptr %path, ptr %content, i1 %is_text, i64 %site) #0 noinline optnone {
entry:
  call void @xero.flush_if_needed()
  %name = call ptr @xero.os.file_name(ptr %path, i64 %site)
  %file = call i32 @xero.os.open(ptr %name, i32 0)
  %is_open = icmp sge i32 %file, 0
  %refusal = call i32 @xero.failure_unless(i1 %is_open)
  call void @free(ptr %name)
  br i1 %is_open, label %read, label %refused
refused:
  ret i32 %refusal
read:
  br i1 %is_text, label %text, label %bytes
text:
  %answer = call i32 @xero.read_text(i32 %file, ptr %content, i1 false, i1 true, i64 %site)
  %is_decoded = icmp eq i32 %answer, 0
  %is_invalid = icmp eq i32 %answer, -2
  %read_failure = call i32 @xero.failure_unless(i1 %is_decoded)
  %text_failure = select i1 %is_invalid, i32 -1, i32 %read_failure
  br label %close
bytes:
  %is_read = call i1 @xero.read_bytes(i32 %file, ptr %content, i64 %site)
  %bytes_failure = call i32 @xero.failure_unless(i1 %is_read)
  br label %close
close:
  %failure = phi i32 [ %text_failure, %text ], [ %bytes_failure, %bytes ]
  call i1 @xero.os.close(i32 %file)
  ret i32 %failure
}

define internal i32 @xero.store(ptr %path, ptr %bytes, i64 %count, i1 %appends, i64 %site) #0 noinline optnone {
entry:
  call void @xero.flush_if_needed()
  %name = call ptr @xero.os.file_name(ptr %path, i64 %site)
  br i1 %appends, label %append, label %save
append:
  %is_appended = call i1 @xero.append(ptr %name, ptr %bytes, i64 %count)
  br label %end
save:
  %is_saved = call i1 @xero.save(ptr %name, ptr %bytes, i64 %count)
  br label %end
end:
  %is_fine = phi i1 [ %is_appended, %append ], [ %is_saved, %save ]
  %failure = call i32 @xero.failure_unless(i1 %is_fine)
  call void @free(ptr %name)
  ret i32 %failure
}

; Calls one of the system's functions that take a name and tell whether they worked.
define internal i32 @xero.try_on(ptr %path, ptr %operation, i64 %site) #0 noinline optnone {
  %name = call ptr @xero.os.file_name(ptr %path, i64 %site)
  %is_fine = call i1 %operation(ptr %name)
  %failure = call i32 @xero.failure_unless(i1 %is_fine)
  call void @free(ptr %name)
  ret i32 %failure
}

; Appends a name from a folder and its NUL, and gives whether it is UTF-8.
define internal i1 @xero.add_name(ptr %names, ptr %name, i64 %site) #0 noinline optnone {
  %length = call i64 @strlen(ptr %name)
  %count = add i64 %length, 1
  %is_valid = call i1 @xero.decode_strictly(ptr %names, ptr %name, i64 %count, i64 %site)
  ret i1 %is_valid
}

define internal i32 @xero.fs.read(ptr %path, ptr %text, i64 %site) #0 {
  %failure = call i32 @xero.load(ptr %path, ptr %text, i1 true, i64 %site)
  ret i32 %failure
}

define internal i32 @xero.fs.read_bytes(ptr %path, ptr %array, i64 %site) #0 {
  %failure = call i32 @xero.load(ptr %path, ptr %array, i1 false, i64 %site)
  ret i32 %failure
}

; The text is encoded first, so that running out of memory leaves the file as it was.
define internal i32 @xero.fs.write(ptr %path, ptr %text, i1 %appends, i64 %site) #0 noinline optnone {
  %encoded = call { ptr, i64 } @xero.encode(ptr %text, i64 %site)
  %bytes = extractvalue { ptr, i64 } %encoded, 0
  %count = extractvalue { ptr, i64 } %encoded, 1
  %failure = call i32 @xero.store(ptr %path, ptr %bytes, i64 %count, i1 %appends, i64 %site)
  call void @free(ptr %bytes)
  ret i32 %failure
}

define internal i32 @xero.fs.write_bytes(ptr %path, ptr %array, i64 %site) #0 {
  %length_part = getelementptr inbounds i8, ptr %array, i64 8
  %bytes = load ptr, ptr %array
  %count = load i64, ptr %length_part
  %failure = call i32 @xero.store(ptr %path, ptr %bytes, i64 %count, i1 false, i64 %site)
  ret i32 %failure
}

define internal i1 @xero.fs.is_there(ptr %path, i64 %site) #0 {
  %failure = call i32 @xero.try_on(ptr %path, ptr @xero.os.is_there, i64 %site)
  %is_there = icmp eq i32 %failure, 0
  ret i1 %is_there
}

define internal i32 @xero.fs.make_folder(ptr %path, i64 %site) #0 {
  %failure = call i32 @xero.try_on(ptr %path, ptr @xero.os.make_folder, i64 %site)
  ret i32 %failure
}

define internal i32 @xero.fs.remove(ptr %path, i64 %site) #0 {
  %failure = call i32 @xero.try_on(ptr %path, ptr @xero.os.remove, i64 %site)
  ret i32 %failure
}

define internal i32 @xero.fs.rename(ptr %from, ptr %to, i64 %site) #0 noinline optnone {
  %old_name = call ptr @xero.os.file_name(ptr %from, i64 %site)
  %new_name = call ptr @xero.os.file_name(ptr %to, i64 %site)
  %failure = call i32 @xero.os.rename(ptr %old_name, ptr %new_name)
  call void @free(ptr %new_name)
  call void @free(ptr %old_name)
  ret i32 %failure
}

define internal i32 @xero.fs.read_names(ptr %path, ptr %names, i64 %site) #0 noinline optnone {
  %name = call ptr @xero.os.file_name(ptr %path, i64 %site)
  %failure = call i32 @xero.os.read_names(ptr %name, ptr %names, i64 %site)
  call void @free(ptr %name)
  ret i32 %failure
}

define internal void @xero.fs.describe(i32 %failure, ptr %text, i64 %site) #0 noinline optnone {
  %words = call ptr @strerror(i32 %failure)
  call void @xero.decode_c_string(ptr %text, ptr %words, i64 %site)
  ret void
}
