;===- AArch64.ll - The floating-point environment of AArch64 ---------------===;

; FPSR, with FPCR above it.
define linkonce_odr hidden i64 @frond.fp.get() noinline nounwind {
  %status = call i64 @llvm.aarch64.get.fpsr()
  %control = call i64 @llvm.aarch64.get.fpcr()
  %high = shl i64 %control, 32
  %state = or i64 %status, %high
  ret i64 %state
}

define linkonce_odr hidden void @frond.fp.set(i64 %state) noinline nounwind {
  %status = and i64 %state, u0xFFFFFFFF
  call void @llvm.aarch64.set.fpsr(i64 %status)
  ; A write of FPCR stalls the processor, and is seldom needed.
  %control = lshr i64 %state, 32
  %current = call i64 @llvm.aarch64.get.fpcr()
  %is.same = icmp eq i64 %control, %current
  br i1 %is.same, label %done, label %write
write:
  call void @llvm.aarch64.set.fpcr(i64 %control)
  br label %done
done:
  ret void
}

define linkonce_odr hidden i1 @frond.fp.traps(i64 %state) nounwind {
  %enabled = and i64 %state, u0x9F0000000000
  %traps = icmp ne i64 %enabled, 0
  ret i1 %traps
}
