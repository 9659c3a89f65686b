; Changing stacks on AArch64. A stack that is left ends with the address to go on at, and above that the frame pointer.
; The code claims to change every other register, so LLVM saves those that the system's convention says it must.

define internal void @xero.switch(ptr %from, ptr %to) #0 noinline optnone noredzone "frame-pointer"="all" {
  call { ptr, ptr } asm sideeffect "adr x2, 1f\0Astp x2, x29, [sp, #-16]!\0Amov x2, sp\0Astr x2, [x0]\0Amov sp, x1\0Aldp x2, x29, [sp], #16\0Abr x2\0A1:", "={x0},={x1},0,1,~{x2},~{x3},~{x4},~{x5},~{x6},~{x7},~{x8},~{x9},~{x10},~{x11},~{x12},~{x13},~{x14},~{x15},~{x16},~{x17},~{x19},~{x20},~{x21},~{x22},~{x23},~{x24},~{x25},~{x26},~{x27},~{x28},~{lr},~{v0},~{v1},~{v2},~{v3},~{v4},~{v5},~{v6},~{v7},~{v8},~{v9},~{v10},~{v11},~{v12},~{v13},~{v14},~{v15},~{v16},~{v17},~{v18},~{v19},~{v20},~{v21},~{v22},~{v23},~{v24},~{v25},~{v26},~{v27},~{v28},~{v29},~{v30},~{v31},~{memory},~{cc}"(ptr %from, ptr %to)
  ret void
}

; Windows' record of the running thread.
define internal ptr @xero.thread_block() #0 {
  %block = call ptr asm sideeffect "mov $0, x18", "=r"()
  ret ptr %block
}
