//===- Team.h - How the threads of a team wait for each other ---*- C++ -*-===//

#ifndef FROND_LIB_IR_TEAM_H
#define FROND_LIB_IR_TEAM_H

#include "Lowering.h"

namespace frond::ir {

/// What a thread is in the middle of leaving, kept in Frame::Leaving.
enum class Exit : uint8_t {
  None,
  Construct, ///< A cancelled loop or `sections`.
  Team,      ///< A cancelled `parallel`; others may still wait at a barrier.
  TeamAtBarrier, ///< The same, and the whole team knows.
};

void setExit(Lowering &L, Exit Kind);
/// Whether cancellation is taking the thread out of the current construct.
Value *isLeaving(Lowering &L);
/// \p GoesOn, and that the construct of \p L itself has not been cancelled.
Value *unlessLeaving(Lowering &L, Value *GoesOn);

/// A barrier, which in a team that can be cancelled is a cancellation point.
void emitBarrier(Lowering &L, Purpose Why);

/// Brackets the body of a `parallel` that can be cancelled.
void beginCancellableTeam(Lowering &L);
void endCancellableTeam(Lowering &L);

/// Emits what all worksharing constructs have around \p Work: a barrier unless
/// `nowait` says otherwise, and the handling of cancellation. \p NeedsWholeTeam
/// is for work that goes wrong unless every thread takes part.
void emitWorksharing(Lowering &L, Purpose Barrier, bool NeedsWholeTeam,
                     Code Work);

/// Lets the threads of a team take numbered turns, which is how results are
/// combined in a fixed order. Every thread must make and close it.
class Relay {
public:
  /// All threads get to see the \p Initial words that thread 0 gives, and may
  /// change them in their turns. Unless \p MustBroadcast, they start undefined.
  Relay(Lowering &L, ArrayRef<Value *> Initial, bool MustBroadcast);

  Value *word(unsigned Index) const;
  void takeTurn(Value *Ticket, Code Body);
  /// Gives each ticket below \p NumTickets to whichever thread asks first, so
  /// that no turn falls to a thread that is not running.
  void shareTickets(Value *NumTickets, function_ref<void(Value *Ticket)> Body);
  /// The first ticket that nobody has. Each thread must take one, and then meet
  /// a barrier or the join.
  Value *drawTicket();
  void close(Value *NumTickets);

private:
  Lowering &L;
  /// Two words: the ticket whose turn it is, and the first not yet shared out.
  Value *Turn = nullptr;
  Value *Words = nullptr, *FirstTicket = nullptr;
  bool IsBroadcast;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_TEAM_H
