//===- Dependences.h - Dependences in libomp's records ----------*- C++ -*-===//

#ifndef FROND_LIB_IR_HOST_DEPENDENCES_H
#define FROND_LIB_IR_HOST_DEPENDENCES_H

#include "CodeGen/Dependences.h"
#include "Host/Host.h"

namespace frond::ir {

/// An array of kmp_depend_info_t.
class DependenceArray {
public:
  /// Emits the code that fills it.
  DependenceArray(Host &H, Lowering &L, const Dependences &On);

  bool empty() const { return !Entries; }
  Value *begin() const { return L.B.load(Entries); }
  /// As an i32.
  Value *size() const { return L.B.load(Count); }

  /// Waits until the dependences are met.
  void await() const;
  /// To be called when libomp has read it.
  void release() const;

private:
  Value *append();

  Host &H;
  Lowering &L;
  StructType *Entry;
  /// Cells. There is a Capacity only if the array is on the heap.
  Value *Entries = nullptr, *Count = nullptr, *Capacity = nullptr;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_HOST_DEPENDENCES_H
