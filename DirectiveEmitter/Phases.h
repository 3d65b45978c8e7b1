//===- Phases.h - The steps from records to text ----------------*- C++ -*-===//
//
// In the order in which they run. A step that returns false has reported why,
// at the offending record. An emitter cannot fail.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_DIRECTIVEEMITTER_PHASES_H
#define FROND_DIRECTIVEEMITTER_PHASES_H

#include "Model.h"

namespace llvm {
class raw_ostream;
class RecordKeeper;
} // namespace llvm

namespace frond::emitter {

/// Copies what the records say.
bool readLanguage(const llvm::RecordKeeper &Records, Language &Lang);

/// Checks each record on its own.
bool checkRecords(const Language &Lang);

/// Adds the compound directives that the composition rules give.
bool composeDirectives(Language &Lang);

/// Works out what directives take from their leaves, and numbers everything.
bool completeLanguage(Language &Lang);

/// Checks that nothing collides, and that the tables can hold it all.
bool checkLanguage(const Language &Lang);

/// Checks what only the parser's tables need.
bool checkGrammar(const Language &Lang);

void emitDeclarations(const Language &Lang, llvm::raw_ostream &OS);
void emitDefinitions(const Language &Lang, llvm::raw_ostream &OS);
void emitGrammar(const Language &Lang, llvm::raw_ostream &OS);
void emitReference(const Language &Lang, llvm::raw_ostream &OS);

} // namespace frond::emitter

#endif // FROND_DIRECTIVEEMITTER_PHASES_H
