; The running calls, innermost first. While one of the user's functions waits for a call, it has a record in this list:
; the record of its own caller, and the site of the call. A site tells which function it is in.
;
; Built-in code that such a function calls is given the site with its sign bit set, which says that the function is listed.

@xero.calls = internal global ptr null
@xero.call_opening = private constant [7 x i8] c"  in `\00"
@xero.called_at = private constant [13 x i8] c", called at \00"
@xero.gap_opening = private constant [7 x i8] c"  ... \00"
@xero.gap_closing = private constant [13 x i8] c" more calls\0A\00"

; Gives the site of the latest call, which is where a stack overflow is reported.
define internal i64 @xero.last_call_site() #0 cold noinline optnone {
entry:
  %record = load ptr, ptr @xero.calls
  %is_calling = icmp ne ptr %record, null
  br i1 %is_calling, label %look, label %none
look:
  %site_part = getelementptr i8, ptr %record, i64 8
  %site = load i64, ptr %site_part
  %listed = or i64 %site, -9223372036854775808
  ret i64 %listed
none:
  ret i64 0
}

; Writes a line for each running call. Of more than 16, it shows only the 10 innermost and the 5 outermost.
define internal void @xero.print_calls() #0 cold noinline optnone {
entry:
  %fault_site = load i64, ptr @xero.fault_site
  %latest = load ptr, ptr @xero.calls
  %has_record = icmp ne ptr %latest, null
  %is_listed = icmp sle i64 %fault_site, 0
  %is_own_record = and i1 %has_record, %is_listed
  br i1 %is_own_record, label %own, label %begin
own:
  %own_site_part = getelementptr i8, ptr %latest, i64 8
  %own_site = load i64, ptr %own_site_part
  %own_caller = load ptr, ptr %latest
  br label %begin
begin:
  %first_site = phi i64 [ %fault_site, %entry ], [ %own_site, %own ]
  %innermost = phi ptr [ %latest, %entry ], [ %own_caller, %own ]
  br label %count
count:
  %counted = phi ptr [ %innermost, %begin ], [ %outer, %count_one ]
  %total = phi i64 [ 0, %begin ], [ %one_more, %count_one ]
  %is_top_level = icmp eq ptr %counted, null
  br i1 %is_top_level, label %start, label %count_one
count_one:
  %outer = load ptr, ptr %counted
  %one_more = add i64 %total, 1
  br label %count
start:
  %hidden = sub i64 %total, 15
  %is_long = icmp sgt i64 %hidden, 1
  br label %loop
loop:
  %record = phi ptr [ %innermost, %start ], [ %caller, %next ]
  %inside = phi i64 [ %first_site, %start ], [ %site, %next ]
  %index = phi i64 [ 0, %start ], [ %next_index, %next ]
  %has_more = icmp slt i64 %index, %total
  br i1 %has_more, label %one, label %end
one:
  %caller = load ptr, ptr %record
  %site_part = getelementptr i8, ptr %record, i64 8
  %site = load i64, ptr %site_part
  %into_gap = sub i64 %index, 10
  %is_in_gap = icmp ult i64 %into_gap, %hidden
  %is_hidden = and i1 %is_long, %is_in_gap
  br i1 %is_hidden, label %skip, label %show
skip:
  %is_first_hidden = icmp eq i64 %into_gap, 0
  br i1 %is_first_hidden, label %gap, label %next
gap:
  call void @xero.record_fault.omit_calls(i64 %hidden)
  call void @xero.write_c_string(ptr @xero.gap_opening)
  call void @xero.print_digits(i64 %hidden, i64 1)
  call void @xero.write_c_string(ptr @xero.gap_closing)
  br label %next
show:
  %name = call ptr @xero.site_name(i64 %inside, i64 2)
  call void @xero.write_c_string(ptr @xero.call_opening)
  call void @xero.write_c_string(ptr %name)
  call void @xero.write_byte(i8 96)
  call void @xero.record_fault.add_call(ptr %name, i64 %site)
  %has_site = icmp ne i64 %site, 0
  br i1 %has_site, label %position, label %line_end
position:
  call void @xero.write_c_string(ptr @xero.called_at)
  call void @xero.print_site(i64 %site)
  br label %line_end
line_end:
  call void @xero.write_byte(i8 10)
  br label %next
next:
  %next_index = add i64 %index, 1
  br label %loop
end:
  ret void
}
