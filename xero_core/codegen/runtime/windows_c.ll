; C functions that `ucrtbase.dll` lacks, as a rule since Microsoft's headers define them inline. An `extern fn` gets
; these, and so does the rest of the run time. Those that only have another name there are in `Target.c_aliases`.
;
; The first argument of a `__stdio_common` function holds options: 2 is the standard `snprintf`, and 32 exact rounding.

declare i32 @__stdio_common_vfprintf(i64, ptr, ptr, ptr, ptr)
declare i32 @__stdio_common_vsprintf(i64, ptr, i64, ptr, ptr, ptr)
declare i32 @__stdio_common_vfscanf(i64, ptr, ptr, ptr, ptr)
declare i32 @__stdio_common_vsscanf(i64, ptr, i64, ptr, ptr, ptr)
declare double @frexp(double, ptr)
declare double @ldexp(double, i32)

define internal i32 @printf(ptr %format, ...) #0 nobuiltin noinline optnone {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %rest = load ptr, ptr %list
  %file = call ptr @__acrt_iob_func(i32 1)
  %count = call i32 @__stdio_common_vfprintf(i64 32, ptr %file, ptr %format, ptr null, ptr %rest)
  ret i32 %count
}

define internal i32 @fprintf(ptr %file, ptr %format, ...) #0 nobuiltin noinline optnone {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %rest = load ptr, ptr %list
  %count = call i32 @__stdio_common_vfprintf(i64 32, ptr %file, ptr %format, ptr null, ptr %rest)
  ret i32 %count
}

define internal i32 @sprintf(ptr %text, ptr %format, ...) #0 nobuiltin noinline optnone {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %rest = load ptr, ptr %list
  %count = call i32 @__stdio_common_vsprintf(i64 34, ptr %text, i64 -1, ptr %format, ptr null, ptr %rest)
  ret i32 %count
}

define internal i32 @snprintf(ptr %text, i64 %room, ptr %format, ...) #0 nobuiltin noinline optnone {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %rest = load ptr, ptr %list
  %count = call i32 @__stdio_common_vsprintf(i64 34, ptr %text, i64 %room, ptr %format, ptr null, ptr %rest)
  ret i32 %count
}

define internal i32 @scanf(ptr %format, ...) #0 nobuiltin noinline optnone {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %rest = load ptr, ptr %list
  %file = call ptr @__acrt_iob_func(i32 0)
  %count = call i32 @__stdio_common_vfscanf(i64 0, ptr %file, ptr %format, ptr null, ptr %rest)
  ret i32 %count
}

define internal i32 @fscanf(ptr %file, ptr %format, ...) #0 nobuiltin noinline optnone {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %rest = load ptr, ptr %list
  %count = call i32 @__stdio_common_vfscanf(i64 0, ptr %file, ptr %format, ptr null, ptr %rest)
  ret i32 %count
}

define internal i32 @sscanf(ptr %text, ptr %format, ...) #0 nobuiltin noinline optnone {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %rest = load ptr, ptr %list
  %count = call i32 @__stdio_common_vsscanf(i64 0, ptr %text, i64 -1, ptr %format, ptr null, ptr %rest)
  ret i32 %count
}

define internal float @fabsf(float %number) #0 nobuiltin noinline optnone {
  %magnitude = call float @llvm.fabs.f32(float %number)
  ret float %magnitude
}

define internal float @frexpf(float %number, ptr %exponent) #0 nobuiltin noinline optnone {
  %wide = fpext float %number to double
  %wide_fraction = call double @frexp(double %wide, ptr %exponent)
  %fraction = fptrunc double %wide_fraction to float
  ret float %fraction
}

define internal float @ldexpf(float %fraction, i32 %exponent) #0 nobuiltin noinline optnone {
  %wide_fraction = fpext float %fraction to double
  %wide = call double @ldexp(double %wide_fraction, i32 %exponent)
  %number = fptrunc double %wide to float
  ret float %number
}

define internal i32 @sleep(i32 %seconds) #0 nobuiltin noinline optnone {
  %milliseconds = mul i32 %seconds, 1000
  call void @Sleep(i32 %milliseconds)
  ret i32 0
}

define internal i32 @usleep(i32 %microseconds) #0 nobuiltin noinline optnone {
  %rounded_up = add i32 %microseconds, 999
  %milliseconds = udiv i32 %rounded_up, 1000
  call void @Sleep(i32 %milliseconds)
  ret i32 0
}

; `_read` and `_write` give an `int`, whose -1 would be a large count to a program that declares them as POSIX does.
define internal i64 @read(i32 %file, ptr %bytes, i32 %room) #0 nobuiltin noinline optnone {
  %narrow_count = call i32 @_read(i32 %file, ptr %bytes, i32 %room)
  %count = sext i32 %narrow_count to i64
  ret i64 %count
}

define internal i64 @write(i32 %file, ptr %bytes, i32 %count) #0 nobuiltin noinline optnone {
  %narrow_written = call i32 @_write(i32 %file, ptr %bytes, i32 %count)
  %written = sext i32 %narrow_written to i64
  ret i64 %written
}
