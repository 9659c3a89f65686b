; The characters of narrow and wide strings: see `characters.py`. A string that is only read is given by its data and
; its shift. Any other is given by its address: data, length, capacity and shift, 8 bytes each.

define internal i32 @xero.char_at(ptr %data, i64 %shift, i64 %index) #0 alwaysinline {
entry:
  %is_narrow = icmp eq i64 %shift, 0
  br i1 %is_narrow, label %narrow, label %wide
narrow:
  %byte_place = getelementptr inbounds i8, ptr %data, i64 %index
  %byte = load i8, ptr %byte_place
  %ascii = zext i8 %byte to i32
  ret i32 %ascii
wide:
  %place = getelementptr inbounds i32, ptr %data, i64 %index
  %char = load i32, ptr %place
  ret i32 %char
}

define internal void @xero.set_char(ptr %text, i64 %index, i32 %char, i64 %site) #0 {
entry:
  %shift_part = getelementptr inbounds i8, ptr %text, i64 24
  %shift = load i64, ptr %shift_part
  %is_narrow = icmp eq i64 %shift, 0
  %is_ascii = icmp ult i32 %char, 128
  %fits = and i1 %is_narrow, %is_ascii
  br i1 %fits, label %narrow, label %wide
narrow:
  %bytes = load ptr, ptr %text
  %byte_place = getelementptr inbounds i8, ptr %bytes, i64 %index
  %byte = trunc i32 %char to i8
  store i8 %byte, ptr %byte_place
  ret void
wide:
  call void @xero.widen(ptr %text, i64 %site)
  %chars = load ptr, ptr %text
  %place = getelementptr inbounds i32, ptr %chars, i64 %index
  store i32 %char, ptr %place
  ret void
}

define internal { ptr, i64, i64 } @xero.parts_of(ptr %text) #0 alwaysinline {
  %length_part = getelementptr inbounds i8, ptr %text, i64 8
  %shift_part = getelementptr inbounds i8, ptr %text, i64 24
  %data = load ptr, ptr %text
  %length = load i64, ptr %length_part
  %shift = load i64, ptr %shift_part
  %with_data = insertvalue { ptr, i64, i64 } poison, ptr %data, 0
  %with_shift = insertvalue { ptr, i64, i64 } %with_data, i64 %shift, 1
  %parts = insertvalue { ptr, i64, i64 } %with_shift, i64 %length, 2
  ret { ptr, i64, i64 } %parts
}

define internal void @xero.widen(ptr %text, i64 %site) #0 {
entry:
  %shift_part = getelementptr inbounds i8, ptr %text, i64 24
  %shift = load i64, ptr %shift_part
  %is_narrow = icmp eq i64 %shift, 0
  br i1 %is_narrow, label %widen, label %end
widen:
  %length_part = getelementptr inbounds i8, ptr %text, i64 8
  %capacity_part = getelementptr inbounds i8, ptr %text, i64 16
  %bytes = load ptr, ptr %text
  %length = load i64, ptr %length_part
  %capacity = load i64, ptr %capacity_part
  %widened = call { ptr, i64 } @xero.widened(ptr %bytes, i64 %length, i64 %capacity, i64 %site)
  %chars = extractvalue { ptr, i64 } %widened, 0
  %new_capacity = extractvalue { ptr, i64 } %widened, 1
  store ptr %chars, ptr %text
  store i64 %new_capacity, ptr %capacity_part
  store i64 2, ptr %shift_part
  br label %end
end:
  ret void
}

; Gives the data and the capacity of a narrow string once it is wide. It keeps all the room that it had.
define internal { ptr, i64 } @xero.widened(ptr %bytes, i64 %length, i64 %capacity, i64 %site) #0 noinline {
entry:
  %room = call i64 @llvm.smax.i64(i64 %length, i64 %capacity)
  %has_none = icmp eq i64 %room, 0
  br i1 %has_none, label %empty, label %copy
empty:
  ret { ptr, i64 } zeroinitializer
copy:
  %size = shl i64 %room, 2
  %chars = call ptr @xero.heap.allocate(i64 %size, i64 %site)
  call void @xero.spread(ptr %chars, ptr %bytes, i64 %length)
  %has_block = icmp ne i64 %capacity, 0
  br i1 %has_block, label %free, label %end
free:
  call void @xero.heap.free(ptr %bytes)
  br label %end
