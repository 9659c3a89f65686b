; The debug form of texts and floats: a text as its literal, a float with the fewest digits that tell it from all others.

@xero.escaped_chars = private constant [5 x i8] c"\5C\0A\09\0D\00"
@xero.escape_letters = private constant [5 x i8] c"\5Cntr0"
@xero.code_opening = private constant [3 x i8] c"\5Cu{"
@xero.whole_and_exponent = private constant [10 x i8] c"%llde%lld\00"

declare float @strtof(ptr, ptr)

define internal void @xero.quote_string(ptr %chars, i64 %char_shift, i64 %count) #0 noinline optnone {
entry:
  call void @xero.write_byte(i8 34)
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %one ]
  %has_more = icmp slt i64 %index, %count
  br i1 %has_more, label %one, label %end
one:
  %char = call i32 @xero.char_at(ptr %chars, i64 %char_shift, i64 %index)
  call void @xero.escape(i32 %char, i32 34)
  %next = add i64 %index, 1
  br label %loop
end:
  call void @xero.write_byte(i8 34)
  ret void
}

define internal void @xero.quote_char(i32 %char) #0 noinline optnone {
  call void @xero.write_byte(i8 39)
  call void @xero.escape(i32 %char, i32 39)
  call void @xero.write_byte(i8 39)
  ret void
}

; Prints a character as it is written between two of `quote`.
define internal void @xero.escape(i32 %char, i32 %quote) #0 noinline optnone {
entry:
  %is_quote = icmp eq i32 %char, %quote
  br i1 %is_quote, label %quoted, label %search
quoted:
  call void @xero.write_byte(i8 92)
  br label %plain
search:
  %index = phi i64 [ 0, %entry ], [ %next, %miss ]
  %escaped_place = getelementptr inbounds i8, ptr @xero.escaped_chars, i64 %index
  %escaped_byte = load i8, ptr %escaped_place
  %escaped = zext i8 %escaped_byte to i32
  %has_letter = icmp eq i32 %char, %escaped
  br i1 %has_letter, label %by_letter, label %miss
miss:
  %next = add i64 %index, 1
  %has_more = icmp ult i64 %next, 5
  br i1 %has_more, label %search, label %other
by_letter:
  %letter_place = getelementptr inbounds i8, ptr @xero.escape_letters, i64 %index
  %letter = load i8, ptr %letter_place
  call void @xero.write_byte(i8 92)
  call void @xero.write_byte(i8 %letter)
  ret void
other:
  %is_low = icmp ult i32 %char, 32
  %is_delete = icmp eq i32 %char, 127
  %is_control = or i1 %is_low, %is_delete
  br i1 %is_control, label %by_code, label %plain
by_code:
  %code = zext i32 %char to i64
  call void @xero.write(ptr @xero.code_opening, i64 3)
  call void @xero.print_in_base(i64 %code, i64 4)
  call void @xero.write_byte(i8 125)
  ret void
plain:
  call void @xero.print_char(i32 %char)
  ret void
}

; Prints a float as Python's `repr` does. It asks C for more and more digits, until they read back as the same float.
; A normal number starts with the 15 digits that any decimal keeps in an `f64`, or the 6 for an `f32`. At a power of
; two the next float up is twice as far as the next one down, so the decimal above may serve where the nearest does not.
define internal void @xero.print_shortest(double %number, i1 %is_f32) #0 noinline optnone {
entry:
  %magnitude = call double @llvm.fabs.f64(double %number)
  %is_finite = fcmp olt double %magnitude, 0x7FF0000000000000
  br i1 %is_finite, label %sign, label %by_name
by_name:
  call void @xero.print_float(double %number)
  ret void
sign:
  %bits = bitcast double %number to i64
  %is_negative = icmp slt i64 %bits, 0
  br i1 %is_negative, label %minus, label %begin
minus:
  call void @xero.write_byte(i8 45)
  br label %begin
begin:
  %least_normal = select i1 %is_f32, double 0x3810000000000000, double 0x0010000000000000
  %is_normal = fcmp oge double %magnitude, %least_normal
  %kept = select i1 %is_f32, i64 5, i64 14
  %fewest = select i1 %is_normal, i64 %kept, i64 0
  br label %nearest
nearest:
  %decimals = phi i64 [ %fewest, %begin ], [ %more, %above ]
  %rounded = call { i64, i64 } @xero.round_to_digits(double %magnitude, i64 %decimals)
  %digits = extractvalue { i64, i64 } %rounded, 0
  %scale = extractvalue { i64, i64 } %rounded, 1
  %fits = call i1 @xero.reads_back(i64 %digits, i64 %scale, double %magnitude, i1 %is_f32)
  %is_longest = icmp eq i64 %decimals, 16
  %serves = or i1 %fits, %is_longest
  br i1 %serves, label %end, label %above
above:
  %higher = add i64 %digits, 1
  %higher_fits = call i1 @xero.reads_back(i64 %higher, i64 %scale, double %magnitude, i1 %is_f32)
  %more = add i64 %decimals, 1
  br i1 %higher_fits, label %end, label %nearest
end:
  %chosen = phi i64 [ %digits, %nearest ], [ %higher, %above ]
  call void @xero.print_scaled(i64 %chosen, i64 %scale)
  ret void
}

