// Descriptions written for LLVM include their schema by this path.

include "DirectiveBase.td"
