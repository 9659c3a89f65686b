; Running out of memory, and the growth of sequences. `types/sequence.py` draws their parts.

@xero.memory_code = private constant [14 x i8] c"out-of-memory\00"
@xero.memory_before = private constant [17 x i8] c"cannot allocate \00"
@xero.memory_after = private constant [7 x i8] c" bytes\00"

declare i32 @memcmp(ptr, ptr, i64)

; Gives a block of C's, for `free`. It serves a call of the system; values have theirs from `heap.ll`.
define internal ptr @xero.allocate(i64 %size, i64 %site) #0 alwaysinline {
  %block = call ptr @malloc(i64 %size)
  call void @xero.check_allocation(ptr %block, i64 %size, i64 %site)
  ret ptr %block
}

define internal void @xero.check_allocation(ptr %block, i64 %size, i64 %site) #0 alwaysinline {
entry:
  %failed = icmp eq ptr %block, null
  br i1 %failed, label %fault, label %end
fault:
  call void @xero.out_of_memory(i64 %size, i64 %site)
  unreachable
end:
  ret void
}

define internal void @xero.out_of_memory(i64 %size, i64 %site) #0 cold noreturn noinline optnone {
  call void @xero.begin_fault(i64 %site, ptr @xero.memory_code)
  call void @xero.write_c_string(ptr @xero.memory_before)
  call void @xero.print_digits(i64 %size, i64 1)
  call void @xero.write_c_string(ptr @xero.memory_after)
  call void @xero.end_fault()
  unreachable
}

define internal { ptr, i64, i64 } @xero.grow_back(ptr %data, i64 %length, i64 %capacity, i64 %front, i64 %size, i64 %needed, i64 %site) #0 {
  %grown = call { ptr, i64, i64 } @xero.try_grow_back(ptr %data, i64 %length, i64 %capacity, i64 %front, i64 %size, i64 %needed)
  call void @xero.check_growth({ ptr, i64, i64 } %grown, i64 %site)
  ret { ptr, i64, i64 } %grown
}

define internal void @xero.check_growth({ ptr, i64, i64 } %grown, i64 %site) #0 alwaysinline {
entry:
  %data = extractvalue { ptr, i64, i64 } %grown, 0
  %failed = icmp eq ptr %data, null
  br i1 %failed, label %fault, label %end
fault:
  %size = extractvalue { ptr, i64, i64 } %grown, 1
  call void @xero.out_of_memory(i64 %size, i64 %site)
  unreachable
end:
  ret void
}

; The end that grows gets as much room as there are elements, and the other keeps what it has, up to as much. So every
; mixture of pushes and pops takes amortised constant time. Both give the new data, capacity and front, or else null and
; the size that was refused. They touch nothing but the elements, so what a loop has in registers can stay there.
define internal { ptr, i64, i64 } @xero.try_grow_back(ptr %data, i64 %length, i64 %capacity, i64 %front, i64 %size, i64 %needed) #0 noinline memory(argmem: readwrite, inaccessiblemem: readwrite) {
  %doubled = shl i64 %length, 1
  %enough = call i64 @llvm.smax.i64(i64 %doubled, i64 %needed)
  %in_small_block = udiv i64 32, %size
  %least = call i64 @llvm.smax.i64(i64 %in_small_block, i64 2)
  %new_capacity = call i64 @llvm.smax.i64(i64 %enough, i64 %least)
  %new_front = call i64 @llvm.smin.i64(i64 %front, i64 %length)
  %grown = call { ptr, i64, i64 } @xero.relocate(ptr %data, i64 %length, i64 %capacity, i64 %front, i64 %size, i64 %new_capacity, i64 %new_front)
  ret { ptr, i64, i64 } %grown
}

define internal { ptr, i64, i64 } @xero.try_grow_front(ptr %data, i64 %length, i64 %capacity, i64 %front, i64 %size) #0 noinline memory(argmem: readwrite, inaccessiblemem: readwrite) {
  %doubled = shl i64 %length, 1
  %kept = call i64 @llvm.smin.i64(i64 %capacity, i64 %doubled)
  %new_capacity = call i64 @llvm.smax.i64(i64 %kept, i64 %length)
  %new_front = call i64 @llvm.smax.i64(i64 %length, i64 4)
  %grown = call { ptr, i64, i64 } @xero.relocate(ptr %data, i64 %length, i64 %capacity, i64 %front, i64 %size, i64 %new_capacity, i64 %new_front)
  ret { ptr, i64, i64 } %grown
}

define internal { ptr, i64, i64 } @xero.relocate(ptr %data, i64 %length, i64 %capacity, i64 %front, i64 %size, i64 %new_capacity, i64 %new_front) #0 {
entry:
  %room = add i64 %front, %capacity
  %has_block = icmp ne i64 %room, 0
  %front_size = mul i64 %front, %size
  %back_to_start = sub i64 0, %front_size
  %start = getelementptr i8, ptr %data, i64 %back_to_start
  %block = select i1 %has_block, ptr %start, ptr null
  %new_room = add i64 %new_front, %new_capacity
  %new_size = mul i64 %new_room, %size
  %new_front_size = mul i64 %new_front, %size
  %keeps_front = icmp eq i64 %front, %new_front
  %can_extend = and i1 %has_block, %keeps_front
  br i1 %can_extend, label %extend, label %move
extend:
  %extended = call ptr @xero.heap.resize(ptr %block, i64 %new_size)
  %failed = icmp eq ptr %extended, null
  br i1 %failed, label %refused, label %end
refused:
  %refusal = insertvalue { ptr, i64, i64 } zeroinitializer, i64 %new_size, 1
  ret { ptr, i64, i64 } %refusal
move:
  %fresh = call ptr @xero.heap.try_allocate(i64 %new_size)
  %has_none = icmp eq ptr %fresh, null
  br i1 %has_none, label %refused, label %allocated
allocated:
  %is_first = icmp eq ptr %data, null
  br i1 %is_first, label %end, label %copy
copy:
  %to = getelementptr i8, ptr %fresh, i64 %new_front_size
  %used_size = mul i64 %length, %size
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %data, i64 %used_size, i1 false)
  call void @xero.heap.free(ptr %block)
  br label %end
end:
  %new_block = phi ptr [ %extended, %extend ], [ %fresh, %allocated ], [ %fresh, %copy ]
  %new_data = getelementptr i8, ptr %new_block, i64 %new_front_size
  %with_data = insertvalue { ptr, i64, i64 } poison, ptr %new_data, 0
  %with_capacity = insertvalue { ptr, i64, i64 } %with_data, i64 %new_capacity, 1
  %grown = insertvalue { ptr, i64, i64 } %with_capacity, i64 %new_front, 2
  ret { ptr, i64, i64 } %grown
}
