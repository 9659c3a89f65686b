; Between strings and UTF-8. A string is given by its address: data, length, capacity and shift, 8 bytes each.

; Makes room for `extra` more characters, and gives the address of the string's first.
define internal ptr @xero.make_room(ptr %text, i64 %extra, i64 %site) #0 {
  %no_front = alloca i64
  store i64 0, ptr %no_front
  %shift_part = getelementptr inbounds i8, ptr %text, i64 24
  %shift = load i64, ptr %shift_part
  %size = shl i64 1, %shift
  %chars = call ptr @xero.make_room_for(ptr %text, ptr %no_front, i64 %extra, i64 %size, i64 %site)
  ret ptr %chars
}

define internal void @xero.append_ascii(ptr %text, ptr %bytes, i64 %count, i64 %site) #0 alwaysinline {
  %data = call ptr @xero.make_room(ptr %text, i64 %count, i64 %site)
  %length_part = getelementptr inbounds i8, ptr %text, i64 8
  %shift_part = getelementptr inbounds i8, ptr %text, i64 24
  %length = load i64, ptr %length_part
  %shift = load i64, ptr %shift_part
  %longer = add i64 %length, %count
  store i64 %longer, ptr %length_part
  %used = shl i64 %length, %shift
  %to = getelementptr i8, ptr %data, i64 %used
  call void @xero.copy_chars(ptr %to, i64 %shift, ptr %bytes, i64 0, i64 %count)
  ret void
}

; Appends to an array of bytes, which is laid out as a string is, but has its front in place of the shift.
define internal void @xero.append_bytes(ptr %array, ptr %bytes, i64 %count, i64 %site) #0 {
  %front_part = getelementptr inbounds i8, ptr %array, i64 24
  %data = call ptr @xero.make_room_for(ptr %array, ptr %front_part, i64 %count, i64 1, i64 %site)
  %length_part = getelementptr inbounds i8, ptr %array, i64 8
  %length = load i64, ptr %length_part
  %to = getelementptr i8, ptr %data, i64 %length
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %bytes, i64 %count, i1 false)
  %longer = add i64 %length, %count
  store i64 %longer, ptr %length_part
  ret void
}

; Makes room in a string or array for `extra` more elements of `size` bytes.
define internal ptr @xero.make_room_for(ptr %text, ptr %front_part, i64 %extra, i64 %size, i64 %site) #0 {
entry:
  %length_part = getelementptr inbounds i8, ptr %text, i64 8
  %capacity_part = getelementptr inbounds i8, ptr %text, i64 16
  %data = load ptr, ptr %text
  %length = load i64, ptr %length_part
  %capacity = load i64, ptr %capacity_part
  %needed = add i64 %length, %extra
  %fits = icmp sle i64 %needed, %capacity
  br i1 %fits, label %end, label %grow
grow:
  %front = load i64, ptr %front_part
  %grown = call { ptr, i64, i64 } @xero.grow_back(ptr %data, i64 %length, i64 %capacity, i64 %front, i64 %size, i64 %needed, i64 %site)
  %new_data = extractvalue { ptr, i64, i64 } %grown, 0
  %new_capacity = extractvalue { ptr, i64, i64 } %grown, 1
  %new_front = extractvalue { ptr, i64, i64 } %grown, 2
  store ptr %new_data, ptr %text
  store i64 %new_capacity, ptr %capacity_part
  store i64 %new_front, ptr %front_part
  ret ptr %new_data
end:
  ret ptr %data
}

; Appends the bytes if the string is narrow and they are all ASCII, and gives whether it did. If not, the string is wide.
define internal i1 @xero.append_or_widen(ptr %text, ptr %bytes, i64 %count, i64 %site) #0 {
entry:
  %shift_part = getelementptr inbounds i8, ptr %text, i64 24
  %shift = load i64, ptr %shift_part
  %is_narrow = icmp eq i64 %shift, 0
  br i1 %is_narrow, label %eights, label %wide
eights:
  %done = phi i64 [ 0, %entry ], [ %after_eight, %eight ]
  %after_eight = add i64 %done, 8
  %has_eight = icmp sle i64 %after_eight, %count
  br i1 %has_eight, label %eight, label %few
eight:
  %word_place = getelementptr inbounds i8, ptr %bytes, i64 %done
  %word = load i64, ptr %word_place, align 1
  %high_bits = and i64 %word, u0x8080808080808080
  %are_ascii = icmp eq i64 %high_bits, 0
  br i1 %are_ascii, label %eights, label %wide
few:
  %index = phi i64 [ %done, %eights ], [ %next, %one ]
  %has_more = icmp slt i64 %index, %count
  br i1 %has_more, label %one, label %append
