; The heap, which has the blocks of all values. One of more than 512 bytes comes from C's `malloc`. A smaller one is
; rounded up to a multiple of 16, its class, and lies in a page of that class. A page is 16 KiB, and aligned to as much.
; Thirty pages are one block of C's, a chunk, which starts with the number of its pages that are in use.
;
; C's blocks start at multiples of 16, and those in pages halfway between. So an address alone says where it came from.
;
; A page starts with
;      0  its freed blocks, each of which starts with the address of the next
;      8  how many more must be freed before the page changes lists
;     16  the next page in its list
;     24  what points to it in that list, or null if it is in none
;     32  the size of its blocks
;     40  its chunk
;
; A page hands all its free blocks over to its class at once, and leaves the lists. When an eighth have come back, it joins
; the list of its class. When all have, it joins the list of empty pages, which serve any class.
;
; LLVM is told that the functions which it does not inline touch no memory that the program can name, as it knows of
; `malloc`. That holds because those which it does inline reach the heap's own records only by volatile accesses.

; All the state outside the chunks:
;      0  for each class, the blocks to give out next
;    264  for each class, its list of pages; class 0 has the empty ones
;    528  the number of empty pages
;    536  where small blocks come from: 0 is undecided, 1 pages, 2 `malloc`
@xero.heap = internal global [68 x i64] zeroinitializer, align 64
@xero.heap.setting = private constant [12 x i8] c"XERO_MALLOC\00"
@xero.heap.preload_setting = private constant [11 x i8] c"LD_PRELOAD\00"
@xero.heap.valgrind_library = private constant [11 x i8] c"vgpreload_\00"

declare ptr @malloc(i64)
declare ptr @realloc(ptr, i64)
declare void @free(ptr)
declare ptr @strstr(ptr, ptr)

; These three are all that the heap asks of C. The debugger has its own, in `arena.ll`.
define internal ptr @xero.heap.take(i64 %size) #0 alwaysinline {
  %block = call ptr @malloc(i64 %size) nobuiltin
  ret ptr %block
}

define internal ptr @xero.heap.retake(ptr %block, i64 %size) #0 alwaysinline {
  %resized = call ptr @realloc(ptr %block, i64 %size)
  ret ptr %resized
}

define internal void @xero.heap.give_back(ptr %block) #0 alwaysinline {
  call void @free(ptr %block)
  ret void
}

; For the elements of a sequence or a map. The call stays, since it tells LLVM that they overlap nothing else.
define internal ptr @xero.heap.allocate(i64 %size, i64 %site) #0 alwaysinline {
  %block = call ptr @xero.heap.try_allocate(i64 %size)
  call void @xero.check_allocation(ptr %block, i64 %size, i64 %site)
  ret ptr %block
}

; For a block whose size is a constant, which leaves a few instructions in the caller.
define internal ptr @xero.heap.allocate_inline(i64 %size, i64 %site) #0 alwaysinline {
entry:
  %ready = call ptr @xero.heap.pop(i64 %size)
  %has_none = icmp eq ptr %ready, null
  br i1 %has_none, label %slow, label %end, !prof !{!"branch_weights", i32 1, i32 200}
slow:
  %found = call ptr @xero.heap.allocate(i64 %size, i64 %site)
  ret ptr %found
end:
  ret ptr %ready
}

; Gives null if the system refuses.
define internal noalias ptr @xero.heap.try_allocate(i64 %size) #0 noinline willreturn allockind("alloc,uninitialized") allocsize(0) "alloc-family"="xero" memory(inaccessiblemem: readwrite) {
entry:
  %ready = call ptr @xero.heap.pop(i64 %size)
  %has_none = icmp eq ptr %ready, null
  br i1 %has_none, label %slow, label %end
slow:
  %found = tail call ptr @xero.heap.find_room(i64 %size)
  ret ptr %found
end:
  ret ptr %ready
}

