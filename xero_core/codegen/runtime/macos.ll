; What is particular to macOS. On x86-64 a plain `fstat` is the old one, whose inodes have 32 bits.

declare i32 @fstatINODE_SUFFIX(i32, ptr)
declare i32 @fcopyfile(i32, i32, ptr, i32)

define internal i1 @xero.os.describe(i32 %file, ptr %facts) #0 noinline optnone {
  %status = alloca [256 x i8], align 8
  %error = call i32 @fstatINODE_SUFFIX(i32 %file, ptr %status)
  call void @xero.copy_fact(ptr %facts, i64 0, ptr %status, i64 0, i64 4)
  call void @xero.copy_fact(ptr %facts, i64 1, ptr %status, i64 8, i64 8)
  call void @xero.copy_fact(ptr %facts, i64 2, ptr %status, i64 6, i64 2)
  call void @xero.copy_fact(ptr %facts, i64 3, ptr %status, i64 4, i64 2)
  call void @xero.copy_fact(ptr %facts, i64 4, ptr %status, i64 16, i64 4)
  call void @xero.copy_fact(ptr %facts, i64 5, ptr %status, i64 20, i64 4)
  %is_known = icmp eq i32 %error, 0
  ret i1 %is_known
}

; COPYFILE_ACL | COPYFILE_XATTR
define internal i1 @xero.os.match_attributes(i32 %draft, i32 %file) #0 noinline optnone {
  %error = call i32 @fcopyfile(i32 %file, i32 %draft, ptr null, i32 5)
  %are_same = icmp eq i32 %error, 0
  ret i1 %are_same
}