; Rounds to one digit and `decimals` more. Gives the digits as an integer, and the power of ten that it counts.
define internal { i64, i64 } @xero.round_to_digits(double %magnitude, i64 %decimals) #0 noinline optnone {
  %text = alloca [40 x i8]
  %mark = call ptr @xero.exponent_form(ptr %text, double %magnitude, i64 %decimals)
  store i8 0, ptr %mark
  %digits = call i64 @xero.digits_in(ptr %text)
  %sign_place = getelementptr inbounds i8, ptr %mark, i64 1
  %sign = load i8, ptr %sign_place
  %size = call i64 @xero.digits_in(ptr %sign_place)
  %negated = sub i64 0, %size
  %is_negative = icmp eq i8 %sign, 45
  %exponent = select i1 %is_negative, i64 %negated, i64 %size
  %scale = sub i64 %exponent, %decimals
  %first = insertvalue { i64, i64 } poison, i64 %digits, 0
  %both = insertvalue { i64, i64 } %first, i64 %scale, 1
  ret { i64, i64 } %both
}

; The number that the digits of a C string spell, whatever stands between them.
define internal i64 @xero.digits_in(ptr %text) #0 noinline optnone {
entry:
  br label %loop
loop:
  %place = phi ptr [ %text, %entry ], [ %next, %loop ]
  %so_far = phi i64 [ 0, %entry ], [ %number, %loop ]
  %byte = load i8, ptr %place
  %code = zext i8 %byte to i64
  %digit = sub i64 %code, 48
  %is_digit = icmp ult i64 %digit, 10
  %tens = mul i64 %so_far, 10
  %longer = add i64 %tens, %digit
  %number = select i1 %is_digit, i64 %longer, i64 %so_far
  %next = getelementptr inbounds i8, ptr %place, i64 1
  %is_end = icmp eq i8 %byte, 0
  br i1 %is_end, label %end, label %loop
end:
  ret i64 %number
}

; Whether `digits` times ten to the `scale` is read as `magnitude`. The text has no point, so no locale bears on it.
define internal i1 @xero.reads_back(i64 %digits, i64 %scale, double %magnitude, i1 %is_f32) #0 noinline optnone {
entry:
  %text = alloca [40 x i8]
  call i32 (ptr, i64, ptr, ...) @snprintf(ptr %text, i64 40, ptr @xero.whole_and_exponent, i64 %digits, i64 %scale)
  br i1 %is_f32, label %single, label %double
single:
  %narrow = call float @strtof(ptr %text, ptr null)
  %widened = fpext float %narrow to double
  br label %end
double:
  %wide = call double @strtod(ptr %text, ptr null)
  br label %end
end:
  %read = phi double [ %widened, %single ], [ %wide, %double ]
  %is_same = fcmp oeq double %read, %magnitude
  ret i1 %is_same
}

; Prints `digits` times ten to the `scale`, without the digits' last zeros: from 0.0001 to below 1e16 with a point and
; at least one decimal, and otherwise with an exponent.
define internal void @xero.print_scaled(i64 %all_digits, i64 %first_scale) #0 noinline optnone {
entry:
  br label %trim
trim:
  %digits = phi i64 [ %all_digits, %entry ], [ %tens, %trim ]
  %scale = phi i64 [ %first_scale, %entry ], [ %larger_scale, %trim ]
  %tens = udiv i64 %digits, 10
  %units = urem i64 %digits, 10
  %larger_scale = add i64 %scale, 1
  %ends_in_zero = icmp eq i64 %units, 0
  %has_tens = icmp ne i64 %tens, 0
  %is_trimmed = and i1 %ends_in_zero, %has_tens
  br i1 %is_trimmed, label %trim, label %count
count:
  %after_first = phi i64 [ 0, %trim ], [ %one_more, %count ]
  %one_more = add i64 %after_first, 1
  %bound_place = getelementptr inbounds i64, ptr @xero.powers_of_ten, i64 %one_more
  %bound = load i64, ptr %bound_place
  %is_longer = icmp uge i64 %digits, %bound
  br i1 %is_longer, label %count, label %choose
choose:
  %exponent = add i64 %scale, %after_first
  %above_least = add i64 %exponent, 4
  %has_point = icmp ult i64 %above_least, 20
  br i1 %has_point, label %positional, label %scientific
positional:
  %is_whole = icmp sge i64 %scale, 0
  br i1 %is_whole, label %whole, label %fraction
whole:
  %power_place = getelementptr inbounds i64, ptr @xero.powers_of_ten, i64 %scale
  %power = load i64, ptr %power_place
  %value = mul i64 %digits, %power
  %tenths = mul i64 %value, 10
  call void @xero.print_with_point(i64 %tenths, i64 1)
  ret void
fraction:
  %decimals = sub i64 0, %scale
  call void @xero.print_with_point(i64 %digits, i64 %decimals)
  ret void
scientific:
  call void @xero.print_with_point(i64 %digits, i64 %after_first)
  call void @xero.write_byte(i8 101)
  %is_small = icmp slt i64 %exponent, 0
  %sign = select i1 %is_small, i8 45, i8 43
  call void @xero.write_byte(i8 %sign)
  %size = call i64 @llvm.abs.i64(i64 %exponent, i1 false)
  call void @xero.print_digits(i64 %size, i64 2)
  ret void
}

; Prints at most 18 digits, with a point before the last `decimals`, of which there may be 20. With none it has no point.
define internal void @xero.print_with_point(i64 %digits, i64 %decimals) #0 noinline optnone {
entry:
  %known = call i64 @llvm.umin.i64(i64 %decimals, i64 18)
  %power_place = getelementptr inbounds i64, ptr @xero.powers_of_ten, i64 %known
  %power = load i64, ptr %power_place
  %whole = udiv i64 %digits, %power
  %part = urem i64 %digits, %power
  call void @xero.print_digits(i64 %whole, i64 1)
  %has_point = icmp ne i64 %decimals, 0
  br i1 %has_point, label %point, label %end
point:
  call void @xero.write_byte(i8 46)
  call void @xero.print_digits(i64 %part, i64 %decimals)
  br label %end
end:
  ret void
}