; Takes any block of this heap's, or null.
define internal void @xero.heap.free(ptr allocptr captures(none) %block) #0 noinline willreturn allockind("free") "alloc-family"="xero" memory(argmem: readwrite, inaccessiblemem: readwrite) {
  call void @xero.heap.free_inline(ptr %block)
  ret void
}

define internal void @xero.heap.free_inline(ptr %block) #0 alwaysinline {
entry:
  %address = ptrtoint ptr %block to i64
  %half = and i64 %address, 8
  %is_in_page = icmp ne i64 %half, 0
  br i1 %is_in_page, label %push, label %from_c, !prof !{!"branch_weights", i32 200, i32 1}
from_c:
  call void @xero.heap.give_back(ptr %block)
  ret void
push:
  ; This is no instruction. It says that the whole block changes here, so that LLVM puts off no reading of it.
  call void asm sideeffect "", "r,~{memory}"(ptr %block) nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
  %page_address = and i64 %address, -16384
  %page = inttoptr i64 %page_address to ptr
  %next = load volatile ptr, ptr %page
  store volatile ptr %next, ptr %block
  store volatile ptr %block, ptr %page
  %awaited_part = getelementptr i8, ptr %page, i64 8
  %awaited = load volatile i64, ptr %awaited_part
  %fewer = sub i64 %awaited, 1
  store volatile i64 %fewer, ptr %awaited_part
  %is_due = icmp eq i64 %fewer, 0
  br i1 %is_due, label %due, label %end, !prof !{!"branch_weights", i32 1, i32 200}
due:
  call void @xero.heap.change_lists(ptr %page)
  br label %end
end:
  ret void
}

; Does what `realloc` does, for a size of more than 8 bytes.
define internal noalias ptr @xero.heap.resize(ptr %block, i64 %size) #0 noinline willreturn memory(argmem: readwrite, inaccessiblemem: readwrite) {
entry:
  %is_first = icmp eq ptr %block, null
  br i1 %is_first, label %first, label %look
first:
  %fresh = call ptr @xero.heap.try_allocate(i64 %size)
  ret ptr %fresh
look:
  %address = ptrtoint ptr %block to i64
  %half = and i64 %address, 8
  %is_in_page = icmp ne i64 %half, 0
  br i1 %is_in_page, label %move, label %from_c
from_c:
  %resized = call ptr @xero.heap.retake(ptr %block, i64 %size)
  ret ptr %resized
move:
  %moved = call ptr @xero.heap.try_allocate(i64 %size)
  %failed = icmp eq ptr %moved, null
  br i1 %failed, label %end, label %copy
copy:
  %page_address = and i64 %address, -16384
  %page = inttoptr i64 %page_address to ptr
  %size_part = getelementptr i8, ptr %page, i64 32
  %old_size = load volatile i64, ptr %size_part
  %kept = call i64 @llvm.umin.i64(i64 %old_size, i64 %size)
  call void @llvm.memcpy.p0.p0.i64(ptr %moved, ptr %block, i64 %kept, i1 false)
  call void @xero.heap.free_inline(ptr %block)
  br label %end
end:
  ret ptr %moved
}

; Gives the next block of the class that fits, or null if there is none at hand.
define internal ptr @xero.heap.pop(i64 %size) #0 alwaysinline {
entry:
  %is_small = icmp ule i64 %size, 512
  br i1 %is_small, label %look, label %none
look:
  %padded = add i64 %size, 15
  %class = lshr i64 %padded, 4
  %ready = getelementptr inbounds ptr, ptr @xero.heap, i64 %class
  %block = load volatile ptr, ptr %ready
  %has_none = icmp eq ptr %block, null
  br i1 %has_none, label %none, label %take
take:
  %next = load volatile ptr, ptr %block
  store volatile ptr %next, ptr %ready
  ret ptr %block
none:
  ret ptr null
}

