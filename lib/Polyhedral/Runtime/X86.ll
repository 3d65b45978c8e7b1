;===- X86.ll - The floating-point environment of x86-64 --------------------===;

; MXCSR, with the x87 control word above it. The x87 flags have the same
; positions as those of MXCSR, and fetestexcept reads both, so they join those.
define linkonce_odr hidden i64 @frond.fp.get() noinline nounwind {
  %sse.address = alloca i32
  %control.address = alloca i16
  %status = call i16 asm sideeffect "stmxcsr $1; fnstcw $2; fnstsw $0", "={ax},=*m,=*m"(ptr elementtype(i32) %sse.address, ptr elementtype(i16) %control.address)
  %sse = load i32, ptr %sse.address
  %control = load i16, ptr %control.address
  %flags = and i16 %status, u0x3F
  %sse.wide = zext i32 %sse to i64
  %flags.wide = zext i16 %flags to i64
  %control.wide = zext i16 %control to i64
  %low = or i64 %sse.wide, %flags.wide
  %high = shl i64 %control.wide, 32
  %state = or i64 %low, %high
  ret i64 %state
}

define linkonce_odr hidden void @frond.fp.set(i64 %state) noinline nounwind {
  %sse = alloca i64
  store i64 %state, ptr %sse
  %control = getelementptr i8, ptr %sse, i64 4
  call void asm sideeffect "ldmxcsr $0; fnclex; fldcw $1", "*m,*m,~{fpsr}"(ptr elementtype(i32) %sse, ptr elementtype(i16) %control)
  ret void
}

; An exception traps unless its mask is set.
define linkonce_odr hidden i1 @frond.fp.traps(i64 %state) nounwind {
  %masks = and i64 %state, u0x3F00001F80
  %traps = icmp ne i64 %masks, u0x3F00001F80
  ret i1 %traps
}