one:
  %place = getelementptr inbounds i8, ptr %bytes, i64 %index
  %byte = load i8, ptr %place
  %next = add i64 %index, 1
  %is_ascii = icmp sge i8 %byte, 0
  br i1 %is_ascii, label %few, label %wide
append:
  call void @xero.append_ascii(ptr %text, ptr %bytes, i64 %count, i64 %site)
  ret i1 true
wide:
  call void @xero.widen(ptr %text, i64 %site)
  ret i1 false
}

; Appends the characters that the bytes spell, and gives how many bytes that took. It stops before a character that is
; wrong or unfinished or, if it `replaces`, takes U+FFFD for each longest start of one.
define internal i64 @xero.decode(ptr %text, ptr %bytes, i64 %count, i1 %replaces, i64 %site) #0 noinline {
start:
  %is_done = call i1 @xero.append_or_widen(ptr %text, ptr %bytes, i64 %count, i64 %site)
  br i1 %is_done, label %done, label %entry
done:
  ret i64 %count
entry:
  %chars = call ptr @xero.make_room(ptr %text, i64 %count, i64 %site)
  %length_part = getelementptr inbounds i8, ptr %text, i64 8
  %old_length = load i64, ptr %length_part
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %after_eight, %widen ], [ %after, %add ]
  %length = phi i64 [ %old_length, %entry ], [ %eight_longer, %widen ], [ %longer, %add ]
  %from = getelementptr inbounds i8, ptr %bytes, i64 %index
  %to = getelementptr inbounds i32, ptr %chars, i64 %length
  %after_eight = add i64 %index, 8
  %has_eight = icmp sle i64 %after_eight, %count
  br i1 %has_eight, label %eight, label %few
eight:
  %word = load i64, ptr %from, align 1
  %high_bits = and i64 %word, -9187201950435737472
  %are_ascii = icmp eq i64 %high_bits, 0
  br i1 %are_ascii, label %widen, label %one
widen:
  %narrow = load <8 x i8>, ptr %from, align 1
  %wide = zext <8 x i8> %narrow to <8 x i32>
  store <8 x i32> %wide, ptr %to, align 4
  %eight_longer = add i64 %length, 8
  br label %loop
few:
  %has_more = icmp slt i64 %index, %count
  br i1 %has_more, label %one, label %end
one:
  %byte = load i8, ptr %from
  %lead = zext i8 %byte to i32
  %second = add i64 %index, 1
  %is_ascii = icmp sge i8 %byte, 0
  br i1 %is_ascii, label %add, label %sequence
sequence:
  ; C2 to F4 may lead. After E0 and F0 the next byte must not make it overlong, after ED a surrogate, after F4 too large.
  %above_c2 = sub i32 %lead, 194
  %may_lead = icmp ule i32 %above_c2, 50
  %is_of_three = icmp uge i32 %lead, 224
  %is_of_four = icmp uge i32 %lead, 240
  %short_count = select i1 %is_of_three, i32 2, i32 1
  %trail_count = select i1 %is_of_four, i32 3, i32 %short_count
  %mask = lshr i32 63, %trail_count
  %top = and i32 %lead, %mask
  %is_e0 = icmp eq i32 %lead, 224
  %is_f0 = icmp eq i32 %lead, 240
  %is_ed = icmp eq i32 %lead, 237
  %is_f4 = icmp eq i32 %lead, 244
  %usual_least = select i1 %is_e0, i32 160, i32 128
  %first_least = select i1 %is_f0, i32 144, i32 %usual_least
  %usual_most = select i1 %is_ed, i32 159, i32 191
  %first_most = select i1 %is_f4, i32 143, i32 %usual_most
  br i1 %may_lead, label %trail, label %wrong
trail:
  %position = phi i64 [ %second, %sequence ], [ %next, %extend ]
  %so_far = phi i32 [ %top, %sequence ], [ %extended, %extend ]
  %missing = phi i32 [ %trail_count, %sequence ], [ %still_missing, %extend ]
  %least = phi i32 [ %first_least, %sequence ], [ 128, %extend ]
  %most = phi i32 [ %first_most, %sequence ], [ 191, %extend ]
  %is_there = icmp slt i64 %position, %count
  br i1 %is_there, label %look, label %wrong
look:
  %later_place = getelementptr inbounds i8, ptr %bytes, i64 %position
  %later_byte = load i8, ptr %later_place
  %later = zext i8 %later_byte to i32
  %is_enough = icmp uge i32 %later, %least
  %is_within = icmp ule i32 %later, %most
  %continues = and i1 %is_enough, %is_within
  br i1 %continues, label %extend, label %wrong
