//===- Dependences.cpp - Dependences in libomp's records ------------------===//
//
// A depend object is laid out as Clang does it, so that either compiler's code
// can use the other's. It points to an array of entries, and the entry in front
// of those starts with their number.
//
//===----------------------------------------------------------------------===//

#include "Host/Dependences.h"

namespace frond::ir {

static uint8_t getFlags(DependenceType Type) {
  constexpr uint8_t In = 1, InOut = 3, Mutex = 4, Set = 8;
  return Type == DependenceType::In              ? In
         : Type == DependenceType::MutexInOutSet ? Mutex
         : Type == DependenceType::InOutSet      ? Set
                                                 : InOut;
}

static Value *findObjectHeader(Emitter &B, StructType *Entry, Value *First) {
  return B.CreateGEP(Entry, First, B.getInt64(-1));
}

/// Calls \p Visit for each entry of the depend object at \p Object.
static void forEachEntry(Emitter &B, StructType *Entry, Value *Object,
                         function_ref<void(Value *)> Visit) {
  Value *First = B.CreateLoad(B.getPtrTy(), Object);
  Value *Count =
      B.CreateLoad(B.getInt64Ty(), findObjectHeader(B, Entry, First));
  B.emitCounted(Count, "entry",
                [&](Value *Index) { Visit(B.CreateGEP(Entry, First, Index)); });
}

DependenceArray::DependenceArray(Host &H, Lowering &L, const Dependences &On)
    : H(H), L(L), Entry(record::getDependence(H.RTL.M)) {
  constexpr uint8_t AllMemory = 0x80;
  Emitter &B = L.B;
  if (On.empty())
    return;
  Value *Null = Constant::getNullValue(B.getPtrTy());
  std::optional<unsigned> Most = On.countAtMost();
  Entries = B.createCell(
      Most ? B.createTemporary(ArrayType::get(Entry, *Most), "omp.dependences")
           : Null,
      "omp.entries");
  Count = B.createCell(B.getInt32(0), "omp.num.dependences");
  if (!Most)
    Capacity = B.createCell(B.getInt32(0), "omp.capacity");

  On.emit([&](DependenceType Type, Value *Address) {
    if (Type == DependenceType::Object && Address)
      return forEachEntry(B, Entry, Address, [&](Value *From) {
        Value *Whole = B.CreateLoad(Entry, From);
        B.CreateStore(Whole, append());
      });
    // Items are either the same or apart, so libomp compares only addresses.
    Value *Fields = B.createStruct(
        Entry, {Address ? Address : Null,
                ConstantInt::get(Entry->getElementType(record::Length), 1),
                B.getInt8(Address ? getFlags(Type) : AllMemory)});
    B.CreateStore(Fields, append());
  });
}

Value *DependenceArray::append() {
  constexpr unsigned LeastMore = 8;
  Emitter &B = L.B;
  Value *Index = size();
  if (Capacity)
    B.emitIf(B.CreateICmpEQ(Index, B.load(Capacity)), "grow", [&] {
      Value *More = B.CreateAdd(B.CreateShl(Index, 1), B.getInt32(LeastMore));
      Value *Bytes =
          B.CreateMul(B.CreateZExt(More, B.getInt64Ty()),
                      B.getInt64(B.layout().getTypeAllocSize(Entry)));
      Value *Larger = H.call(L, RT::Realloc, {begin(), Bytes});
      H.requireMemory(L, Larger);
      B.CreateStore(Larger, Entries);
      B.CreateStore(More, Capacity);
    });
  B.CreateStore(B.CreateAdd(Index, B.getInt32(1)), Count);
  return B.CreateGEP(Entry, begin(), Index);
}

void DependenceArray::await() const {
  Value *Zero = L.B.getInt32(0);
  if (!empty())
    H.call(
        L, RT::AwaitDependences,
        {size(), begin(), Zero, Constant::getNullValue(L.B.getPtrTy()), Zero});
}

void DependenceArray::release() const {
  if (Capacity)
    H.call(L, RT::FreeHeap, begin());
}

void Host::awaitDependences(Lowering &L, const Dependences &On) {
  DependenceArray Array(*this, L, On);
  Array.await();
  Array.release();
}

/// omp_default_mem_alloc, which unlike the default allocator is no small pool.
static Value *getPlainAllocator(Emitter &B) {
  return B.CreateIntToPtr(B.getInt64(1), B.getPtrTy());
}

void Host::initializeDependObject(Lowering &L, Value *Object,
                                  const Dependences &On) {
  Emitter &B = L.B;
  StructType *Entry = record::getDependence(RTL.M);
  Align Alignment = B.layout().getABITypeAlign(Entry);
  Value *Each = B.getInt64(B.layout().getTypeAllocSize(Entry));
  DependenceArray Array(*this, L, On);
  Value *Count = B.CreateZExt(Array.size(), B.getInt64Ty());
  Value *Bytes = B.CreateMul(Count, Each);
  Value *Header = allocate(L, B.CreateAdd(Bytes, Each),
                           B.getInt64(Alignment.value()), getPlainAllocator(B));
  Value *First = B.CreatePtrAdd(Header, Each);
  B.CreateStore(Count, Header);
  B.CreateMemCpy(First, Alignment, Array.begin(), Alignment, Bytes);
  B.CreateStore(First, Object);
  Array.release();
}

void Host::updateDependObject(Lowering &L, Value *Object, DependenceType Type) {
  Emitter &B = L.B;
  StructType *Entry = record::getDependence(RTL.M);
  forEachEntry(B, Entry, Object, [&](Value *Each) {
    B.CreateStore(B.getInt8(getFlags(Type)),
                  B.CreateStructGEP(Entry, Each, record::Flags));
  });
}

// libomp finds the allocator, which may be another compiler's choice.
void Host::destroyDependObject(Lowering &L, Value *Object) {
  Emitter &B = L.B;
  Value *First = B.CreateLoad(B.getPtrTy(), Object);
  deallocate(L, findObjectHeader(B, record::getDependence(RTL.M), First),
             Constant::getNullValue(B.getPtrTy()));
}

} // namespace frond::ir
