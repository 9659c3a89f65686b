; A holder's counter has the number of its borrows in the low 26 bits. Above those, the borrow that finds none leaves
; its site, as 18 bits of offset and 20 of the anchor's number. The last borrow to end clears it all.

; The counter with one more borrow. A site that does not fit is left out.
define internal i64 @xero.with_borrow(i64 %before, i64 %site) #0 alwaysinline {
entry:
  %is_first = icmp eq i64 %before, 0
  br i1 %is_first, label %first, label %further
further:
  %one_more = add nsw i64 %before, 1
  ret i64 %one_more
first:
  %excess = and i64 %site, u0x7FF00000FFFC0000
  %fits = icmp eq i64 %excess, 0
  %number = lshr i64 %site, 32
  %number_bits = shl i64 %number, 44
  %offset = and i64 %site, 262143
  %offset_bits = shl i64 %offset, 26
  %both = or i64 %number_bits, %offset_bits
  %kept = select i1 %fits, i64 %both, i64 0
  %counter = or i64 %kept, 1
  ret i64 %counter
}

define internal i64 @xero.without_borrow(i64 %before) #0 alwaysinline {
  %one_less = sub i64 %before, 1
  %count = and i64 %one_less, 67108863
  %is_last = icmp eq i64 %count, 0
  %after = select i1 %is_last, i64 0, i64 %one_less
  ret i64 %after
}

define internal i64 @xero.site_in_counter(i64 %counter) #0 cold noinline optnone {
  %number = lshr i64 %counter, 44
  %number_bits = shl i64 %number, 32
  %above_count = lshr i64 %counter, 26
  %offset = and i64 %above_count, 262143
  %site = or i64 %number_bits, %offset
  ret i64 %site
}

; The borrowed values that have no such counter, latest first. Each borrow links a record into this list: the earlier
; record, the value's address, a number for its type, which tells a struct from its first field, and the site.

@xero.borrowed = internal global ptr null

define internal void @xero.list_borrow(ptr %record, ptr %value, i64 %type, i64 %site) #0 {
  %earlier = load ptr, ptr @xero.borrowed
  store ptr %earlier, ptr %record
  %value_part = getelementptr i8, ptr %record, i64 8
  store ptr %value, ptr %value_part
  %type_part = getelementptr i8, ptr %record, i64 16
  store i64 %type, ptr %type_part
  %site_part = getelementptr i8, ptr %record, i64 24
  store i64 %site, ptr %site_part
  store ptr %record, ptr @xero.borrowed
  ret void
}

; These borrows nest, so the borrow that ends is the latest.
define internal void @xero.unlist_borrow() #0 {
  %record = load ptr, ptr @xero.borrowed
  %earlier = load ptr, ptr %record
  store ptr %earlier, ptr @xero.borrowed
  ret void
}

; The record of the value's latest borrow, or null.
define internal ptr @xero.listed_borrow(ptr %value, i64 %type) #0 {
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
  %listed_type = load i64, ptr %type_part
  %is_there = icmp eq ptr %listed_value, %value
  %is_alike = icmp eq i64 %listed_type, %type
  %is_it = and i1 %is_there, %is_alike
  br i1 %is_it, label %end, label %loop
end:
  ret ptr %record
}

define internal i64 @xero.site_in_list(ptr %value, i64 %type) #0 cold noinline optnone {
entry:
  %record = call ptr @xero.listed_borrow(ptr %value, i64 %type)
  %is_listed = icmp ne ptr %record, null
  br i1 %is_listed, label %listed, label %nowhere
listed:
  %site_part = getelementptr i8, ptr %record, i64 24
  %site = load i64, ptr %site_part
  ret i64 %site
nowhere:
  ret i64 0
}

@xero.borrow_began = private constant [24 x i8] c"\0A  the borrow began at \00"

; Ends the message of a `changed-while-borrowed` fault, and adds a line that is no part of it.
define internal void @xero.report_borrow(i64 %site) #0 cold noinline optnone {
entry:
  %is_known = icmp ne i64 %site, 0
  br i1 %is_known, label %known, label %end
known:
  call void @xero.record_fault.end_message()
  call void @xero.record_fault.set_borrow(i64 %site)
  call void @xero.write_c_string(ptr @xero.borrow_began)
  call void @xero.print_site(i64 %site)
  br label %end
end:
  ret void
}
