; Format strings. While a string captures the output, the buffer's bytes from `@xero.capture_start` on are its own, and
; are moved into it before every flush. One capture may interrupt another, through a user's `@print`.

@xero.capture_site = internal global i64 0
@xero.digit_names = private constant [16 x i8] c"0123456789abcdef"
@xero.powers_of_ten = private constant [19 x i64] [i64 1, i64 10, i64 100, i64 1000, i64 10000, i64 100000, i64 1000000, i64 10000000, i64 100000000, i64 1000000000, i64 10000000000, i64 100000000000, i64 1000000000000, i64 10000000000000, i64 100000000000000, i64 1000000000000000, i64 10000000000000000, i64 100000000000000000, i64 1000000000000000000]

; Starts sending the output into `text`. Gives the string whose capture this interrupts, or null.
define internal ptr @xero.begin_capture(ptr %text, i64 %site) #0 noinline {
entry:
  %interrupted = load ptr, ptr @xero.capture
  %is_nested = icmp ne ptr %interrupted, null
  br i1 %is_nested, label %nested, label %begin
nested:
  call void @xero.move_captured()
  br label %begin
begin:
  %buffered = load i64, ptr @xero.buffered
  store i64 %buffered, ptr @xero.capture_start
  fence syncscope("singlethread") release
  store ptr %text, ptr @xero.capture
  store i64 %site, ptr @xero.capture_site
  ret ptr %interrupted
}

define internal void @xero.end_capture(ptr %interrupted) #0 {
  call void @xero.move_captured()
  fence syncscope("singlethread") release
  store ptr %interrupted, ptr @xero.capture
  ret void
}

; Moves any captured bytes into their string. It is called before each emptying of the buffer.
define internal void @xero.keep_captured() #0 noinline optnone {
entry:
  %text = load ptr, ptr @xero.capture
  %is_capturing = icmp ne ptr %text, null
  br i1 %is_capturing, label %keep, label %end
keep:
  call void @xero.move_captured()
  store i64 0, ptr @xero.capture_start
  br label %end
end:
  ret void
}

; Decodes the captured bytes into their string. A `@print` may have written any bytes, and wrong ones become U+FFFD.
define internal void @xero.move_captured() #0 noinline {
  %text = load ptr, ptr @xero.capture
  %start = load i64, ptr @xero.capture_start
  %stop = load i64, ptr @xero.buffered
  %site = load i64, ptr @xero.capture_site
  %count = sub i64 %stop, %start
  %bytes = getelementptr inbounds i8, ptr @xero.buffer, i64 %start
  call i64 @xero.decode(ptr %text, ptr %bytes, i64 %count, i1 true, i64 %site)
  store i64 %start, ptr @xero.buffered
  ret void
}

define internal void @xero.append_integer(ptr %text, i64 %number, i64 %site) #0 noinline {
  %room = alloca [20 x i8]
  %end = getelementptr inbounds i8, ptr %room, i64 20
  %magnitude = call i64 @llvm.abs.i64(i64 %number, i1 false)
  %digits = call i64 @xero.spell_digits(ptr %end, i64 %magnitude, i64 0)
  ; A minus sign goes in front, and is taken along only if the number has one.
  %before_digits = xor i64 %digits, -1
  %sign = getelementptr inbounds i8, ptr %end, i64 %before_digits
  store i8 45, ptr %sign
  %sign_length = lshr i64 %number, 63
  %count = add i64 %digits, %sign_length
  %back = sub i64 0, %count
  %first = getelementptr inbounds i8, ptr %end, i64 %back
  call void @xero.append_ascii(ptr %text, ptr %first, i64 %count, i64 %site)
  ret void
}

; Pads the part of `text` from `start` on to `width`. An alignment of 0, 1 or 2 puts that many halves of the fill in
; front, and 3 puts all of it after any minus sign.
define internal void @xero.pad(ptr %text, i64 %start, i64 %width, i32 %fill, i32 %alignment, i64 %site) #0 noinline {
entry:
  %length_part = getelementptr inbounds i8, ptr %text, i64 8
  %length = load i64, ptr %length_part
  %held = sub i64 %length, %start
  %missing = sub i64 %width, %held
  %is_short = icmp sgt i64 %missing, 0
  br i1 %is_short, label %widen, label %end
widen:
  %chars = call ptr @xero.make_room(ptr %text, i64 %missing, i64 %site)
  %new_length = add i64 %length, %missing
  store i64 %new_length, ptr %length_part
  %shift_part = getelementptr inbounds i8, ptr %text, i64 24
  %shift = load i64, ptr %shift_part
  %keeps_sign = icmp eq i32 %alignment, 3
  br i1 %keeps_sign, label %sign, label %move
