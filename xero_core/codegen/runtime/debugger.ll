; A debugged program is a coroutine of the debugger's. It runs on a stack of its own until it has a reason to suspend.
;
; `xero_core/debugger/machine.py` supplies and explains the words named `@xero.host.`, and those named `@xero.saved.`,
; which a checkpoint keeps. The reasons are its `Reason`. A frame, which `../debugged.py` writes, has
;
;      0  the caller's frame         16  the clock at which its present statement began, or zero
;      8  the site of its call       24  the clock at which it was entered
;     32  the address of each of its variables, or null while that is not alive

@xero.saved.clock = external global i64
@xero.saved.stack_pointer = external global ptr
@xero.saved.raw_clock = external global i64
@xero.saved.input_position = external global i64
@xero.host.stack_pointer = external global ptr
@xero.host.stack_limit = external global ptr
@xero.host.is_running = external global i64
@xero.host.reason = external global i64
@xero.host.detail = external global i64
@xero.host.function = external global ptr
@xero.host.first_argument = external global ptr
@xero.host.second_argument = external global ptr
@xero.host.is_interrupted = external global i64
@xero.host.is_evaluating = external global i64
@xero.host.refuses_effects = external global i64
@xero.host.step = external global ptr
@xero.host.step_count = external global i64
@xero.host.target = external global i64
@xero.host.stepping = external global i64
@xero.host.newest_statement = external global i64
@xero.host.heeds_breakpoints = external global i64
@xero.host.guards = external global ptr
@xero.host.raw_notices = external global i64
@xero.host.input = external global ptr
@xero.host.input_length = external global i64

; Runs the program until it suspends.
define void @xero.resume() #0 noinline optnone {
  %own_bounds = alloca [3 x ptr]
  call void @xero.os.enter_stack(ptr %own_bounds)
  store volatile i64 1, ptr @xero.host.is_running
  %program = load ptr, ptr @xero.saved.stack_pointer
  call void @xero.switch(ptr @xero.host.stack_pointer, ptr %program)
  store volatile i64 0, ptr @xero.host.is_running
  call void @xero.os.leave_stack(ptr %own_bounds)
  ret void
}

; Gives the `detail` as the debugger has left it.
define internal i64 @xero.suspend(i64 %reason, i64 %detail) #0 noinline optnone {
  store i64 %reason, ptr @xero.host.reason
  store i64 %detail, ptr @xero.host.detail
  %host = load ptr, ptr @xero.host.stack_pointer
  call void @xero.switch(ptr @xero.saved.stack_pointer, ptr %host)
  %answer = load volatile i64, ptr @xero.host.detail
  ret i64 %answer
}

; Where a new stack starts. It calls `main`, or the code of an expression.
define void @xero.begin() #0 noinline optnone "stackrealign" {
  %function = load ptr, ptr @xero.host.function
  %first = load ptr, ptr @xero.host.first_argument
  %second = load ptr, ptr @xero.host.second_argument
  %status = call i32 %function(ptr %first, ptr %second)
  %detail = zext i32 %status to i64
  call i64 @xero.suspend(i64 1, i64 %detail)
  unreachable
}

define internal i32 @xero.os.run(ptr %program) #0 {
  call i64 @xero.suspend(i64 15, i64 0)
  %status = call i32 %program()
  ret i32 %status
}

define internal i32 @xero.run_test() #0 {
  call void @xero.follow_plan()
  ret i32 0
}

define internal void @xero.exit(i32 %status) #0 cold noreturn noinline optnone {
  %detail = zext i32 %status to i64
  call i64 @xero.suspend(i64 2, i64 %detail)
  unreachable
}

define internal void @xero.end_fault() #0 cold noreturn noinline optnone {
  call void @xero.end_report()
  call i64 @xero.suspend(i64 3, i64 0)
  unreachable
}

define internal void @xero.stack_overflow() #0 cold noreturn noinline optnone {
  %site = call i64 @xero.last_call_site()
  call void @xero.begin_fault(i64 %site, ptr @xero.overflow_code)
  call void @xero.write_c_string(ptr @xero.overflow_message)
  call void @xero.end_fault()
  unreachable
}

define internal void @xero.record_fault.announce() #0 {
  ret void
}

