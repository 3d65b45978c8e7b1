;===- RISCV.ll - The floating-point environment of RISC-V ------------------===;

; fcsr.
define linkonce_odr hidden i64 @frond.fp.get() noinline nounwind {
  %state = call i64 asm sideeffect "csrr $0, 3", "=r"()
  ret i64 %state
}

define linkonce_odr hidden void @frond.fp.set(i64 %state) noinline nounwind {
  call void asm sideeffect "csrw 3, $0", "r"(i64 %state)
  ret void
}

; No floating-point exception can trap.
define linkonce_odr hidden i1 @frond.fp.traps(i64 %state) nounwind {
  ret i1 false
}