sign:
  %first = call i32 @xero.char_at(ptr %chars, i64 %shift, i64 %start)
  %is_minus = icmp eq i32 %first, 45
  %sign_length = zext i1 %is_minus to i64
  br label %move
move:
  %kept = phi i64 [ 0, %widen ], [ %sign_length, %sign ]
  %narrow_halves = phi i32 [ %alignment, %widen ], [ 2, %sign ]
  %halves = zext i32 %narrow_halves to i64
  %twice_before = mul i64 %missing, %halves
  %before = lshr i64 %twice_before, 1
  %moved = sub i64 %held, %kept
  %moved_size = shl i64 %moved, %shift
  %origin = add i64 %start, %kept
  %origin_size = shl i64 %origin, %shift
  %before_size = shl i64 %before, %shift
  %from = getelementptr inbounds i8, ptr %chars, i64 %origin_size
  %to = getelementptr inbounds i8, ptr %from, i64 %before_size
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 %moved_size, i1 false)
  %is_narrow = icmp eq i64 %shift, 0
  %is_ascii = icmp ult i32 %fill, 128
  %takes_bytes = and i1 %is_narrow, %is_ascii
  br i1 %takes_bytes, label %in_runs, label %loop
in_runs:
  %byte = trunc i32 %fill to i8
  %behind = getelementptr inbounds i8, ptr %to, i64 %moved
  %after = sub i64 %missing, %before
  call void @llvm.memset.p0.i64(ptr %from, i8 %byte, i64 %before, i1 false)
  call void @llvm.memset.p0.i64(ptr %behind, i8 %byte, i64 %after, i1 false)
  ret void
loop:
  %index = phi i64 [ 0, %move ], [ %next, %loop ]
  %is_before = icmp ult i64 %index, %before
  %skipped = select i1 %is_before, i64 0, i64 %moved
  %position = add i64 %index, %skipped
  %gap = add i64 %origin, %position
  call void @xero.set_char(ptr %text, i64 %gap, i32 %fill, i64 %site)
  %next = add i64 %index, 1
  %has_more = icmp ult i64 %next, %missing
  br i1 %has_more, label %loop, label %end
end:
  ret void
}

; Prints a number as a sign and a magnitude, with `bits` bits to a digit.
define internal void @xero.print_in_base(i64 %number, i64 %bits) #0 noinline {
entry:
  %is_negative = icmp slt i64 %number, 0
  br i1 %is_negative, label %minus, label %digits
minus:
  call void @xero.write_byte(i8 45)
  br label %digits
digits:
  %magnitude = call i64 @llvm.abs.i64(i64 %number, i1 false)
  call void @xero.print_unsigned_in_base(i64 %magnitude, i64 %bits)
  ret void
}

define internal void @xero.print_unsigned_in_base(i64 %magnitude, i64 %bits) #0 noinline {
entry:
  %digits = alloca [64 x i8]
  %base = shl i64 1, %bits
  %mask = sub i64 %base, 1
  br label %loop
loop:
  %rest = phi i64 [ %magnitude, %entry ], [ %higher, %loop ]
  %position = phi i64 [ 63, %entry ], [ %earlier, %loop ]
  %value = and i64 %rest, %mask
  %name = getelementptr inbounds i8, ptr @xero.digit_names, i64 %value
  %digit = load i8, ptr %name
  %to = getelementptr inbounds i8, ptr %digits, i64 %position
  store i8 %digit, ptr %to
  %higher = lshr i64 %rest, %bits
  %earlier = sub i64 %position, 1
  %has_more = icmp ne i64 %higher, 0
  br i1 %has_more, label %loop, label %end
end:
  %count = sub i64 64, %position
  call void @xero.write(ptr %to, i64 %count)
  ret void
}

; Rounds exactly as C does, in the way of `@xero.print_float` where all the digits fit an integer. The output must be
; captured. No float has more than 1074 decimals, so any further ones are zeros.
define internal void @xero.print_decimals(double %number, i64 %decimals) #0 noinline {
entry:
  %digits = alloca [1400 x i8]
  %magnitude = call double @llvm.fabs.f64(double %number)
  %are_few = icmp ule i64 %decimals, 18
  br i1 %are_few, label %few, label %large
few:
  %power_place = getelementptr inbounds i64, ptr @xero.powers_of_ten, i64 %decimals
  %power = load i64, ptr %power_place
  %float_power = sitofp i64 %power to double
  %estimate = fmul double %magnitude, %float_power
  %fits = fcmp olt double %estimate, 4.0e15
  br i1 %fits, label %small, label %large
