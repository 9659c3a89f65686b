; Turning a site into a place in the source. A site has the number of an anchor in its high half, and in its low half an
; offset from that anchor. Zero is nowhere in the program's own file. The sign bit is for `call_list.ll`.
;
; `../entry.py` writes the tables. A row of `@xero.anchors` has six `i32`, and the last row has the number zero:
;
;    0  the anchor's number          2  its function's name, in `@xero.names`     4  the file's name, in `@xero.names`
;    1  its offset in the file       3  the file's number                         5  the file's first line, in `@xero.line_starts`

define internal i32 @xero.site_fact(i64 %site, i64 %index) #0 cold noinline optnone {
entry:
  %high = lshr i64 %site, 32
  %marked = trunc i64 %high to i32
  %wanted = and i32 %marked, 2147483647
  br label %loop
loop:
  %row = phi ptr [ @xero.anchors, %entry ], [ %next, %loop ]
  %next = getelementptr i32, ptr %row, i64 6
  %number = load i32, ptr %row
  %is_wanted = icmp eq i32 %number, %wanted
  %is_last = icmp eq i32 %number, 0
  %is_found = or i1 %is_wanted, %is_last
  br i1 %is_found, label %end, label %loop
end:
  %part = getelementptr i32, ptr %row, i64 %index
  %fact = load i32, ptr %part
  ret i32 %fact
}

define internal ptr @xero.site_name(i64 %site, i64 %index) #0 cold noinline optnone {
  %start = call i32 @xero.site_fact(i64 %site, i64 %index)
  %name = getelementptr i8, ptr @xero.names, i32 %start
  ret ptr %name
}

; Gives the file's number, and below it a line and a column of 25 bits each; or zero for nowhere.
define internal i64 @xero.position_of(i64 %site) #0 cold noinline optnone {
entry:
  %number = call i32 @xero.site_fact(i64 %site, i64 0)
  %is_known = icmp ne i32 %number, 0
  br i1 %is_known, label %start, label %nowhere
nowhere:
  ret i64 0
start:
  %anchor = call i32 @xero.site_fact(i64 %site, i64 1)
  %file = call i32 @xero.site_fact(i64 %site, i64 3)
  %first = call i32 @xero.site_fact(i64 %site, i64 5)
  %starts = getelementptr i32, ptr @xero.line_starts, i32 %first
  %within = trunc i64 %site to i32
  %offset = add i32 %anchor, %within
  br label %loop
loop:
  %line = phi i64 [ 1, %start ], [ %next_line, %loop ]
  %line_start = phi i32 [ 0, %start ], [ %next_start, %loop ]
  %next_line = add i64 %line, 1
  %next_part = getelementptr i32, ptr %starts, i64 %line
  %next_start = load i32, ptr %next_part
  %is_further = icmp sle i32 %next_start, %offset
  br i1 %is_further, label %loop, label %end
end:
  %before = sub i32 %offset, %line_start
  %wide_before = zext i32 %before to i64
  %true_column = add i64 %wide_before, 1
  %column = call i64 @llvm.umin.i64(i64 %true_column, i64 33554431)
  %shown_line = call i64 @llvm.umin.i64(i64 %line, i64 33554431)
  %wide_file = zext i32 %file to i64
  %file_bits = shl i64 %wide_file, 50
  %line_bits = shl i64 %shown_line, 25
  %above_column = or i64 %file_bits, %line_bits
  %position = or i64 %above_column, %column
  ret i64 %position
}

define internal void @xero.print_site(i64 %site) #0 cold noinline optnone {
entry:
  %name = call ptr @xero.site_name(i64 %site, i64 4)
  call void @xero.write_c_string(ptr %name)
  %position = call i64 @xero.position_of(i64 %site)
  %is_known = icmp ne i64 %position, 0
  br i1 %is_known, label %known, label %end
known:
  %above_column = lshr i64 %position, 25
  %line = and i64 %above_column, 33554431
  %column = and i64 %position, 33554431
  call void @xero.write_byte(i8 58)
  call void @xero.print_digits(i64 %line, i64 1)
  call void @xero.write_byte(i8 58)
  call void @xero.print_digits(i64 %column, i64 1)
  br label %end
end:
  ret void
}