end:
  %with_data = insertvalue { ptr, i64 } poison, ptr %chars, 0
  %widened = insertvalue { ptr, i64 } %with_data, i64 %room, 1
  ret { ptr, i64 } %widened
}

; Copies characters into a string that is at least as wide as theirs.
define internal void @xero.copy_chars(ptr %to, i64 %to_shift, ptr %from, i64 %shift, i64 %count) #0 alwaysinline {
entry:
  %are_alike = icmp eq i64 %to_shift, %shift
  br i1 %are_alike, label %alike, label %unlike
alike:
  %size = shl i64 %count, %shift
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %size, i1 false)
  ret void
unlike:
  call void @xero.spread(ptr %to, ptr %from, i64 %count)
  ret void
}

; Copies narrow characters into wide ones.
define internal void @xero.spread(ptr noalias %chars, ptr noalias %bytes, i64 %count) #0 noinline {
entry:
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %one ]
  %has_more = icmp slt i64 %index, %count
  br i1 %has_more, label %one, label %end
one:
  %char = call i32 @xero.char_at(ptr %bytes, i64 0, i64 %index)
  %to = getelementptr inbounds i32, ptr %chars, i64 %index
  store i32 %char, ptr %to
  %next = add i64 %index, 1
  br label %loop
end:
  ret void
}

define internal i1 @xero.are_same_chars(ptr %left, i64 %left_shift, ptr %right, i64 %shift, i64 %count) #0 alwaysinline {
entry:
  ; Each width has a call of its own, so that LLVM sees a constant size where one side is a literal.
  %either = or i64 %left_shift, %shift
  %are_narrow = icmp eq i64 %either, 0
  br i1 %are_narrow, label %narrow, label %other
other:
  %both = and i64 %left_shift, %shift
  %are_wide = icmp ne i64 %both, 0
  br i1 %are_wide, label %wide, label %unlike
narrow:
  %narrow_order = call i32 @memcmp(ptr %left, ptr %right, i64 %count)
  %are_same_narrow = icmp eq i32 %narrow_order, 0
  ret i1 %are_same_narrow
wide:
  %size = shl i64 %count, 2
  %wide_order = call i32 @memcmp(ptr %left, ptr %right, i64 %size)
  %are_same_wide = icmp eq i32 %wide_order, 0
  ret i1 %are_same_wide
unlike:
  %order = call i32 @xero.first_difference(ptr %left, i64 %left_shift, ptr %right, i64 %shift, i64 %count)
  %are_same = icmp eq i32 %order, 0
  ret i1 %are_same
}

; Gives a number that is negative if the left characters sort first, zero if they are the same, and otherwise positive.
define internal i32 @xero.order_chars(ptr %left, i64 %left_shift, ptr %right, i64 %shift, i64 %count) #0 alwaysinline {
entry:
  %shifts = or i64 %left_shift, %shift
  %are_narrow = icmp eq i64 %shifts, 0
  br i1 %are_narrow, label %narrow, label %wide
narrow:
  %bytes_order = call i32 @memcmp(ptr %left, ptr %right, i64 %count)
  ret i32 %bytes_order
wide:
  %order = call i32 @xero.first_difference(ptr %left, i64 %left_shift, ptr %right, i64 %shift, i64 %count)
  ret i32 %order
}

define internal i32 @xero.first_difference(ptr %left, i64 %left_shift, ptr %right, i64 %shift, i64 %count) #0 noinline {
entry:
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %one ]
  %has_more = icmp slt i64 %index, %count
  br i1 %has_more, label %one, label %same
one:
  %left_char = call i32 @xero.char_at(ptr %left, i64 %left_shift, i64 %index)
  %right_char = call i32 @xero.char_at(ptr %right, i64 %shift, i64 %index)
  %difference = sub i32 %left_char, %right_char
  %next = add i64 %index, 1
  %is_same = icmp eq i32 %difference, 0
  br i1 %is_same, label %loop, label %end
end:
  ret i32 %difference
same:
  ret i32 0
}