small:
  %bits = bitcast double %number to i64
  %is_negative = icmp slt i64 %bits, 0
  br i1 %is_negative, label %minus, label %round
minus:
  call void @xero.write_byte(i8 45)
  br label %round
round:
  %signed_exponent = lshr i64 %bits, 52
  %exponent = and i64 %signed_exponent, 2047
  %fraction = and i64 %bits, 4503599627370495
  %mantissa = or i64 %fraction, 4503599627370496
  %wide = zext i64 %mantissa to i128
  %wide_power = zext i64 %power to i128
  %scaled = mul i128 %wide, %wide_power
  %any_shift = sub i64 1075, %exponent
  %narrow_shift = call i64 @llvm.umin.i64(i64 %any_shift, i64 120)
  %shift = zext i64 %narrow_shift to i128
  %truncated = lshr i128 %scaled, %shift
  %is_odd = and i128 %truncated, 1
  %unit = shl i128 1, %shift
  %half = lshr i128 %unit, 1
  %under_half = sub i128 %half, 1
  %bias = add i128 %under_half, %is_odd
  %biased = add i128 %scaled, %bias
  %rounded = lshr i128 %biased, %shift
  %units = trunc i128 %rounded to i64
  %whole = udiv i64 %units, %power
  %part = urem i64 %units, %power
  call void @xero.print_digits(i64 %whole, i64 1)
  %has_point = icmp ne i64 %decimals, 0
  br i1 %has_point, label %point, label %end
point:
  call void @xero.write_byte(i8 46)
  call void @xero.print_digits(i64 %part, i64 %decimals)
  ret void
large:
  %is_finite = fcmp olt double %magnitude, 0x7FF0000000000000
  br i1 %is_finite, label %by_c, label %by_name
by_name:
  call void @xero.print_float(double %number)
  ret void
by_c:
  %exact = call i64 @llvm.umin.i64(i64 %decimals, i64 1074)
  call void @xero.spell_float(ptr %digits, i64 1400, ptr @xero.any_decimals, i64 %exact, double %number)
  call void @xero.write_c_string(ptr %digits)
  %zeros = sub i64 %decimals, %exact
  call void @xero.capture_zeros(i64 %zeros)
  br label %end
end:
  ret void
}

@xero.any_exponent = private constant [5 x i8] c"%.*e\00"

; Prints a float as C's `%e` does. The output must be captured. No float has 800 digits, so any further ones are zeros.
define internal void @xero.print_with_exponent(double %number, i64 %decimals) #0 noinline optnone {
entry:
  %digits = alloca [820 x i8]
  %magnitude = call double @llvm.fabs.f64(double %number)
  %is_finite = fcmp olt double %magnitude, 0x7FF0000000000000
  br i1 %is_finite, label %by_c, label %by_name
by_name:
  call void @xero.print_float(double %number)
  ret void
by_c:
  %exact = call i64 @llvm.umin.i64(i64 %decimals, i64 800)
  %exponent = call ptr @xero.exponent_form(ptr %digits, double %number, i64 %exact)
  %start = ptrtoint ptr %digits to i64
  %stop = ptrtoint ptr %exponent to i64
  %count = sub i64 %stop, %start
  call void @xero.write(ptr %digits, i64 %count)
  %zeros = sub i64 %decimals, %exact
  call void @xero.capture_zeros(i64 %zeros)
  call void @xero.write_c_string(ptr %exponent)
  ret void
}

; Has C write a finite float into `text`, which must have room for 20 bytes more than the decimals. Gives its `e`.
define internal ptr @xero.exponent_form(ptr %text, double %number, i64 %decimals) #0 noinline optnone {
  %room = add i64 %decimals, 20
  call void @xero.spell_float(ptr %text, i64 %room, ptr @xero.any_exponent, i64 %decimals, double %number)
  %mark = call ptr @memchr(ptr %text, i32 101, i64 %room)
  ret ptr %mark
}

; Adds zeros to the string that captures the output, all at once, so that too many for the memory fault at once.
define internal void @xero.capture_zeros(i64 %count) #0 noinline {
  call void @xero.move_captured()
  %text = load ptr, ptr @xero.capture
  %site = load i64, ptr @xero.capture_site
  %length_part = getelementptr inbounds i8, ptr %text, i64 8
  %length = load i64, ptr %length_part
  call void @xero.pad(ptr %text, i64 %length, i64 %count, i32 48, i32 0, i64 %site)
  ret void
}
