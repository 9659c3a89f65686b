; Files on Windows, for `input.ll` and `saving.ll`. A name is UTF-16.

; `.xero-`
@xero.draft_prefix = private constant [7 x i16] [i16 46, i16 120, i16 101, i16 114, i16 111, i16 45, i16 0]

declare i32 @_wopen(ptr, i32, ...)
declare i32 @_read(i32, ptr, i32)
declare i64 @_lseeki64(i32, i64, i32)
declare i32 @_chsize_s(i32, i64)
declare i32 @_close(i32)
declare ptr @_get_osfhandle(i32)
declare ptr @wcscpy(ptr, ptr)
declare ptr @wcsrchr(ptr, i16)
declare ptr @_ui64tow(i64, ptr, i32)
declare i32 @MultiByteToWideChar(i32, i32, ptr, i32, ptr, i32)
declare i32 @WideCharToMultiByte(i32, i32, ptr, i32, ptr, i32, ptr, ptr)
declare ptr @CreateFileW(ptr, i32, i32, ptr, i32, i32, ptr)
declare i32 @GetFileType(ptr)
declare i32 @GetFileInformationByHandle(ptr, ptr)
declare i32 @GetFinalPathNameByHandleW(ptr, ptr, i32, i32)
declare i32 @ReplaceFileW(ptr, ptr, ptr, i32, ptr, ptr)
declare i32 @MoveFileW(ptr, ptr)
declare i32 @DeleteFileW(ptr)

; Gives a path in UTF-16, in a heap block that the caller frees. 65001 is UTF-8, which has at least as many bytes as
; UTF-16 has units.
define internal ptr @xero.os.file_name(ptr %path, i64 %site) #0 noinline optnone {
  %encoded = call { ptr, i64 } @xero.encode(ptr %path, i64 %site)
  %bytes = extractvalue { ptr, i64 } %encoded, 0
  %count = extractvalue { ptr, i64 } %encoded, 1
  %units = add i64 %count, 1
  %size = shl i64 %units, 1
  %name = call ptr @xero.allocate(i64 %size, i64 %site)
  store i16 0, ptr %name
  %room = trunc i64 %units to i32
  call i32 @MultiByteToWideChar(i32 65001, i32 0, ptr %bytes, i32 -1, ptr %name, i32 %room)
  call void @free(ptr %bytes)
  ret ptr %name
}

; Whether the name leads to a file. Unlike `_waccess`, this is false of a link that leads nowhere.
define internal i1 @xero.os.exists(ptr %name) #0 noinline optnone {
entry:
  ; No access, every kind of sharing, OPEN_EXISTING
  %handle = call ptr @CreateFileW(ptr %name, i32 0, i32 7, ptr null, i32 3, i32 0, ptr null)
  %is_open = icmp ne ptr %handle, inttoptr (i64 -1 to ptr)
  br i1 %is_open, label %close, label %why
close:
  call i32 @CloseHandle(ptr %handle)
  ret i1 true
why:
  ; ERROR_FILE_NOT_FOUND
  %error = call i32 @GetLastError()
  %exists = icmp ne i32 %error, 2
  ret i1 %exists
}

; Opens a file: to read if `access` is 0, and to write if it is 1. _O_BINARY is added, and a new file gets _S_IREAD |
; _S_IWRITE.
define internal i32 @xero.os.open(ptr %name, i32 %access) #0 {
  %flags = or i32 %access, 32768
  %file = call i32 (ptr, i32, ...) @_wopen(ptr %name, i32 %flags, i32 384)
  ret i32 %file
}

; Creates a file with the mode 0666, less the umask. For a link that leads nowhere, it creates the link's target.
define internal i32 @xero.os.create(ptr %name) #0 {
  %file = call i32 @xero.os.open(ptr %name, i32 769)
  ret i32 %file
}

define internal i64 @xero.os.read(i32 %file, ptr %bytes, i64 %room) #0 {
  %most = call i64 @llvm.smin.i64(i64 %room, i64 1073741824)
  %narrow_most = trunc i64 %most to i32
  %narrow_count = call i32 @_read(i32 %file, ptr %bytes, i32 %narrow_most)
  %count = sext i32 %narrow_count to i64
  ret i64 %count
}

define internal i64 @xero.os.seek(i32 %file, i32 %origin) #0 {
  %position = call i64 @_lseeki64(i32 %file, i64 0, i32 %origin)
  ret i64 %position
}

define internal i1 @xero.os.resize(i32 %file, i64 %size) #0 {
  %error = call i32 @_chsize_s(i32 %file, i64 %size)
  %is_fine = icmp eq i32 %error, 0
  ret i1 %is_fine
}

define internal i1 @xero.os.close(i32 %file) #0 {
  %error = call i32 @_close(i32 %file)
  %is_fine = icmp eq i32 %error, 0
  ret i1 %is_fine
}