; The debugger may make the stack longer. If not, it is full.
define internal void @xero.check_stack() #0 {
entry:
  %top = call ptr @llvm.stacksave.p0()
  %limit = load ptr, ptr @xero.host.stack_limit
  %is_near_end = icmp ult ptr %top, %limit
  br i1 %is_near_end, label %ask, label %end
ask:
  %has_grown = call i64 @xero.suspend(i64 5, i64 0)
  %is_full = icmp eq i64 %has_grown, 0
  br i1 %is_full, label %fault, label %end
fault:
  call void @xero.stack_overflow()
  unreachable
end:
  ret void
}

; Called at a step whose limit the clock has reached. Two more tables follow that of the limits. The first has each
; step's breakpoints. The second has 1 for a step at which stepping may end, and 3 if it ends there although its frame is new.
; `@xero.host.stepping` has the bits of those marks that count for a new frame, and 4 if stepping goes on at all.
define internal void @xero.hit(ptr %step) #0 noinline {
entry:
  %evaluating = load i64, ptr @xero.host.is_evaluating
  %is_evaluating = icmp ne i64 %evaluating, 0
  br i1 %is_evaluating, label %poll, label %look
poll:
  call void @xero.poll()
  ret void
look:
  store ptr %step, ptr @xero.host.step
  %count = load i64, ptr @xero.host.step_count
  %breakpoints = getelementptr ptr, ptr %step, i64 %count
  %mark = getelementptr i64, ptr %breakpoints, i64 %count
  %is_changed = call i1 @xero.has_guard_changed()
  %is_met = call i1 @xero.meets_breakpoint(ptr %breakpoints)
  %has_stepped = call i1 @xero.ends_stepping(ptr %mark)
  %changed_bit = select i1 %is_changed, i64 1, i64 0
  %met_bit = select i1 %is_met, i64 2, i64 0
  %stepped_bit = select i1 %has_stepped, i64 4, i64 0
  %two_bits = or i64 %changed_bit, %met_bit
  %findings = or i64 %two_bits, %stepped_bit
  %interrupted = load volatile i64, ptr @xero.host.is_interrupted
  %any = or i64 %findings, %interrupted
  %has_any = icmp ne i64 %any, 0
  %clock = load i64, ptr @xero.saved.clock
  %target = load i64, ptr @xero.host.target
  %has_arrived = icmp sge i64 %clock, %target
  %stops = or i1 %has_any, %has_arrived
  br i1 %stops, label %stop, label %end
stop:
  call i64 @xero.suspend(i64 0, i64 %findings)
  ret void
end:
  ret void
}

define internal void @xero.poll() #0 noinline {
entry:
  %interrupted = load volatile i64, ptr @xero.host.is_interrupted
  %is_interrupted = icmp ne i64 %interrupted, 0
  br i1 %is_interrupted, label %stop, label %end
stop:
  call i64 @xero.suspend(i64 6, i64 0)
  ret void
end:
  ret void
}

define internal i1 @xero.ends_stepping(ptr %mark_place) #0 {
entry:
  %stepping = load i64, ptr @xero.host.stepping
  %is_stepping = icmp ne i64 %stepping, 0
  br i1 %is_stepping, label %look, label %no
no:
  ret i1 false
look:
  %mark = load i64, ptr %mark_place
  %is_visible = icmp ne i64 %mark, 0
  %shared = and i64 %mark, %stepping
  %is_entered = icmp ne i64 %shared, 0
  %frame = load ptr, ptr @xero.calls
  %began_part = getelementptr i8, ptr %frame, i64 16
  %began = load i64, ptr %began_part
  %earlier = sub i64 %began, 1
  %newest = load i64, ptr @xero.host.newest_statement
  %is_old_frame = icmp ult i64 %earlier, %newest
  %is_old_stop = and i1 %is_old_frame, %is_visible
  %ends = or i1 %is_old_stop, %is_entered
  ret i1 %ends
}

; A breakpoint has the next one of its step, its condition's code or null, its tally or null, and whether it has just
; been met. Without a tally the debugger decides.
define internal i1 @xero.meets_breakpoint(ptr %first_place) #0 {
entry:
  %verdict = alloca i8
  %heeds = load i64, ptr @xero.host.heeds_breakpoints
  %is_heeded = icmp ne i64 %heeds, 0
  br i1 %is_heeded, label %loop, label %no