; Gives a block when its class has none at hand. If no chunk can be had, C may still have room for the block alone.
define internal ptr @xero.heap.find_room(i64 %size) #0 noinline {
entry:
  %less = sub i64 %size, 1
  %is_small = icmp ult i64 %less, 512
  br i1 %is_small, label %small, label %from_c
small:
  %padded = add i64 %size, 15
  %class = lshr i64 %padded, 4
  %list = getelementptr ptr, ptr getelementptr (i8, ptr @xero.heap, i64 264), i64 %class
  %listed = load ptr, ptr %list
  %has_listed = icmp ne ptr %listed, null
  br i1 %has_listed, label %unlist, label %empty
unlist:
  call void @xero.heap.unlink(ptr %listed)
  br label %hand_over
empty:
  %fresh = call ptr @xero.heap.take_empty_page()
  %has_fresh = icmp ne ptr %fresh, null
  br i1 %has_fresh, label %divide, label %from_c
divide:
  %block_size = shl i64 %class, 4
  call void @xero.heap.divide(ptr %fresh, i64 %block_size)
  br label %hand_over
hand_over:
  %page = phi ptr [ %listed, %unlist ], [ %fresh, %divide ]
  %blocks = load ptr, ptr %page
  store ptr null, ptr %page
  %count = call i64 @xero.heap.blocks_in(ptr %page)
  %eighth = lshr i64 %count, 3
  %awaited_part = getelementptr i8, ptr %page, i64 8
  store i64 %eighth, ptr %awaited_part
  %others = load ptr, ptr %blocks
  %ready = getelementptr ptr, ptr @xero.heap, i64 %class
  store ptr %others, ptr %ready
  ret ptr %blocks
from_c:
  %block = call ptr @xero.heap.take(i64 %size)
  %address = ptrtoint ptr %block to i64
  %half = and i64 %address, 8
  %is_aligned = icmp eq i64 %half, 0
  br i1 %is_aligned, label %end, label %again
again:
  ; Some replacements of `malloc` put blocks of up to 8 bytes halfway too.
  call void @xero.heap.give_back(ptr %block)
  %aligned = call ptr @xero.heap.take(i64 16)
  ret ptr %aligned
end:
  ret ptr %block
}

define internal i64 @xero.heap.blocks_in(ptr %page) #0 {
  %size_part = getelementptr i8, ptr %page, i64 32
  %size = load i64, ptr %size_part
  %count = udiv i64 16328, %size
  ret i64 %count
}

; Makes a page all free blocks of one size, in the order of their addresses. The first is at offset 56.
define internal void @xero.heap.divide(ptr %page, i64 %size) #0 {
entry:
  %size_part = getelementptr i8, ptr %page, i64 32
  store i64 %size, ptr %size_part
  %first = getelementptr i8, ptr %page, i64 56
  %last_offset = sub i64 16384, %size
  %last = getelementptr i8, ptr %page, i64 %last_offset
  br label %loop
loop:
  %link = phi ptr [ %page, %entry ], [ %block, %loop ]
  %block = phi ptr [ %first, %entry ], [ %next, %loop ]
  store ptr %block, ptr %link
  %next = getelementptr i8, ptr %block, i64 %size
  %fits = icmp ule ptr %next, %last
  br i1 %fits, label %loop, label %end
end:
  store ptr null, ptr %block
  ret void
}

; Moves a page on, now that an eighth of its blocks are back, or all of them.
define internal void @xero.heap.change_lists(ptr %page) #0 noinline willreturn memory(inaccessiblemem: readwrite) {
entry:
  %holder_part = getelementptr i8, ptr %page, i64 24
  %holder = load ptr, ptr %holder_part
  %is_listed = icmp ne ptr %holder, null
  br i1 %is_listed, label %empty, label %list
