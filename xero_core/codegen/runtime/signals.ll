; Ending by a signal, such as Ctrl+C, once what has been printed is out.
;
; A signal may come between any two instructions, and then writes the buffer as it stands. So bytes are stored before
; they are counted, and work that must not be seen half done holds signals: one that comes meanwhile takes effect after it.
; If writing makes no progress for two seconds, as when nobody reads a full pipe, the program ends anyway.

@xero.holds = internal global i32 0
@xero.signal = internal global i32 0

define internal void @xero.hold_signals() #0 {
  %holds = load volatile i32, ptr @xero.holds
  %more = add i32 %holds, 1
  store volatile i32 %more, ptr @xero.holds
  fence syncscope("singlethread") seq_cst
  ret void
}

define internal void @xero.release_signals() #0 noinline optnone {
entry:
  fence syncscope("singlethread") seq_cst
  %holds = load volatile i32, ptr @xero.holds
  %fewer = sub i32 %holds, 1
  store volatile i32 %fewer, ptr @xero.holds
  %signal = load volatile i32, ptr @xero.signal
  %has_come = icmp ne i32 %signal, 0
  br i1 %has_come, label %signalled, label %end
signalled:
  call void @xero.end_unless_held()
  br label %end
end:
  ret void
}

; Gives whether it is the first. A later one changes nothing, since `timeout` and launchers send each signal twice.
define internal i1 @xero.note_signal(i32 %signal) #0 alwaysinline {
  %exchange = cmpxchg ptr @xero.signal, i32 0, i32 %signal seq_cst seq_cst
  %is_first = extractvalue { i32, i1 } %exchange, 1
  ret i1 %is_first
}

define internal void @xero.end_unless_held() #0 cold noinline optnone {
entry:
  %holds = load volatile i32, ptr @xero.holds
  %is_held = icmp ne i32 %holds, 0
  br i1 %is_held, label %later, label %now
later:
  ret void
now:
  store volatile i32 1, ptr @xero.holds
  call void @xero.abandon_capture()
  %stream = load i32, ptr @xero.stream
  %count = load i64, ptr @xero.buffered
  call i64 @xero.write_all(i32 %stream, ptr @xero.buffer, i64 %count)
  call void @xero.os.end_by_signal()
  unreachable
}
