; Under the debugger the heap's large blocks come from one stretch of memory, which a checkpoint can copy and put back.
;
; A block follows 16 bytes that have its size, those included. That is rounded up to one of four classes between two
; powers of two, and each class has a list of its freed blocks. The last block grows and shrinks in place.

@xero.saved.arena_top = external global ptr
@xero.host.arena_limit = external global ptr
@xero.arena.freed = internal global [256 x ptr] zeroinitializer

define internal i64 @xero.arena.rounded(i64 %size) #0 {
  %usable = call i64 @llvm.umin.i64(i64 %size, i64 u0x100000000000000)
  %whole = add i64 %usable, 15
  %last = or i64 %whole, 63
  %zeros = call i64 @llvm.ctlz.i64(i64 %last, i1 true)
  %mask = lshr i64 u0x1FFFFFFFFFFFFFFF, %zeros
  %filled = or i64 %last, %mask
  %rounded = add i64 %filled, 1
  ret i64 %rounded
}

define internal ptr @xero.arena.list_for(i64 %rounded) #0 {
  %zeros = call i64 @llvm.ctlz.i64(i64 %rounded, i1 true)
  %aligned = shl i64 %rounded, %zeros
  %top_bits = lshr i64 %aligned, 61
  %quarter = and i64 %top_bits, 3
  %list = getelementptr [4 x ptr], ptr @xero.arena.freed, i64 %zeros, i64 %quarter
  ret ptr %list
}

; Makes `start` the last block, of that size. Gives null if the debugger has no more memory.
define internal ptr @xero.arena.extend(ptr %start, i64 %rounded) #0 {
entry:
  %top = getelementptr i8, ptr %start, i64 %rounded
  %limit = load ptr, ptr @xero.host.arena_limit
  %fits = icmp ule ptr %top, %limit
  br i1 %fits, label %take, label %ask
ask:
  %wanted = ptrtoint ptr %top to i64
  %answer = call i64 @xero.suspend(i64 13, i64 %wanted)
  %is_given = icmp ne i64 %answer, 0
  br i1 %is_given, label %take, label %refused
refused:
  ret ptr null
take:
  store ptr %top, ptr @xero.saved.arena_top
  store i64 %rounded, ptr %start
  %block = getelementptr i8, ptr %start, i64 16
  ret ptr %block
}

define internal ptr @xero.heap.take(i64 %size) #0 {
entry:
  %rounded = call i64 @xero.arena.rounded(i64 %size)
  %list = call ptr @xero.arena.list_for(i64 %rounded)
  %freed = load ptr, ptr %list
  %has_none = icmp eq ptr %freed, null
  br i1 %has_none, label %fresh, label %reuse
reuse:
  %next = load ptr, ptr %freed
  store ptr %next, ptr %list
  ret ptr %freed
fresh:
  %top = load ptr, ptr @xero.saved.arena_top
  %block = call ptr @xero.arena.extend(ptr %top, i64 %rounded)
  ret ptr %block
}

define internal void @xero.heap.give_back(ptr %block) #0 {
entry:
  %is_none = icmp eq ptr %block, null
  br i1 %is_none, label %end, label %look
look:
  %start = getelementptr i8, ptr %block, i64 -16
  %rounded = load i64, ptr %start
  %stop = getelementptr i8, ptr %start, i64 %rounded
  %top = load ptr, ptr @xero.saved.arena_top
  %is_last = icmp eq ptr %stop, %top
  br i1 %is_last, label %shrink, label %keep
shrink:
  store ptr %start, ptr @xero.saved.arena_top
  ret void
keep:
  %list = call ptr @xero.arena.list_for(i64 %rounded)
  %next = load ptr, ptr %list
  store ptr %next, ptr %block
  store ptr %block, ptr %list
  ret void
end:
  ret void
}

define internal ptr @xero.heap.retake(ptr %block, i64 %size) #0 {
entry:
  %rounded = call i64 @xero.arena.rounded(i64 %size)
  %start = getelementptr i8, ptr %block, i64 -16
  %old_rounded = load i64, ptr %start
  %stop = getelementptr i8, ptr %start, i64 %old_rounded
  %top = load ptr, ptr @xero.saved.arena_top
  %is_last = icmp eq ptr %stop, %top
  br i1 %is_last, label %in_place, label %elsewhere
in_place:
  %extended = call ptr @xero.arena.extend(ptr %start, i64 %rounded)
  ret ptr %extended
elsewhere:
  %moved = call ptr @xero.heap.take(i64 %size)
  %failed = icmp eq ptr %moved, null
  br i1 %failed, label %end, label %copy
copy:
  %smaller = call i64 @llvm.umin.i64(i64 %old_rounded, i64 %rounded)
  %kept = sub i64 %smaller, 16
  call void @llvm.memcpy.p0.p0.i64(ptr %moved, ptr %block, i64 %kept, i1 false)
  call void @xero.heap.give_back(ptr %block)
  br label %end
end:
  ret ptr %moved
}

; Has the debugger exchange this heap for one that no checkpoint holds, or back. So the copy of an expression's value
; outlasts the undoing of all else that the expression did.
define internal void @xero.exchange_heaps(i64 %site) #0 {
  call i64 @xero.suspend(i64 14, i64 0)
  ret void
}
