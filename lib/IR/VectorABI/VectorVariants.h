//===- VectorVariants.h - The functions of declare_simd ---------*- C++ -*-===//

#ifndef FROND_LIB_IR_VECTORABI_VECTORVARIANTS_H
#define FROND_LIB_IR_VECTORABI_VECTORVARIANTS_H

#include "Markers/Signature.h"

#include "llvm/IR/Instructions.h"

namespace frond::ir {

/// What one `declare_simd` directive says of a function.
struct SimdDeclaration {
  struct Parameter {
    enum Kind : uint8_t { Varying, Uniform, Linear };

    Kind Is = Varying;
    /// From lane to lane: this, in bytes for a pointer, times the value of
    /// StepParameter if there is one.
    int64_t Step = 1;
    std::optional<unsigned> StepParameter;
    bool StepIsSigned = true;
    uint64_t Alignment = 0;
  };

  static Expected<SimdDeclaration> read(Function &F, StringRef Directive,
                                        StringRef SignatureText);

  Function *Scalar = nullptr;
  SmallVector<Parameter, 4> Parameters;
  /// 0 to fill one register.
  uint64_t Lanes = 0;
  bool WantsMasked = true, WantsUnmasked = true;
};

/// Reads those of the module's annotations that are directives.
Expected<std::vector<SimdDeclaration>> readAnnotations(Module &M);
void eraseAnnotations(Module &M);

/// Defines the variants, or declares them if the function is defined elsewhere.
void addVectorVariants(const SimdDeclaration &D);
/// Tells the vectoriser of the variants that could stand in for \p Call.
void offerVectorVariants(CallInst &Call);
/// Whether \p I is a call to which that was done.
bool isOfferedVectorVariants(const Instruction &I);

} // namespace frond::ir

#endif // FROND_LIB_IR_VECTORABI_VECTORVARIANTS_H
