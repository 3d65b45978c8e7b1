//===- Structure.h - The open statements and constructs ---------*- C++ -*-===//
//
// A frame whose statement is over stays on the stack, marked as done, until the
// next statement shows that no "else" or end directive belongs to it.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_SYNTAX_SOURCE_STRUCTURE_H
#define FROND_LIB_SYNTAX_SOURCE_STRUCTURE_H

#include "Source/Directive.h"

namespace frond::syntax::source {

/// What a run of statements amounts to, for a directive in front of it.
struct Summary {
  std::uint16_t Statements = 0;
  /// How many of them are loops or hold loops that a directive could reach.
  std::uint16_t Nests = 0;
  /// Of the loop nest, if there is just one; and of its perfectly nested part.
  std::uint16_t Depth = 0, PerfectDepth = 0;
  bool IsOneConstruct = false;
  bool IsOneBlock = false;
  /// A macro or a conditional has a hand in it.
  bool IsUnknown = false;

  static Summary statement() { return {1}; }
  static Summary unknown() { return {1, 0, 0, 0, false, false, true}; }
  void append(const Summary &Next);
};

enum class FrameKind : std::uint8_t {
  Construct, ///< Without a directive, it is a macro that may hide one.
  Block,     ///< Braces, or a BLOCK construct.
  CountedLoop,
  OtherLoop,
  If,
  Switch,
  // Only in C:
  Else,
  DoWhile,
  Label,
  Simple, ///< An expression or a declaration.
  Body,   ///< The braces of a function, a class or an initializer.
};

/// What has been met right inside a construct.
enum NestedKind : std::uint8_t {
  SawScan = 1,
  SawInitComplete = 2,
  SawCancel = 4,
  SawTeams = 8,
  SawOrderedBlock = 16,
  SawOrderedAlways = 32,
  SawDoacross = 64,
};

struct Frame {
  FrameKind Kind;
  /// It ends with its first statement.
  bool TakesOne = false;
  bool IsDone = false;
  /// Nothing is concluded about it, or about what lies outside it.
  bool IsUnsure = false;
  std::uint8_t Seen = 0;
  /// The host language's own: how far a simple statement has got, or which
  /// label or keyword ends the frame.
  std::uint8_t Stage = 0;
  std::uint32_t Count = 0;
  Summary Content = {};
  DirectiveRef Owner = nullptr;

  bool isSureConstruct() const { return Owner && !IsUnsure; }
};

enum class Jump : std::uint8_t { Return, Break, Continue, Elsewhere };

class Structure {
public:
  /// All that a conditional has to save, restore and merge.
  struct State {
    std::vector<Frame> Frames;
    /// The begin directives that are open.
    std::vector<DirectiveRef> Ranges;
    /// Constructs may be open that have no frame.
    bool IsLost = false;
    bool AreRangesLost = false;
    bool AreBracesLost = false;
    /// How many optional end directives may still come for constructs that have
    /// lost their frames.
    unsigned NumOptionalEnds = 0;
  };

  explicit Structure(Scan &S) : S(S) {}

  // Structure.cpp
  Frame *top() { return Now.Frames.empty() ? nullptr : &Now.Frames.back(); }
  Frame &push(FrameKind Kind, bool TakesOne, Offset At);
  /// Ends the top frame, which becomes a statement of the one below.
  void finish();
  /// Ends the frames that are done.
  void settle() {
    while (!Now.Frames.empty() && Now.Frames.back().IsDone)
      finish();
  }
  void addStatement(const Summary &Statement);
  /// Gives up on the constructs that are open.
  void loseTrack();

  State save();
  static void merge(State &Into, const State &Other);

  // Placement.cpp
  /// Opens a frame or a range for \p Ref, or places it as a statement.
  void addDirective(const DirectiveRef &Ref);
  void addJump(Jump Kind, Range Where, std::string_view Keyword);
  void reportOpenRanges();
  /// Whether \p F is a construct that is compiled whenever this place is.
  bool isCompiledTogether(const Frame &F) const {
    return F.isSureConstruct() && F.Owner->BranchId == S.Here.Id;
  }

  State Now;

private:
  // Placement.cpp
  void addRange(const DirectiveRef &Ref);
  void checkSurroundings(const Directive &D);
  void checkSubstatement(const Directive &D);
  void checkWithinParent(const Directive &D, Frame &Parent);
  void checkSubsidiary(const Directive &D, Frame &Parent);
  void checkContent(const Frame &Construct);
  void checkLoops(const Directive &D, const Summary &Content);
  Frame *findParent();
  bool isInLoopBody(const Frame &Parent, bool AtStart) const;

  Scan &S;
  std::vector<ParsedDirective> Enclosing;
};

} // namespace frond::syntax::source

#endif // FROND_LIB_SYNTAX_SOURCE_STRUCTURE_H
