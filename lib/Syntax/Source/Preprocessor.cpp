//===- Preprocessor.cpp - Following macros and conditionals ---------------===//

#include "Source/Preprocessor.h"

namespace frond::syntax::source {

Preprocessor::Preprocessor(Scan &S, Structure &Open)
    : S(S), Open(Open), OwnMacro("_") {
  for (char C : S.G.Name)
    OwnMacro += static_cast<char>(C & ~0x20);
}

HashLine Preprocessor::read(std::string_view Line, Offset Where) {
  Offset At = 0;
  std::string_view Keyword = takeWord(Line, At);
  std::string_view Rest = Line.substr(At);
  S.IsPreprocessed = true;

  if (Keyword == "if" || Keyword == "ifdef" || Keyword == "ifndef") {
    if (Stack.size() == MaxConditionalDepth)
      S.refuse(Where, "conditionals", MaxConditionalDepth);
    Stack.push_back({S.Here, Open.save()});
    enterBranch(Keyword, Rest);
    return HashLine::If;
  }
  if (!Stack.empty() && (Keyword == "else" || startsWith(Keyword, "elif"))) {
    leaveBranch();
    Open.Now = Stack.back().Before;
    if (Keyword == "else")
      enterBranch("if", "1");
    else
      enterBranch(Keyword.substr(2), Rest);
    return HashLine::Else;
  }
  if (!Stack.empty() && Keyword == "endif") {
    leaveBranch();
    Conditional &C = Stack.back();
    if (C.After && !C.IsTaken && !C.IsAssumed)
      Structure::merge(*C.After, C.Before);
    Open.Now = std::move(C.After ? *C.After : C.Before);
    S.Here = C.Outside;
    Stack.pop_back();
    return HashLine::Endif;
  }

  if (S.Here.IsDead)
    return HashLine::Other;
  if (Keyword == "define")
    define(Rest);
  if (Keyword != "include")
    return HashLine::Other;
  S.IncludesOwnHeader |= !contains(Rest, "<");
  return HashLine::Include;
}

void Preprocessor::enterBranch(std::string_view Keyword,
                               std::string_view Condition) {
  std::string Test;
  for (char C : Condition.substr(0, Condition.find('/')))
    if (!isBlank(C) && C != '(' && C != ')')
      Test += C;
  bool IsPlain = Keyword == "if";
  bool IsFalse =
      IsPlain && (Test == "0" || Test == "false" ||
                  (startsWith(Test, "0&&") && !contains(Test, "||")));
  bool IsTrue = IsPlain && (Test == "1" || Test == "true");
  // Whoever checks the directives means to compile them.
  bool IsAssumed = (IsPlain && Test == "defined" + OwnMacro) ||
                   ((IsPlain || Keyword == "ifdef") && Test == OwnMacro);

  bool IsDenied = (IsPlain && Test == "!defined" + OwnMacro) ||
                  (Keyword == "ifndef" && Test == OwnMacro);

  Conditional &C = Stack.back();
  bool IsOnlyOne = !C.After && (IsTrue || IsAssumed);
  C.IsChosenByVersion |= contains(Test, OwnMacro) &&
                         Test.find_first_of("<>=") != std::string::npos;
  C.Guard = Keyword == "ifndef" ? Test : "";
  S.Here = C.Outside;
  S.Here.IsDead |= IsFalse || C.IsTaken;
  S.Here.IsChosenByVersion |= C.IsChosenByVersion;
  if (!IsOnlyOne) {
    S.Here.Id = ++NumBranches;
    S.Here.IsOptional = true;
  }
  S.Here.IsWithoutLanguage |= C.IsAssumed || IsDenied;
  C.BranchCounts = !S.Here.IsDead && !C.IsAssumed && !IsDenied;
  C.IsTaken |= IsTrue;
  C.IsAssumed |= IsAssumed;
}

void Preprocessor::leaveBranch() {
  Conditional &C = Stack.back();
  Structure::State Reached = Open.save();
  if (C.BranchCounts && C.After)
    Structure::merge(*C.After, Reached);
  else if (C.BranchCounts)
    C.After = std::move(Reached);
}

void Preprocessor::define(std::string_view Definition) {
  Offset At = 0;
  std::string_view Name = takeWord(Definition, At);
  std::string_view Value = takeWord(Definition, At);
  bool IsNumber = !Value.empty() && isDigit(Value.front()) &&
                  skipBlanks(Definition, At) == Definition.size();
  S.Macros.try_emplace(std::string(Name), true).first->second &= IsNumber;

  if (!Stack.empty() && Stack.back().Guard == Name && !Name.empty()) {
    S.Here.IsOptional = Stack.back().Outside.IsOptional;
    Stack.back().Guard.clear();
  }
}

} // namespace frond::syntax::source