; Gives where to send the bytes, or -1 for FILE_TYPE_DISK.
define internal i32 @xero.os.stream_for(i32 %file, ptr %name) #0 {
  %handle = call ptr @_get_osfhandle(i32 %file)
  %kind = call i32 @GetFileType(ptr %handle)
  %is_regular = icmp eq i32 %kind, 1
  %stream = select i1 %is_regular, i32 -1, i32 %file
  ret i32 %stream
}

; Saves the bytes in a regular file, and closes it. If that fails, a file that did not exist is removed again.
define internal i1 @xero.os.save_regular(i32 %file, ptr %name, i1 %existed, ptr %bytes, i64 %count) #0 noinline optnone {
entry:
  %target = alloca [32768 x i16]
  %information = alloca [13 x i32]
  %handle = call ptr @_get_osfhandle(i32 %file)
  %length = call i32 @GetFinalPathNameByHandleW(ptr %handle, ptr %target, i32 32768, i32 0)
  %last = sub i32 %length, 1
  %is_resolved = icmp ult i32 %last, 32767
  br i1 %existed, label %old, label %new
new:
  %is_filled = call i1 @xero.fill(i32 %file, ptr %bytes, i64 %count)
  br i1 %is_filled, label %saved, label %remove
remove:
  %made = select i1 %is_resolved, ptr %target, ptr %name
  call i32 @DeleteFileW(ptr %made)
  br label %failed
old:
  ; Other hard links would stay with the old file.
  %links_part = getelementptr i32, ptr %information, i64 10
  store i32 0, ptr %links_part
  call i32 @GetFileInformationByHandle(ptr %handle, ptr %information)
  %links = load i32, ptr %links_part
  %is_alone = icmp eq i32 %links, 1
  %is_suited = and i1 %is_resolved, %is_alone
  br i1 %is_suited, label %replace, label %overwrite
replace:
  call i32 @_close(i32 %file)
  %answer = call i32 @xero.replace(ptr %target, ptr %bytes, i64 %count)
  switch i32 %answer, label %reopen [ i32 0, label %failed  i32 1, label %saved ]
reopen:
  %reopened = call i32 @xero.os.open(ptr %name, i32 1)
  %is_open = icmp sge i32 %reopened, 0
  br i1 %is_open, label %overwrite, label %failed
overwrite:
  %open_file = phi i32 [ %file, %old ], [ %reopened, %reopen ]
  %is_overwritten = call i1 @xero.overwrite(i32 %open_file, ptr %name, ptr %bytes, i64 %count)
  ret i1 %is_overwritten
saved:
  ret i1 true
failed:
  ret i1 false
}

; Writes to `name` a random one in the folder of `target`.
define internal void @xero.name_beside(ptr %name, ptr %target) #0 noinline optnone {
  %random = alloca i64
  call void @xero.os.fill_randomly(ptr %random, i64 8)
  %number = load i64, ptr %random
  call ptr @wcscpy(ptr %name, ptr %target)
  %backslash = call ptr @wcsrchr(ptr %name, i16 92)
  %own_part = getelementptr i16, ptr %backslash, i64 1
  call ptr @wcscpy(ptr %own_part, ptr @xero.draft_prefix)
  %digits = getelementptr i16, ptr %own_part, i64 6
  call ptr @_ui64tow(i64 %number, ptr %digits, i32 36)
  ret void
}

; Gives 1 if a draft has replaced the file, 0 if the bytes could not be written, and -1 if no draft can stand in.
; `ReplaceFileW` hands on the permissions and attributes. Without a name for the old file, it may lose that on failure.
define internal i32 @xero.replace(ptr %target, ptr %bytes, i64 %count) #0 noinline optnone {
entry:
  %draft_name = alloca [32800 x i16]
  %old_name = alloca [32800 x i16]
  call void @xero.name_beside(ptr %draft_name, ptr %target)
  call void @xero.name_beside(ptr %old_name, ptr %target)
  ; _O_WRONLY | _O_CREAT | _O_EXCL
  %draft = call i32 @xero.os.open(ptr %draft_name, i32 1281)
  %is_made = icmp sge i32 %draft, 0
  br i1 %is_made, label %write, label %unsuited
write:
  %is_filled = call i1 @xero.fill(i32 %draft, ptr %bytes, i64 %count)
  br i1 %is_filled, label %move, label %remove
move:
  %moved = call i32 @ReplaceFileW(ptr %target, ptr %draft_name, ptr %old_name, i32 0, ptr null, ptr null)
  %is_moved = icmp ne i32 %moved, 0
  br i1 %is_moved, label %replaced, label %move_back
replaced:
  call i32 @DeleteFileW(ptr %old_name)
  ret i32 1
move_back:
  call i32 @MoveFileW(ptr %old_name, ptr %target)
  br label %remove
remove:
  %answer = phi i32 [ 0, %write ], [ -1, %move_back ]
  call i32 @DeleteFileW(ptr %draft_name)
  ret i32 %answer
unsuited:
  ret i32 -1
}