no:
  ret i1 false
loop:
  %place = phi ptr [ %first_place, %entry ], [ %breakpoint, %condition ], [ %breakpoint, %met ]
  %is_any_met = phi i1 [ false, %entry ], [ %is_any_met, %condition ], [ %is_any_met_now, %met ]
  %breakpoint = load ptr, ptr %place
  %is_last = icmp eq ptr %breakpoint, null
  br i1 %is_last, label %end, label %one
one:
  %code_part = getelementptr i8, ptr %breakpoint, i64 8
  %code = load ptr, ptr %code_part
  %is_plain = icmp eq ptr %code, null
  br i1 %is_plain, label %met, label %condition
condition:
  %number = ptrtoint ptr %breakpoint to i64
  store i64 %number, ptr @xero.host.is_evaluating
  %frame = load ptr, ptr @xero.calls
  call i32 %code(ptr %frame, ptr %verdict)
  store i64 0, ptr @xero.host.is_evaluating
  %byte = load i8, ptr %verdict
  %holds = icmp ne i8 %byte, 0
  br i1 %holds, label %met, label %loop
met:
  %tally_part = getelementptr i8, ptr %breakpoint, i64 16
  %tally = load ptr, ptr %tally_part
  %is_due = call i1 @xero.count_hit(ptr %tally)
  %flag = zext i1 %is_due to i64
  %flag_part = getelementptr i8, ptr %breakpoint, i64 24
  store i64 %flag, ptr %flag_part
  %is_any_met_now = or i1 %is_any_met, %is_due
  br label %loop
end:
  ret i1 %is_any_met
}

; A tally has the clock up to which hits are counted, how many more are wanted, and the clock of the hit that was the
; last one wanted. So going back needs no undoing: a hit stops the program if it is that one, or later.
define zeroext i1 @xero.count_hit(ptr %tally) #0 {
entry:
  %clock = load i64, ptr @xero.saved.clock
  %wanted_part = getelementptr i8, ptr %tally, i64 8
  %first_part = getelementptr i8, ptr %tally, i64 16
  %has_none = icmp eq ptr %tally, null
  br i1 %has_none, label %yes, label %look
yes:
  ret i1 true
look:
  %counted_until = load i64, ptr %tally
  %is_new = icmp sgt i64 %clock, %counted_until
  br i1 %is_new, label %count, label %end
count:
  store i64 %clock, ptr %tally
  %wanted = load i64, ptr %wanted_part
  %fewer = sub i64 %wanted, 1
  store i64 %fewer, ptr %wanted_part
  %is_first_stop = icmp eq i64 %fewer, 0
  br i1 %is_first_stop, label %note, label %end
note:
  store i64 %clock, ptr %first_part
  br label %end
end:
  %first_stop = load i64, ptr %first_part
  %is_due = icmp sge i64 %clock, %first_stop
  ret i1 %is_due
}

; A guard has an address, a size, and the address of the bytes that were there. With a size of -1 or -2 it has a number
; in their place, which the `i64` there was above, or was not. A null address ends them.
define internal i1 @xero.has_guard_changed() #0 {
entry:
  %first = load ptr, ptr @xero.host.guards
  %has_any = icmp ne ptr %first, null
  br i1 %has_any, label %loop, label %no
loop:
  %guard = phi ptr [ %first, %entry ], [ %next, %bound ], [ %next, %bytes ]
  %next = getelementptr i8, ptr %guard, i64 24
  %address = load ptr, ptr %guard
  %is_last = icmp eq ptr %address, null
  br i1 %is_last, label %no, label %one
one:
  %size_part = getelementptr i8, ptr %guard, i64 8
  %old_part = getelementptr i8, ptr %guard, i64 16
  %size = load i64, ptr %size_part
  %is_bound = icmp slt i64 %size, 0
  br i1 %is_bound, label %bound, label %bytes
bound:
  %number = load i64, ptr %address
  %limit = load i64, ptr %old_part
  %is_above = icmp sgt i64 %number, %limit
  %was_above = icmp eq i64 %size, -1
  %is_as_before = icmp eq i1 %is_above, %was_above
  br i1 %is_as_before, label %loop, label %yes