extend:
  %shifted = shl i32 %so_far, 6
  %low = and i32 %later, 63
  %extended = or i32 %shifted, %low
  %next = add i64 %position, 1
  %still_missing = sub i32 %missing, 1
  %is_whole = icmp eq i32 %still_missing, 0
  br i1 %is_whole, label %add, label %trail
wrong:
  %after_wrong = phi i64 [ %second, %sequence ], [ %position, %trail ], [ %position, %look ]
  br i1 %replaces, label %add, label %end
add:
  %char = phi i32 [ %lead, %one ], [ 65533, %wrong ], [ %extended, %extend ]
  %after = phi i64 [ %second, %one ], [ %after_wrong, %wrong ], [ %next, %extend ]
  store i32 %char, ptr %to
  %longer = add i64 %length, 1
  br label %loop
end:
  store i64 %length, ptr %length_part
  ret i64 %index
}

; Appends the characters that the bytes spell, and gives whether all of them are UTF-8.
define internal i1 @xero.decode_strictly(ptr %text, ptr %bytes, i64 %count, i64 %site) #0 {
  %taken = call i64 @xero.decode(ptr %text, ptr %bytes, i64 %count, i1 false, i64 %site)
  %is_valid = icmp eq i64 %taken, %count
  ret i1 %is_valid
}

define internal void @xero.decode_c_string(ptr %text, ptr %bytes, i64 %site) #0 {
  %count = call i64 @strlen(ptr %bytes)
  call i64 @xero.decode(ptr %text, ptr %bytes, i64 %count, i1 true, i64 %site)
  ret void
}

; Gives a heap block with the string's bytes and a NUL, and the number of those bytes.
define internal { ptr, i64 } @xero.encode(ptr %text, i64 %site) #0 noinline {
entry:
  %parts = call { ptr, i64, i64 } @xero.parts_of(ptr %text)
  %chars = extractvalue { ptr, i64, i64 } %parts, 0
  %char_shift = extractvalue { ptr, i64, i64 } %parts, 1
  %length = extractvalue { ptr, i64, i64 } %parts, 2
  %most = shl i64 %length, %char_shift
  %size = add i64 %most, 1
  %bytes = call ptr @xero.allocate(i64 %size, i64 %site)
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %put ]
  %used = phi i64 [ 0, %entry ], [ %now_used, %put ]
  %has_more = icmp slt i64 %index, %length
  br i1 %has_more, label %one, label %end
one:
  %char = call i32 @xero.char_at(ptr %chars, i64 %char_shift, i64 %index)
  %next = add i64 %index, 1
  %is_ascii = icmp ult i32 %char, 128
  br i1 %is_ascii, label %put, label %lead
lead:
  %needs_three = icmp uge i32 %char, 2048
  %needs_four = icmp uge i32 %char, 65536
  %short_shift = select i1 %needs_three, i32 12, i32 6
  %first_shift = select i1 %needs_four, i32 18, i32 %short_shift
  %short_mark = select i1 %needs_three, i32 224, i32 192
  %mark = select i1 %needs_four, i32 240, i32 %short_mark
  %top = lshr i32 %char, %first_shift
  %marked = or i32 %top, %mark
  br label %put
put:
  %value = phi i32 [ %char, %one ], [ %marked, %lead ], [ %continuation, %trail ]
  %bits_left = phi i32 [ 0, %one ], [ %first_shift, %lead ], [ %shift, %trail ]
  %position = phi i64 [ %used, %one ], [ %used, %lead ], [ %now_used, %trail ]
  %to = getelementptr inbounds i8, ptr %bytes, i64 %position
  %byte = trunc i32 %value to i8
  store i8 %byte, ptr %to
  %now_used = add i64 %position, 1
  %is_whole = icmp eq i32 %bits_left, 0
  br i1 %is_whole, label %loop, label %trail
trail:
  %shift = sub i32 %bits_left, 6
  %shifted = lshr i32 %char, %shift
  %bits = and i32 %shifted, 63
  %continuation = or i32 %bits, 128
  br label %put
end:
  %last = getelementptr inbounds i8, ptr %bytes, i64 %used
  store i8 0, ptr %last
  %with_bytes = insertvalue { ptr, i64 } poison, ptr %bytes, 0
  %encoded = insertvalue { ptr, i64 } %with_bytes, i64 %used, 1
  ret { ptr, i64 } %encoded
}

; Gives the string as UTF-8 with a NUL, in a heap block that the caller frees.
define internal ptr @xero.to_c_string(ptr %text, i64 %site) #0 {
  %encoded = call { ptr, i64 } @xero.encode(ptr %text, i64 %site)
  %bytes = extractvalue { ptr, i64 } %encoded, 0
  ret ptr %bytes
}
