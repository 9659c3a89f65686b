	.globl	"f::get"
"f::get":
	movl	$-3, 8(%rax) # remark
	callq	xero.write
.LBB0_2:
	add	x0, sp, #16 // remark
	.asciz	"a # \" b"
