; Files on POSIX systems, for `files.ll`, `input.ll` and `saving.ll`.
;
; The facts about a file are six `i64`s: its device, inode, number of links, mode, owner and group.

@xero.size_limit_action = internal global [152 x i8] zeroinitializer, align 8
@xero.draft_pattern = private constant [18 x i8] c"%.*s/.xero-XXXXXX\00"
@xero.descriptor_prefixes = private constant [3 x [9 x i8]] [[9 x i8] c"/dev/std\00", [9 x i8] c"/dev/fd/\00", [9 x i8] c"/proc/\00\00\00"]

declare i32 @open(ptr, i32, ...)
declare i32 @creat(ptr, i32)
declare i32 @access(ptr, i32)
declare i64 @read(i32, ptr, i64)
declare i64 @lseek(i32, i64, i32)
declare i32 @ftruncate(i32, i64)
declare i32 @close(i32)
declare ptr @realpathDARWIN_SUFFIX(ptr, ptr)
declare i32 @mkstemp(ptr)
declare i32 @fchown(i32, i32, i32)
declare i32 @fchmod(i32, i32)
declare i32 @rename(ptr, ptr)
declare i32 @unlink(ptr)
declare i32 @remove(ptr)
declare i32 @mkdir(ptr, i32)
declare ptr @opendirINODE_SUFFIX(ptr)
declare ptr @readdirINODE_SUFFIX(ptr)
declare i32 @closedir(ptr)
declare ptr @strrchr(ptr, i32)
declare i32 @strncmp(ptr, ptr, i64)

; Gives a path in the system's form, in a heap block that the caller frees.
define internal ptr @xero.os.file_name(ptr %path, i64 %site) #0 {
  %name = call ptr @xero.to_c_string(ptr %path, i64 %site)
  ret ptr %name
}

; Opens a file: to read if `access` is 0, and to write if it is 1. Further flags may create it, as `create` does.
define internal i32 @xero.os.open(ptr %name, i32 %access) #0 {
entry:
  br label %try
try:
  %file = call i32 (ptr, i32, ...) @open(ptr %name, i32 %access, i32 438)
  %failed = icmp slt i32 %file, 0
  br i1 %failed, label %why, label %end
why:
  %is_passing = call i1 @xero.may_try_again()
  br i1 %is_passing, label %try, label %end
end:
  ret i32 %file
}

; Creates a file with the mode 0666, less the umask. For a link that leads nowhere, it creates the link's target.
define internal i32 @xero.os.create(ptr %name) #0 {
  %file = call i32 @creat(ptr %name, i32 438)
  ret i32 %file
}

define internal i64 @xero.os.read(i32 %file, ptr %bytes, i64 %room) #0 {
entry:
  %most = call i64 @llvm.smin.i64(i64 %room, i64 1073741824)
  br label %try
try:
  %count = call i64 @read(i32 %file, ptr %bytes, i64 %most)
  %failed = icmp slt i64 %count, 0
  br i1 %failed, label %why, label %end
why:
  %is_passing = call i1 @xero.may_try_again()
  br i1 %is_passing, label %try, label %end
end:
  ret i64 %count
}

define internal i64 @xero.os.seek(i32 %file, i32 %origin) #0 {
  %position = call i64 @lseek(i32 %file, i64 0, i32 %origin)
  ret i64 %position
}

define internal i1 @xero.os.resize(i32 %file, i64 %size) #0 {
  %error = call i32 @ftruncate(i32 %file, i64 %size)
  %is_fine = icmp eq i32 %error, 0
  ret i1 %is_fine
}

define internal i1 @xero.os.close(i32 %file) #0 {
  %error = call i32 @close(i32 %file)
  %is_fine = icmp eq i32 %error, 0
  ret i1 %is_fine
}

; Widens a little-endian field of the system's own record.
define internal void @xero.copy_fact(ptr %facts, i64 %index, ptr %status, i64 %offset, i64 %size) #0 noinline optnone {
  %to = getelementptr i64, ptr %facts, i64 %index
  %from = getelementptr i8, ptr %status, i64 %offset
  store i64 0, ptr %to
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %size, i1 false)
  ret void
}

define internal i32 @xero.fact(ptr %facts, i64 %index) #0 {
  %place = getelementptr i64, ptr %facts, i64 %index
  %fact = load i32, ptr %place
  ret i32 %fact
}

; Gives 1 or 2 if standard output or standard error goes to the file, and else -1.
define internal i32 @xero.output_to(ptr %facts) #0 noinline optnone {
entry:
  %other = alloca [6 x i64]
  br label %loop
loop:
  %stream = phi i32 [ 1, %entry ], [ 2, %next ]
  %is_known = call i1 @xero.os.describe(i32 %stream, ptr %other)
  br i1 %is_known, label %compare, label %next
