; Files on Windows, for `files.ll`, `input.ll` and `saving.ll`. A name is UTF-16.

; `.xero-`
@xero.draft_prefix = private constant [7 x i16] [i16 46, i16 120, i16 101, i16 114, i16 111, i16 45, i16 0]
; `\*`
@xero.any_name = private constant [3 x i16] [i16 92, i16 42, i16 0]
; `\\?\` and `\\?\UNC`
@xero.long_prefix = private constant [5 x i16] [i16 92, i16 92, i16 63, i16 92, i16 0]
@xero.long_share_prefix = private constant [8 x i16] [i16 92, i16 92, i16 63, i16 92, i16 85, i16 78, i16 67, i16 0]

declare i32 @_wopen(ptr, i32, ...)
declare i32 @_read(i32, ptr, i32)
declare i64 @_lseeki64(i32, i64, i32)
declare i32 @_chsize_s(i32, i64)
declare i32 @_close(i32)
declare ptr @_get_osfhandle(i32)
declare i32 @_wmkdir(ptr)
declare i32 @_wrmdir(ptr)
declare i32 @_wunlink(ptr)
declare i64 @wcslen(ptr)
declare ptr @wcscpy(ptr, ptr)
declare ptr @wcscat(ptr, ptr)
declare ptr @wcsrchr(ptr, i16)
declare ptr @_ui64tow(i64, ptr, i32)
declare i32 @MultiByteToWideChar(i32, i32, ptr, i32, ptr, i32)
declare i32 @WideCharToMultiByte(i32, i32, ptr, i32, ptr, i32, ptr, ptr)
declare ptr @CreateFileW(ptr, i32, i32, ptr, i32, i32, ptr)
declare i32 @GetFullPathNameW(ptr, i32, ptr, ptr)
declare i32 @GetFileType(ptr)
declare i32 @GetFileInformationByHandle(ptr, ptr)
declare i32 @GetFinalPathNameByHandleW(ptr, ptr, i32, i32)
declare i32 @ReplaceFileW(ptr, ptr, ptr, i32, ptr, ptr)
declare i32 @MoveFileW(ptr, ptr)
declare i32 @MoveFileExW(ptr, ptr, i32)
declare i32 @DeleteFileW(ptr)
declare i32 @GetFileAttributesW(ptr)
declare ptr @FindFirstFileW(ptr, ptr)
declare i32 @FindNextFileW(ptr, ptr)
declare i32 @FindClose(ptr)

; Gives a path in UTF-16, in a heap block that the caller frees. Windows refuses one that makes 260 units with the current
; folder, or 248 for a new folder, unless it is written in full after `\\?\`. So a long one is given that form.
define internal ptr @xero.os.file_name(ptr %path, i64 %site) #0 noinline optnone {
entry:
  %full = alloca [32768 x i16]
  %name = call ptr @xero.to_wide_string(ptr %path, i64 %site)
  %length = call i32 @GetFullPathNameW(ptr %name, i32 32768, ptr %full, ptr null)
  %is_long = icmp uge i32 %length, 248
  %fits = icmp ult i32 %length, 32768
  %needs_prefix = and i1 %is_long, %fits
  br i1 %needs_prefix, label %look, label %keep
look:
  ; The first four units: `\\?\` and `\\.\` are prefixes already.
  %start = load i64, ptr %full, align 2
  switch i64 %start, label %lengthen [ i64 u0x005C003F005C005C, label %keep  i64 u0x005C002E005C005C, label %keep ]
lengthen:
  ; `\\server` becomes `\\?\UNC\server`.
  %first = load i16, ptr %full
  %is_share = icmp eq i16 %first, 92
  %prefix = select i1 %is_share, ptr @xero.long_share_prefix, ptr @xero.long_prefix
  %skipped = zext i1 %is_share to i64
  %rest = getelementptr i16, ptr %full, i64 %skipped
  %wide_length = zext i32 %length to i64
  %units = add i64 %wide_length, 8
  %size = shl i64 %units, 1
  call void @free(ptr %name)
  %long_name = call ptr @xero.allocate(i64 %size, i64 %site)
  call ptr @wcscpy(ptr %long_name, ptr %prefix)
  call ptr @wcscat(ptr %long_name, ptr %rest)
  ret ptr %long_name
keep:
  ret ptr %name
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
  %count = call i64 @read(i32 %file, ptr %bytes, i32 %narrow_most)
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

; Windows has no signal for a file that grows too large.
define internal void @xero.os.survive_size_limit() #0 {
  ret void
}

define internal void @xero.os.heed_size_limit() #0 {
  ret void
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

define internal i32 @xero.fs.separator(i64 %site) #0 {
  ret i32 92
}

; The `errno` that stands for the last error of a function of Windows itself.
define internal i32 @xero.last_failure() #0 noinline optnone {
entry:
  %error = call i32 @GetLastError()
  switch i32 %error, label %invalid [
    i32 2, label %missing  i32 3, label %missing  i32 15, label %missing  i32 53, label %missing  i32 67, label %missing
    i32 5, label %denied  i32 19, label %denied  i32 32, label %denied  i32 33, label %denied
    i32 80, label %exists  i32 183, label %exists
    i32 17, label %other_disk  i32 267, label %no_folder  i32 112, label %full  i32 206, label %too_long
  ]
missing:
  ret i32 2
denied:
  ret i32 13
exists:
  ret i32 17
other_disk:
  ret i32 18
no_folder:
  ret i32 20
invalid:
  ret i32 22
full:
  ret i32 28
too_long:
  ret i32 38
}

; Whether the name leads to a file or a folder.
define internal i1 @xero.os.is_there(ptr %name) #0 noinline optnone {
entry:
  ; No access, every kind of sharing, OPEN_EXISTING, and FILE_FLAG_BACKUP_SEMANTICS, without which no folder opens
  %handle = call ptr @CreateFileW(ptr %name, i32 0, i32 7, ptr null, i32 3, i32 33554432, ptr null)
  %is_open = icmp ne ptr %handle, inttoptr (i64 -1 to ptr)
  br i1 %is_open, label %close, label %why
close:
  call i32 @CloseHandle(ptr %handle)
  ret i1 true
why:
  ; What may not be opened can still be seen in its folder.
  %failure = call i32 @xero.last_failure()
  %is_denied = icmp eq i32 %failure, 13
  %attributes = call i32 @GetFileAttributesW(ptr %name)
  %is_seen = icmp ne i32 %attributes, -1
  %is_there = and i1 %is_denied, %is_seen
  ret i1 %is_there
}

define internal i1 @xero.os.make_folder(ptr %name) #0 {
  %error = call i32 @_wmkdir(ptr %name)
  %is_fine = icmp eq i32 %error, 0
  ret i1 %is_fine
}

define internal i1 @xero.os.remove(ptr %name) #0 noinline optnone {
  ; FILE_ATTRIBUTE_DIRECTORY, which a link to a folder has too. For a name that is not there, every bit is set.
  %attributes = call i32 @GetFileAttributesW(ptr %name)
  %folder_bit = and i32 %attributes, 16
  %is_folder = icmp ne i32 %folder_bit, 0
  %removal = select i1 %is_folder, ptr @_wrmdir, ptr @_wunlink
  %error = call i32 %removal(ptr %name)
  %is_fine = icmp eq i32 %error, 0
  ret i1 %is_fine
}

define internal i32 @xero.os.rename(ptr %old_name, ptr %new_name) #0 noinline optnone {
  ; MOVEFILE_REPLACE_EXISTING, with which a folder would take the place of a file: that is lost on no other system.
  %attributes = call i32 @GetFileAttributesW(ptr %old_name)
  %folder_bit = and i32 %attributes, 16
  %is_file = icmp eq i32 %folder_bit, 0
  %flags = zext i1 %is_file to i32
  %moved = call i32 @MoveFileExW(ptr %old_name, ptr %new_name, i32 %flags)
  %cause = call i32 @xero.last_failure()
  %is_moved = icmp ne i32 %moved, 0
  %failure = select i1 %is_moved, i32 0, i32 %cause
  ret i32 %failure
}

; Gives the pattern for all that a folder holds, in a heap block. `C:` and `C:\` get no further backslash.
define internal ptr @xero.pattern_within(ptr %name, i64 %site) #0 noinline optnone {
  %length = call i64 @wcslen(ptr %name)
  %units = add i64 %length, 3
  %size = shl i64 %units, 1
  %pattern = call ptr @xero.allocate(i64 %size, i64 %site)
  call ptr @wcscpy(ptr %pattern, ptr %name)
  %end = getelementptr i16, ptr %pattern, i64 %length
  %last_place = getelementptr i16, ptr %end, i64 -1
  %last = load i16, ptr %last_place
  %is_colon = icmp eq i16 %last, 58
  %is_backslash = icmp eq i16 %last, 92
  %is_complete = or i1 %is_colon, %is_backslash
  %skipped = zext i1 %is_complete to i64
  %ending = getelementptr i16, ptr @xero.any_name, i64 %skipped
  call ptr @wcscpy(ptr %end, ptr %ending)
  ret ptr %pattern
}

; Appends each name in a folder, whose own is not empty, and gives the failure.
define internal i32 @xero.os.read_names(ptr %name, ptr %names, i64 %site) #0 noinline optnone {
entry:
  ; A WIN32_FIND_DATAW, with up to 260 units of a name from byte 44 on.
  %record = alloca [148 x i32]
  %found = getelementptr i8, ptr %record, i64 44
  %bytes = alloca [1024 x i8]
  %pattern = call ptr @xero.pattern_within(ptr %name, i64 %site)
  %search = call ptr @FindFirstFileW(ptr %pattern, ptr %record)
  %first_error = call i32 @GetLastError()
  %refusal = call i32 @xero.last_failure()
  call void @free(ptr %pattern)
  %is_open = icmp ne ptr %search, inttoptr (i64 -1 to ptr)
  br i1 %is_open, label %convert, label %refused
refused:
  ; ERROR_FILE_NOT_FOUND comes for the root of an empty drive, which has not even a `.`.
  %found_nothing = icmp eq i32 %first_error, 2
  %is_there = call i1 @xero.os.is_there(ptr %name)
  %is_empty = and i1 %found_nothing, %is_there
  %answer = select i1 %is_empty, i32 0, i32 %refusal
  ret i32 %answer
convert:
  ; WC_ERR_INVALID_CHARS refuses a lone surrogate.
  %count = call i32 @WideCharToMultiByte(i32 65001, i32 128, ptr %found, i32 -1, ptr %bytes, i32 1024, ptr null, ptr null)
  %is_valid = icmp ne i32 %count, 0
  br i1 %is_valid, label %next, label %close
next:
  call i1 @xero.add_name(ptr %names, ptr %bytes, i64 %site)
  %more = call i32 @FindNextFileW(ptr %search, ptr %record)
  %has_more = icmp ne i32 %more, 0
  br i1 %has_more, label %convert, label %over
over:
  ; ERROR_NO_MORE_FILES
  %error = call i32 @GetLastError()
  %cause = call i32 @xero.last_failure()
  %is_whole = icmp eq i32 %error, 18
  %ending = select i1 %is_whole, i32 0, i32 %cause
  br label %close
close:
  %failure = phi i32 [ -1, %convert ], [ %ending, %over ]
  call i32 @FindClose(ptr %search)
  ret i32 %failure
}
