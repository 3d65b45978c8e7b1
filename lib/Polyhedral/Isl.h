//===- Isl.h - What the bindings of isl lack --------------------*- C++ -*-===//

#ifndef FROND_LIB_POLYHEDRAL_ISL_H
#define FROND_LIB_POLYHEDRAL_ISL_H

// Once the quota is spent every isl call yields null or an error, and
// converting such a boolean aborts. So tests say is_true() or is_false(), and
// each phase ends by asking IslContext whether its results mean anything.

#include "isl/isl-noexceptions.h"
#include "isl/options.h"

#include <array>
#include <vector>

namespace frond::polyhedral {

/// Must outlive the objects that are made in it.
class IslContext {
public:
  explicit IslContext(uint64_t Quota) : Ctx(isl_ctx_alloc()) {
    isl_options_set_on_error(Ctx, ISL_ON_ERROR_CONTINUE);
    isl_ctx_set_max_operations(Ctx, Quota);
    // The quota counts pivots and allocations. Basis reduction makes the
    // numbers grow until one of those takes seconds, so isl must do without.
    std::string Program, Option = "--gbr=never";
    std::array Arguments = {Program.data(), Option.data()};
    isl_ctx_parse_options(Ctx, Arguments.size(), Arguments.data(), 0);
  }
  ~IslContext() {
    liftQuota();
    isl_ctx_free(Ctx);
  }
  IslContext(const IslContext &) = delete;
  IslContext &operator=(const IslContext &) = delete;

  isl_ctx *get() const { return Ctx; }
  bool hasFailed() const { return isl_ctx_last_error(Ctx) != isl_error_none; }
  void liftQuota() { isl_ctx_set_max_operations(Ctx, 0); }

private:
  isl_ctx *Ctx;
};

/// Zero after an error.
inline unsigned count(isl::size Size) { return std::max(Size.release(), 0); }

template <typename List> auto elements(const List &Items) {
  std::vector<decltype(Items.at(0))> Result;
  for (unsigned I = 0, E = count(Items.size()); I != E; ++I)
    Result.push_back(Items.at(static_cast<int>(I)));
  return Result;
}

/// Ids carry the object of the model that they stand for.
template <typename T> T *getObject(const isl::id &Id) {
  return static_cast<T *>(Id.get_user());
}

/// The coefficients of the inputs in some piece of \p Function.
inline std::vector<long> getCoefficients(const isl::pw_aff &Function) {
  std::vector<long> Result(count(Function.dim(isl::dim::in)));
  Function.foreach_piece([&](const isl::set &, const isl::aff &Piece) {
    for (size_t I = 0; I != Result.size(); ++I)
      if (long Value = isl::manage(isl_aff_get_coefficient_val(Piece.get(),
                                                               isl_dim_in, I))
                           .get_num_si())
        Result[I] = Value;
    return isl::stat::ok();
  });
  return Result;
}

/// The values that \p Function takes on \p Domain.
inline isl::set getImage(const isl::pw_aff &Function, const isl::set &Domain) {
  return Domain.apply(isl::map::from_pw_aff(Function));
}

} // namespace frond::polyhedral

#endif // FROND_LIB_POLYHEDRAL_ISL_H