compare:
  %order = call i32 @memcmp(ptr %facts, ptr %other, i64 16)
  %is_same = icmp eq i32 %order, 0
  br i1 %is_same, label %found, label %next
next:
  %is_first = icmp eq i32 %stream, 1
  br i1 %is_first, label %loop, label %neither
found:
  ret i32 %stream
neither:
  ret i32 -1
}

; Whether it is a name such as `/dev/stdout`, which stands for something that is open.
define internal i1 @xero.names_descriptor(ptr %name) #0 noinline optnone {
entry:
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %loop ]
  %prefix = getelementptr [9 x i8], ptr @xero.descriptor_prefixes, i64 %index
  %size = call i64 @strlen(ptr %prefix)
  %order = call i32 @strncmp(ptr %name, ptr %prefix, i64 %size)
  %matches = icmp eq i32 %order, 0
  %next = add i64 %index, 1
  %is_last = icmp eq i64 %next, 3
  %is_done = or i1 %matches, %is_last
  br i1 %is_done, label %end, label %loop
end:
  ret i1 %matches
}

; Gives where to send the bytes, or -1 for a regular file. `/dev/stdout` continues the output even if that goes to a file.
define internal i32 @xero.os.stream_for(i32 %file, ptr %name) #0 noinline optnone {
entry:
  %facts = alloca [6 x i64]
  %is_known = call i1 @xero.os.describe(i32 %file, ptr %facts)
  br i1 %is_known, label %look, label %regular
look:
  ; S_IFMT, S_IFREG
  %mode = call i32 @xero.fact(ptr %facts, i64 3)
  %kind = and i32 %mode, 61440
  %is_regular = icmp eq i32 %kind, 32768
  br i1 %is_regular, label %by_name, label %device
device:
  ret i32 %file
by_name:
  %is_descriptor = call i1 @xero.names_descriptor(ptr %name)
  br i1 %is_descriptor, label %descriptor, label %regular
descriptor:
  %stream = call i32 @xero.output_to(ptr %facts)
  ret i32 %stream
regular:
  ret i32 -1
}

; Ignores SIGXFSZ for a while, so that a limit on the size of files fails a write instead of ending the program.
define internal void @xero.os.survive_size_limit() #0 noinline optnone {
  call i32 @sigaction(i32 25, ptr null, ptr @xero.size_limit_action)
  call ptr @signal(i32 25, ptr inttoptr (i64 1 to ptr))
  ret void
}

define internal void @xero.os.heed_size_limit() #0 noinline optnone {
  call i32 @sigaction(i32 25, ptr @xero.size_limit_action, ptr null)
  ret void
}

; Saves the bytes in a regular file, and closes it. If that fails, a file that did not exist is removed again.
define internal i1 @xero.os.save_regular(i32 %file, ptr %name, i1 %existed, ptr %bytes, i64 %count) #0 noinline optnone {
entry:
  %target = call ptr @realpathDARWIN_SUFFIX(ptr %name, ptr null)
  %is_resolved = icmp ne ptr %target, null
  br i1 %existed, label %old, label %new
new:
  %is_filled = call i1 @xero.fill(i32 %file, ptr %bytes, i64 %count)
  br i1 %is_filled, label %end, label %remove
remove:
  %made = select i1 %is_resolved, ptr %target, ptr %name
  call i32 @unlink(ptr %made)
  br label %end
old:
  br i1 %is_resolved, label %replace, label %overwrite
replace:
  %answer = call i32 @xero.replace(i32 %file, ptr %name, ptr %target, ptr %bytes, i64 %count)
  %is_decided = icmp sge i32 %answer, 0
  br i1 %is_decided, label %decided, label %overwrite
decided:
  call i32 @close(i32 %file)
  %is_replaced = icmp eq i32 %answer, 1
  br label %end
overwrite:
  %is_overwritten = call i1 @xero.overwrite(i32 %file, ptr %name, ptr %bytes, i64 %count)
  br label %end
end:
  %is_saved = phi i1 [ true, %new ], [ false, %remove ], [ %is_replaced, %decided ], [ %is_overwritten, %overwrite ]
  call void @free(ptr %target)
  ret i1 %is_saved
}

; Gives 1 if a draft has replaced the file, 0 if the bytes could not be written, and -1 if no draft can stand in.
define internal i32 @xero.replace(i32 %file, ptr %name, ptr %target, ptr %bytes, i64 %count) #0 noinline optnone {
entry:
  %facts = alloca [6 x i64]
  %draft_name = alloca [4112 x i8]
  %is_known = call i1 @xero.os.describe(i32 %file, ptr %facts)
  br i1 %is_known, label %look, label %unsuited