list:
  %size_part = getelementptr i8, ptr %page, i64 32
  %size = load i64, ptr %size_part
  %class = lshr i64 %size, 4
  call void @xero.heap.link(ptr %page, i64 %class)
  %count = call i64 @xero.heap.blocks_in(ptr %page)
  %eighth = lshr i64 %count, 3
  %rest = sub i64 %count, %eighth
  %awaited_part = getelementptr i8, ptr %page, i64 8
  store i64 %rest, ptr %awaited_part
  ret void
empty:
  call void @xero.heap.unlink(ptr %page)
  call void @xero.heap.put_empty_page(ptr %page)
  ret void
}

; Gives null if the system refuses another chunk, or if pages are not to be used.
define internal ptr @xero.heap.take_empty_page() #0 {
entry:
  %count = load i64, ptr getelementptr (i8, ptr @xero.heap, i64 528)
  %has_one = icmp ne i64 %count, 0
  br i1 %has_one, label %take, label %grow
grow:
  %has_grown = call i1 @xero.heap.add_chunk()
  br i1 %has_grown, label %take, label %none
take:
  %page = load ptr, ptr getelementptr (i8, ptr @xero.heap, i64 264)
  call void @xero.heap.unlink(ptr %page)
  call i64 @xero.heap.count(ptr getelementptr (i8, ptr @xero.heap, i64 528), i64 -1)
  %chunk_part = getelementptr i8, ptr %page, i64 40
  %chunk = load ptr, ptr %chunk_part
  call i64 @xero.heap.count(ptr %chunk, i64 1)
  ret ptr %page
none:
  ret ptr null
}

; A chunk that falls out of use goes back to C, where it can serve large blocks, if as many other pages are empty.
define internal void @xero.heap.put_empty_page(ptr %page) #0 {
entry:
  call void @xero.heap.link(ptr %page, i64 0)
  %empty = call i64 @xero.heap.count(ptr getelementptr (i8, ptr @xero.heap, i64 528), i64 1)
  %chunk_part = getelementptr i8, ptr %page, i64 40
  %chunk = load ptr, ptr %chunk_part
  %used = call i64 @xero.heap.count(ptr %chunk, i64 -1)
  %is_unused = icmp eq i64 %used, 0
  %has_others = icmp uge i64 %empty, 60
  %is_spare = and i1 %is_unused, %has_others
  br i1 %is_spare, label %loop, label %end
loop:
  %number = phi i64 [ 30, %entry ], [ %lower, %loop ]
  %each = call ptr @xero.heap.page_of_chunk(ptr %chunk, i64 %number)
  call void @xero.heap.unlink(ptr %each)
  %lower = sub i64 %number, 1
  %has_more = icmp ne i64 %lower, 0
  br i1 %has_more, label %loop, label %give_back
give_back:
  call i64 @xero.heap.count(ptr getelementptr (i8, ptr @xero.heap, i64 528), i64 -30)
  call void @xero.heap.give_back(ptr %chunk)
  br label %end
end:
  ret void
}

; A chunk has room for one page more, to align them. It stays under the size from which Windows maps each block anew.
define internal i1 @xero.heap.add_chunk() #0 cold noinline optnone {
entry:
  %uses_pages = call i1 @xero.heap.uses_pages()
  br i1 %uses_pages, label %ask, label %refused
ask:
  %chunk = call ptr @xero.heap.take(i64 507904)
  %failed = icmp eq ptr %chunk, null
  br i1 %failed, label %refused, label %loop
loop:
  %number = phi i64 [ 30, %ask ], [ %lower, %loop ]
  %page = call ptr @xero.heap.page_of_chunk(ptr %chunk, i64 %number)
  %chunk_part = getelementptr i8, ptr %page, i64 40
  store ptr %chunk, ptr %chunk_part
  call void @xero.heap.link(ptr %page, i64 0)
  %lower = sub i64 %number, 1
  %has_more = icmp ne i64 %lower, 0
  br i1 %has_more, label %loop, label %end
