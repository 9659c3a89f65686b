; The running calls, innermost first. Each of the user's functions links a record into the list while it runs: its
; caller's record, its name (null for the top level, which is the last), and the site of the call that it last made.

@xero.calls = internal global ptr null
@xero.call_opening = private constant [7 x i8] c"  in `\00"
@xero.called_at = private constant [13 x i8] c", called at \00"
@xero.gap_opening = private constant [7 x i8] c"  ... \00"
@xero.gap_closing = private constant [13 x i8] c" more calls\0A\00"

; Gives the site of the latest call, which is where a stack overflow is reported. If the innermost function has called
; nothing yet, that is its caller's site.
define internal i64 @xero.last_call_site() #0 cold noinline optnone {
entry:
  %innermost = load ptr, ptr @xero.calls
  br label %loop
loop:
  %record = phi ptr [ %innermost, %entry ], [ %caller, %look ]
  %site = phi i64 [ 0, %entry ], [ %own_site, %look ]
  %has_more = icmp ne ptr %record, null
  %is_unknown = icmp eq i64 %site, 0
  %goes_on = and i1 %has_more, %is_unknown
  br i1 %goes_on, label %look, label %end
look:
  %caller = load ptr, ptr %record
  %site_part = getelementptr i8, ptr %record, i64 16
  %own_site = load i64, ptr %site_part
  br label %loop
end:
  ret i64 %site
}

; Writes a line for each running call. Of more than 16, it shows only the 10 innermost and the 5 outermost.
define internal void @xero.print_calls() #0 cold noinline optnone {
entry:
  %innermost = load ptr, ptr @xero.calls
  %is_running = icmp ne ptr %innermost, null
  br i1 %is_running, label %count, label %end
count:
  %counted = phi ptr [ %innermost, %entry ], [ %outer, %count ]
  %total = phi i64 [ 0, %entry ], [ %one_more, %count ]
  %outer = load ptr, ptr %counted
  %one_more = add i64 %total, 1
  %is_top_level = icmp eq ptr %outer, null
  br i1 %is_top_level, label %start, label %count
start:
  %hidden = sub i64 %total, 15
  %is_long = icmp sgt i64 %hidden, 1
  br label %loop
loop:
  %record = phi ptr [ %innermost, %start ], [ %caller, %next ]
  %index = phi i64 [ 0, %start ], [ %next_index, %next ]
  %has_more = icmp slt i64 %index, %total
  br i1 %has_more, label %one, label %end
one:
  %caller = load ptr, ptr %record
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
  %name_part = getelementptr i8, ptr %record, i64 8
  %name = load ptr, ptr %name_part
  call void @xero.write_c_string(ptr @xero.call_opening)
  call void @xero.write_c_string(ptr %name)
  call void @xero.write_byte(i8 96)
  %site_part = getelementptr i8, ptr %caller, i64 16
  %site = load i64, ptr %site_part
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
