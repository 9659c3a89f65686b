; What is particular to FreeBSD.

declare i32 @fstat(i32, ptr)

define internal i1 @xero.os.describe(i32 %file, ptr %facts) #0 noinline optnone {
  %status = alloca [256 x i8], align 8
  %error = call i32 @fstat(i32 %file, ptr %status)
  call void @xero.copy_fact(ptr %facts, i64 0, ptr %status, i64 0, i64 8)
  call void @xero.copy_fact(ptr %facts, i64 1, ptr %status, i64 8, i64 8)
  call void @xero.copy_fact(ptr %facts, i64 2, ptr %status, i64 16, i64 8)
  call void @xero.copy_fact(ptr %facts, i64 3, ptr %status, i64 24, i64 2)
  call void @xero.copy_fact(ptr %facts, i64 4, ptr %status, i64 28, i64 4)
  call void @xero.copy_fact(ptr %facts, i64 5, ptr %status, i64 32, i64 4)
  %is_known = icmp eq i32 %error, 0
  ret i1 %is_known
}

; They are not looked at, so no draft is trusted to have them.
define internal i1 @xero.os.match_attributes(i32 %draft, i32 %file) #0 {
  ret i1 false
}
