; The structs and tuples that a guard has borrowed, latest first. They have no room for a count of borrows, so each
; borrow links a record into this list: the earlier record, the value's address, and the name of its type, which tells
; a struct from its first field.

@xero.borrowed = internal global ptr null

define internal void @xero.list_borrow(ptr %record, ptr %value, ptr %type) #0 {
  %earlier = load ptr, ptr @xero.borrowed
  store ptr %earlier, ptr %record
  %value_part = getelementptr i8, ptr %record, i64 8
  store ptr %value, ptr %value_part
  %type_part = getelementptr i8, ptr %record, i64 16
  store ptr %type, ptr %type_part
  store ptr %record, ptr @xero.borrowed
  ret void
}

; Guards nest, so the borrow that ends is the latest.
define internal void @xero.unlist_borrow() #0 {
  %record = load ptr, ptr @xero.borrowed
  %earlier = load ptr, ptr %record
  store ptr %earlier, ptr @xero.borrowed
  ret void
}

define internal i1 @xero.is_unlisted(ptr %value, ptr %type) #0 {
entry:
  br label %loop
loop:
  %link = phi ptr [ @xero.borrowed, %entry ], [ %record, %look ]
  %record = load ptr, ptr %link
  %is_last = icmp eq ptr %record, null
  br i1 %is_last, label %end, label %look
look:
  %value_part = getelementptr i8, ptr %record, i64 8
  %listed_value = load ptr, ptr %value_part
  %type_part = getelementptr i8, ptr %record, i64 16
  %listed_type = load ptr, ptr %type_part
  %is_there = icmp eq ptr %listed_value, %value
  %is_alike = icmp eq ptr %listed_type, %type
  %is_it = and i1 %is_there, %is_alike
  br i1 %is_it, label %end, label %loop
end:
  ret i1 %is_last
}