bytes:
  %old = load ptr, ptr %old_part
  %order = call i32 @memcmp(ptr %address, ptr %old, i64 %size)
  %is_same = icmp eq i32 %order, 0
  br i1 %is_same, label %loop, label %yes
yes:
  ret i1 true
no:
  ret i1 false
}

define internal void @xero.look_on_leaving() #0 noinline {
entry:
  %evaluating = load i64, ptr @xero.host.is_evaluating
  %is_program = icmp eq i64 %evaluating, 0
  %is_changed = call i1 @xero.has_guard_changed()
  %stops = and i1 %is_program, %is_changed
  br i1 %stops, label %stop, label %end
stop:
  call i64 @xero.suspend(i64 7, i64 0)
  ret void
end:
  ret void
}

; Called before an access to memory that no checkpoint holds.
define internal void @xero.touch_raw(i1 %writes) #0 noinline {
entry:
  %evaluating = load i64, ptr @xero.host.is_evaluating
  %is_evaluating = icmp ne i64 %evaluating, 0
  br i1 %is_evaluating, label %in_expression, label %note
in_expression:
  br i1 %writes, label %ask, label %end
ask:
  call void @xero.require_effects()
  br label %note
note:
  %clock = load i64, ptr @xero.saved.clock
  store i64 %clock, ptr @xero.saved.raw_clock
  %notices = load i64, ptr @xero.host.raw_notices
  %is_wanted = icmp sgt i64 %notices, 0
  br i1 %is_wanted, label %tell, label %end
tell:
  call i64 @xero.suspend(i64 8, i64 0)
  ret void
end:
  ret void
}

; Gives up an expression that must leave no trace, and is about to do what cannot be undone.
define internal void @xero.require_effects() #0 {
entry:
  %refuses = load i64, ptr @xero.host.refuses_effects
  %is_refused = icmp ne i64 %refuses, 0
  br i1 %is_refused, label %stop, label %end
stop:
  call i64 @xero.suspend(i64 9, i64 0)
  unreachable
end:
  ret void
}

; The debugger takes the output from the buffer, and leaves out what it has shown before.
define internal i1 @xero.try_flush() #0 noinline optnone {
entry:
  call void @xero.before_flush()
  %count = load i64, ptr @xero.buffered
  %is_empty = icmp eq i64 %count, 0
  br i1 %is_empty, label %end, label %hand_over
hand_over:
  call i64 @xero.suspend(i64 10, i64 0)
  store i64 0, ptr @xero.buffered
  br label %end
end:
  ret i1 true
}

; The debugger keeps all the input so far, and the program only its position in that.
define internal { ptr, i64 } @xero.os.unread_input(ptr %file) #0 {
  call void @xero.require_effects()
  %input = load ptr, ptr @xero.host.input
  %length = load i64, ptr @xero.host.input_length
  %position = load i64, ptr @xero.saved.input_position
  %next = getelementptr i8, ptr %input, i64 %position
  %count = sub i64 %length, %position
  %with_next = insertvalue { ptr, i64 } poison, ptr %next, 0
  %unread = insertvalue { ptr, i64 } %with_next, i64 %count, 1
  ret { ptr, i64 } %unread
}

define internal void @xero.os.skip_input(ptr %file, i64 %count) #0 {
  %position = load i64, ptr @xero.saved.input_position
  %later = add i64 %position, %count
  store i64 %later, ptr @xero.saved.input_position
  ret void
}

define internal i1 @xero.os.refill_input(ptr %file) #0 {
  %answer = call i64 @xero.suspend(i64 11, i64 0)
  %has_more = icmp ne i64 %answer, 0
  ret i1 %has_more
}

define internal i1 @xero.catch_up_with_c() #0 {
  %position = load i64, ptr @xero.saved.input_position
  %is_start = icmp eq i64 %position, 0
  ret i1 %is_start
}

define internal void @xero.prepare_input() #0 {
  ret void
}

define internal void @xero.os.give_back_input() #0 {
  ret void
}

; For a program whose C functions may read the input too: the next byte of C's own, or -1.
define i32 @xero.next_input_of_c() #0 {
  %file = call ptr @xero.os.standard_input()
  %byte = call i32 @getc(ptr %file)
  ret i32 %byte
}