look:
  ; Other links and open descriptors would stay with the old file.
  %links = call i32 @xero.fact(ptr %facts, i64 2)
  %is_linked = icmp ne i32 %links, 1
  %stream = call i32 @xero.output_to(ptr %facts)
  %is_output = icmp sge i32 %stream, 0
  %is_descriptor = call i1 @xero.names_descriptor(ptr %name)
  %is_open = or i1 %is_output, %is_descriptor
  %is_shared = or i1 %is_linked, %is_open
  br i1 %is_shared, label %unsuited, label %make
make:
  %slash = call ptr @strrchr(ptr %target, i32 47)
  %stop = ptrtoint ptr %slash to i32
  %first = ptrtoint ptr %target to i32
  %folder_size = sub i32 %stop, %first
  call i32 (ptr, i64, ptr, ...) @snprintf(ptr %draft_name, i64 4112, ptr @xero.draft_pattern, i32 %folder_size, ptr %target)
  %draft = call i32 @mkstemp(ptr %draft_name)
  %is_made = icmp sge i32 %draft, 0
  br i1 %is_made, label %match, label %unsuited
match:
  %mode = call i32 @xero.fact(ptr %facts, i64 3)
  %owner = call i32 @xero.fact(ptr %facts, i64 4)
  %group = call i32 @xero.fact(ptr %facts, i64 5)
  %permissions = and i32 %mode, 4095
  %owner_error = call i32 @fchown(i32 %draft, i32 %owner, i32 %group)
  %mode_error = call i32 @fchmod(i32 %draft, i32 %permissions)
  %errors = or i32 %owner_error, %mode_error
  %has_permissions = icmp eq i32 %errors, 0
  %has_attributes = call i1 @xero.os.match_attributes(i32 %draft, i32 %file)
  %is_alike = and i1 %has_permissions, %has_attributes
  br i1 %is_alike, label %write, label %unlike
unlike:
  call i32 @close(i32 %draft)
  br label %remove
write:
  %is_filled = call i1 @xero.fill(i32 %draft, ptr %bytes, i64 %count)
  br i1 %is_filled, label %move, label %remove
move:
  %move_error = call i32 @rename(ptr %draft_name, ptr %target)
  %is_moved = icmp eq i32 %move_error, 0
  br i1 %is_moved, label %replaced, label %remove
replaced:
  ret i32 1
remove:
  %answer = phi i32 [ -1, %unlike ], [ 0, %write ], [ -1, %move ]
  call i32 @unlink(ptr %draft_name)
  ret i32 %answer
unsuited:
  ret i32 -1
}

define internal i32 @xero.fs.separator(i64 %site) #0 {
  ret i32 47
}

define internal i1 @xero.os.is_there(ptr %name) #0 {
  %error = call i32 @access(ptr %name, i32 0)
  %is_there = icmp eq i32 %error, 0
  ret i1 %is_there
}

; Its mode is 0777, less the umask.
define internal i1 @xero.os.make_folder(ptr %name) #0 {
  %error = call i32 @mkdir(ptr %name, i32 511)
  %is_fine = icmp eq i32 %error, 0
  ret i1 %is_fine
}

define internal i1 @xero.os.remove(ptr %name) #0 {
  %error = call i32 @remove(ptr %name)
  %is_fine = icmp eq i32 %error, 0
  ret i1 %is_fine
}

define internal i32 @xero.os.rename(ptr %old_name, ptr %new_name) #0 {
  %error = call i32 @rename(ptr %old_name, ptr %new_name)
  %is_fine = icmp eq i32 %error, 0
  %failure = call i32 @xero.failure_unless(i1 %is_fine)
  ret i32 %failure
}

; Appends each name in a folder, and gives the failure. Only `errno` tells the end of a folder from an error.
define internal i32 @xero.os.read_names(ptr %name, ptr %names, i64 %site) #0 noinline optnone {
entry:
  %errno = call ptr @ERRNO_LOCATION()
  %folder = call ptr @opendirINODE_SUFFIX(ptr %name)
  %is_open = icmp ne ptr %folder, null
  br i1 %is_open, label %next, label %refused
refused:
  %refusal = call i32 @xero.failure_unless(i1 false)
  ret i32 %refusal
next:
  store i32 0, ptr %errno
  %record = call ptr @readdirINODE_SUFFIX(ptr %folder)
  %error = load i32, ptr %errno
  %is_over = icmp eq ptr %record, null
  br i1 %is_over, label %close, label %add
add:
  %found = getelementptr i8, ptr %record, i64 DIRENT_NAME_OFFSET
  %is_valid = call i1 @xero.add_name(ptr %names, ptr %found, i64 %site)
  br i1 %is_valid, label %next, label %close
close:
  %failure = phi i32 [ %error, %next ], [ -1, %add ]
  call i32 @closedir(ptr %folder)
  ret i32 %failure
}