end:
  store i64 0, ptr %chunk
  call i64 @xero.heap.count(ptr getelementptr (i8, ptr @xero.heap, i64 528), i64 30)
  ret i1 true
refused:
  ret i1 false
}

; The pages are numbered from 1.
define internal ptr @xero.heap.page_of_chunk(ptr %chunk, i64 %number) #0 {
  %inside = getelementptr [16384 x i8], ptr %chunk, i64 %number
  %page = call ptr @llvm.ptrmask.p0.i64(ptr %inside, i64 -16384)
  ret ptr %page
}

define internal i64 @xero.heap.count(ptr %counter, i64 %amount) #0 {
  %old = load i64, ptr %counter
  %new = add i64 %old, %amount
  store i64 %new, ptr %counter
  ret i64 %new
}

define internal void @xero.heap.link(ptr %page, i64 %class) #0 {
entry:
  %list = getelementptr ptr, ptr getelementptr (i8, ptr @xero.heap, i64 264), i64 %class
  %next = load ptr, ptr %list
  %next_part = getelementptr i8, ptr %page, i64 16
  call void @xero.heap.join(ptr %next_part, ptr %next)
  call void @xero.heap.join(ptr %list, ptr %page)
  ret void
}

define internal void @xero.heap.unlink(ptr %page) #0 {
  %next_part = getelementptr i8, ptr %page, i64 16
  %holder_part = getelementptr i8, ptr %page, i64 24
  %next = load ptr, ptr %next_part
  %holder = load ptr, ptr %holder_part
  call void @xero.heap.join(ptr %holder, ptr %next)
  store ptr null, ptr %holder_part
  ret void
}

; Makes `holder` point to a page, or to none, and that page back to it.
define internal void @xero.heap.join(ptr %holder, ptr %page) #0 {
entry:
  store ptr %page, ptr %holder
  %is_end = icmp eq ptr %page, null
  br i1 %is_end, label %end, label %back
back:
  %holder_part = getelementptr i8, ptr %page, i64 24
  store ptr %holder, ptr %holder_part
  br label %end
end:
  ret void
}

; Pages would hide blocks from a tool that watches `malloc`, so there are none under one.
define internal i1 @xero.heap.uses_pages() #0 cold noinline optnone {
entry:
  %known = load i64, ptr getelementptr (i8, ptr @xero.heap, i64 536)
  %is_known = icmp ne i64 %known, 0
  br i1 %is_known, label %end, label %decide
decide:
  %setting = call ptr @getenv(ptr @xero.heap.setting)
  %is_asked = icmp ne ptr %setting, null
  %is_watched = call i1 @xero.heap.is_watched_by_valgrind()
  %uses_malloc = or i1 %is_asked, %is_watched
  %decided = select i1 %uses_malloc, i64 2, i64 1
  store i64 %decided, ptr getelementptr (i8, ptr @xero.heap, i64 536)
  br label %end
end:
  %source = phi i64 [ %known, %entry ], [ %decided, %decide ]
  %uses_pages = icmp eq i64 %source, 1
  ret i1 %uses_pages
}

; Valgrind preloads one library always, and a second for a tool that watches `malloc`. Its client request would need
; an assembler, which llvmlite has only for the host.
define internal i1 @xero.heap.is_watched_by_valgrind() #0 cold noinline optnone {
entry:
  %libraries = call ptr @getenv(ptr @xero.heap.preload_setting)
  %has_any = icmp ne ptr %libraries, null
  br i1 %has_any, label %one, label %no
one:
  %first = call ptr @strstr(ptr %libraries, ptr @xero.heap.valgrind_library)
  %has_first = icmp ne ptr %first, null
  br i1 %has_first, label %two, label %no
two:
  %rest = getelementptr i8, ptr %first, i64 1
  %second = call ptr @strstr(ptr %rest, ptr @xero.heap.valgrind_library)
  %has_second = icmp ne ptr %second, null
  ret i1 %has_second
no:
  ret i1 false
}
