; Tells the optimiser, which runs on another thread, where an unoptimised program spends its time: see `../tiers.py`.
; The log is a count, and a ring of the last 1024 tier records whose allowance ran out.

@xero.heat_log = internal global [1025 x i64] zeroinitializer, align 8

define internal void @xero.note_heat(ptr %record) #0 noinline optnone {
  %allowance = getelementptr i8, ptr %record, i64 8
  store i64 200000, ptr %allowance
  %count = load volatile i64, ptr @xero.heat_log
  %index = and i64 %count, 1023
  %slot = add i64 %index, 1
  %entry = getelementptr i64, ptr @xero.heat_log, i64 %slot
  store volatile ptr %record, ptr %entry
  %more = add i64 %count, 1
  store atomic i64 %more, ptr @xero.heat_log release, align 8
  ret void
}
