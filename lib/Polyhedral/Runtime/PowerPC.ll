;===- PowerPC.ll - The floating-point environment of PowerPC ---------------===;

; FPSCR.
define linkonce_odr hidden i64 @frond.fp.get() noinline nounwind {
  %register = call double @llvm.ppc.readflm()
  %state = bitcast double %register to i64
  ret i64 %state
}

define linkonce_odr hidden void @frond.fp.set(i64 %state) noinline nounwind {
  %register = bitcast i64 %state to double
  call double @llvm.ppc.setflm(double %register)
  ret void
}

define linkonce_odr hidden i1 @frond.fp.traps(i64 %state) nounwind {
  %enabled = and i64 %state, u0xF8
  %traps = icmp ne i64 %enabled, 0
  ret i1 %traps
}
