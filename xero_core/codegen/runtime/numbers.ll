; Printing numbers.

@xero.nan = private constant [3 x i8] c"nan"
@xero.any_decimals = private constant [5 x i8] c"%.*f\00"
@xero.whole_part = private constant [12 x i8] c"-0123456789\00"
@xero.after_point = private constant [12 x i8] c"e0123456789\00"

declare i32 @snprintf(ptr, i64, ptr, ...)
declare i64 @strspn(ptr, ptr)
declare i64 @strcspn(ptr, ptr)

; Prints a number in decimal, padded with zeros to `least` digits.
define internal void @xero.print_digits(i64 %number, i64 %least) #0 noinline {
  %digits = alloca [20 x i8]
  %end = getelementptr inbounds i8, ptr %digits, i64 20
  %count = call i64 @xero.spell_digits(ptr %end, i64 %number, i64 %least)
  %back = sub i64 0, %count
  %first = getelementptr inbounds i8, ptr %end, i64 %back
  call void @xero.write(ptr %first, i64 %count)
  ret void
}

; Puts those digits just before `after`, and gives how many they are.
define internal i64 @xero.spell_digits(ptr %after, i64 %number, i64 %least) #0 alwaysinline {
entry:
  br label %loop
loop:
  %rest = phi i64 [ %number, %entry ], [ %tens, %loop ]
  %done = phi i64 [ 0, %entry ], [ %count, %loop ]
  %tens = udiv i64 %rest, 10
  %whole_tens = mul i64 %tens, 10
  %units = sub i64 %rest, %whole_tens
  %value = trunc i64 %units to i8
  %digit = add i8 %value, 48
  %count = add i64 %done, 1
  %position = sub i64 0, %count
  %first = getelementptr inbounds i8, ptr %after, i64 %position
  store i8 %digit, ptr %first
  %has_more = icmp ne i64 %tens, 0
  %is_short = icmp ult i64 %count, %least
  %goes_on = or i1 %has_more, %is_short
  br i1 %goes_on, label %loop, label %end
end:
  ret i64 %count
}

define internal void @xero.print_integer(i64 %number) #0 noinline {
entry:
  %is_negative = icmp slt i64 %number, 0
  br i1 %is_negative, label %minus, label %digits
minus:
  call void @xero.write_byte(i8 45)
  %negated = sub i64 0, %number
  br label %digits
digits:
  %magnitude = phi i64 [ %number, %entry ], [ %negated, %minus ]
  call void @xero.print_digits(i64 %magnitude, i64 1)
  ret void
}

; Prints a float with six decimals, rounded exactly as C does.
; Below 2^43 the millionths fit an integer: the mantissa times a million is
; shifted down by the exponent, and a tie goes to the even side. Larger numbers and infinities are left to C.
define internal void @xero.print_float(double %number) #0 noinline {
entry:
  %text = alloca [320 x i8]
  %bits = bitcast double %number to i64
  %signed_exponent = lshr i64 %bits, 52
  %exponent = and i64 %signed_exponent, 2047
  %is_small = icmp ult i64 %exponent, 1066
  br i1 %is_small, label %small, label %large
small:
  %is_negative = icmp slt i64 %bits, 0
  br i1 %is_negative, label %minus, label %digits
minus:
  call void @xero.write_byte(i8 45)
  br label %digits
digits:
  %fraction = and i64 %bits, 4503599627370495
  %mantissa = or i64 %fraction, 4503599627370496
  %wide = zext i64 %mantissa to i128
  %scaled = mul i128 %wide, 1000000
  %any_shift = sub i64 1075, %exponent
  %narrow_shift = call i64 @llvm.umin.i64(i64 %any_shift, i64 100)
  %shift = zext i64 %narrow_shift to i128
  %truncated = lshr i128 %scaled, %shift
  %is_odd = and i128 %truncated, 1
  %unit = shl i128 1, %shift
  %half = lshr i128 %unit, 1
  %under_half = sub i128 %half, 1
  %bias = add i128 %under_half, %is_odd
  %biased = add i128 %scaled, %bias
  %rounded = lshr i128 %biased, %shift
  %millionths = trunc i128 %rounded to i64
  %whole = udiv i64 %millionths, 1000000
  %decimals = urem i64 %millionths, 1000000
  call void @xero.print_digits(i64 %whole, i64 1)
  call void @xero.write_byte(i8 46)
  call void @xero.print_digits(i64 %decimals, i64 6)
  ret void
large:
  %is_nan = fcmp uno double %number, %number
  br i1 %is_nan, label %nan, label %by_c
nan:
  call void @xero.write(ptr @xero.nan, i64 3)
  ret void
by_c:
  call void @xero.spell_float(ptr %text, i64 320, ptr @xero.any_decimals, i64 6, double %number)
  call void @xero.write_c_string(ptr %text)
  ret void
}

; Has C write a float into `text`, with `.` for its point. C takes the point from the locale, which a library may have
; set, and there it may be a comma or have several bytes.
define internal void @xero.spell_float(ptr %text, i64 %room, ptr %format, i64 %decimals, double %number) #0 noinline optnone {
entry:
  %narrow = trunc i64 %decimals to i32
  call i32 (ptr, i64, ptr, ...) @snprintf(ptr %text, i64 %room, ptr %format, i32 %narrow, double %number)
  %before = call i64 @strspn(ptr %text, ptr @xero.whole_part)
  %point = getelementptr inbounds i8, ptr %text, i64 %before
  %size = call i64 @strcspn(ptr %point, ptr @xero.after_point)
  %rest = getelementptr inbounds i8, ptr %point, i64 %size
  %length = call i64 @strlen(ptr %rest)
  ; Without decimals nothing stands between the digits, and `inf` has none after it.
  %least = call i64 @llvm.umin.i64(i64 %size, i64 %length)
  %has_point = icmp ne i64 %least, 0
  br i1 %has_point, label %replace, label %end
replace:
  store i8 46, ptr %point
  %after = getelementptr inbounds i8, ptr %point, i64 1
  %count = add i64 %length, 1
  call void @llvm.memmove.p0.p0.i64(ptr %after, ptr %rest, i64 %count, i1 false)
  br label %end
end:
  ret void
}
