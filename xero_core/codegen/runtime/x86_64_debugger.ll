; Changing stacks on x86-64. A stack that is left ends with the address to go on at, and above that the frame pointer.
; The code claims to change every other register, so LLVM saves those that the system's convention says it must.

define internal void @xero.switch(ptr %from, ptr %to) #0 noinline optnone noredzone "frame-pointer"="all" {
  call { ptr, ptr } asm sideeffect "leaq 1f(%rip), %rax\0Apushq %rbp\0Apushq %rax\0Amovq %rsp, (%rcx)\0Amovq %rdx, %rsp\0Apopq %rax\0Apopq %rbp\0Ajmpq *%rax\0A1:", "={rcx},={rdx},0,1,~{rax},~{rbx},~{rsi},~{rdi},~{r8},~{r9},~{r10},~{r11},~{r12},~{r13},~{r14},~{r15},~{xmm0},~{xmm1},~{xmm2},~{xmm3},~{xmm4},~{xmm5},~{xmm6},~{xmm7},~{xmm8},~{xmm9},~{xmm10},~{xmm11},~{xmm12},~{xmm13},~{xmm14},~{xmm15},~{memory},~{dirflag},~{fpsr},~{flags}"(ptr %from, ptr %to)
  ret void
}

; Windows' record of the running thread.
define internal ptr @xero.thread_block() #0 {
  %block = call ptr asm sideeffect "movq %gs:48, $0", "=r"()
  ret ptr %block
}