; Gives the first position from `start` on at which a pattern, which is not empty, stands in the text; or -1. It looks
; at 16 bytes at once for the low bytes of the pattern's first and last characters, and compares only where both fit.
define internal i64 @xero.search(ptr %text, ptr %pattern, i64 %pattern_shift, i64 %count, i64 %start) #0 noinline {
entry:
  %parts = call { ptr, i64, i64 } @xero.parts_of(ptr %text)
  %data = extractvalue { ptr, i64, i64 } %parts, 0
  %shift = extractvalue { ptr, i64, i64 } %parts, 1
  %length = extractvalue { ptr, i64, i64 } %parts, 2
  %last = sub i64 %count, 1
  %first_char = call i32 @xero.char_at(ptr %pattern, i64 %pattern_shift, i64 0)
  %last_char = call i32 @xero.char_at(ptr %pattern, i64 %pattern_shift, i64 %last)
  %first_byte = trunc i32 %first_char to i8
  %last_byte = trunc i32 %last_char to i8
  %one_first = insertelement <16 x i8> poison, i8 %first_byte, i64 0
  %firsts = shufflevector <16 x i8> %one_first, <16 x i8> poison, <16 x i32> zeroinitializer
  %one_last = insertelement <16 x i8> poison, i8 %last_byte, i64 0
  %lasts = shufflevector <16 x i8> %one_last, <16 x i8> poison, <16 x i32> zeroinitializer
  %gap = shl i64 %last, %shift
  %positions = sub i64 %length, %last
  %stop = shl i64 %positions, %shift
  %last_block = sub i64 %stop, 16
  %first_offset = shl i64 %start, %shift
  %is_narrow = icmp eq i64 %shift, 0
  %low_bytes = select i1 %is_narrow, i32 u0xFFFF, i32 u0x1111
  %is_short = icmp slt i64 %stop, 16
  %char_size = shl i64 1, %shift
  %step = select i1 %is_short, i64 %char_size, i64 16
  br label %loop
loop:
  %offset = phi i64 [ %first_offset, %entry ], [ %next_offset, %onward ]
  %has_more = icmp slt i64 %offset, %stop
  br i1 %has_more, label %look, label %absent
look:
  br i1 %is_short, label %one, label %block
one:
  %place = getelementptr inbounds i8, ptr %data, i64 %offset
  %byte = load i8, ptr %place
  %may_start = icmp eq i8 %byte, %first_byte
  br i1 %may_start, label %candidate, label %onward
block:
  ; The last block goes back over bytes that have been seen, so that it ends where the text does.
  %base = call i64 @llvm.smin.i64(i64 %offset, i64 %last_block)
  %from = getelementptr inbounds i8, ptr %data, i64 %base
  %later = getelementptr inbounds i8, ptr %from, i64 %gap
  %starts = load <16 x i8>, ptr %from, align 1
  %ends = load <16 x i8>, ptr %later, align 1
  %starts_fit = icmp eq <16 x i8> %starts, %firsts
  %ends_fit = icmp eq <16 x i8> %ends, %lasts
  %both_fit = and <16 x i1> %starts_fit, %ends_fit
  %sixteen_bits = bitcast <16 x i1> %both_fit to i16
  %bits = zext i16 %sixteen_bits to i32
  %has_any = icmp ne i32 %bits, 0
  br i1 %has_any, label %sift, label %onward
sift:
  %seen = sub i64 %offset, %base
  %seen_bits = trunc i64 %seen to i32
  %unseen = lshr i32 %bits, %seen_bits
  %candidates = and i32 %unseen, %low_bytes
  br label %remaining
remaining:
  %untried = phi i32 [ %candidates, %sift ], [ %others, %candidate ]
  %has_candidate = icmp ne i32 %untried, 0
  br i1 %has_candidate, label %candidate, label %onward
candidate:
  %marks = phi i32 [ 1, %one ], [ %untried, %remaining ]
  %lowest = call i32 @llvm.cttz.i32(i32 %marks, i1 true)
  %into_block = zext i32 %lowest to i64
  %at = add i64 %offset, %into_block
  %stretch = getelementptr inbounds i8, ptr %data, i64 %at
  %fits = call i1 @xero.are_same_chars(ptr %stretch, i64 %shift, ptr %pattern, i64 %pattern_shift, i64 %count)
  %below = sub i32 %marks, 1
  %others = and i32 %marks, %below
  br i1 %fits, label %found, label %remaining
onward:
  %next_offset = add i64 %offset, %step
  br label %loop
found:
  %position = lshr i64 %at, %shift
  ret i64 %position
absent:
  ret i64 -1
}
