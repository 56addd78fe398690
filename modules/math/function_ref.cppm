module;
#include <type_traits>
export module jounce.math:function_ref;

export namespace jounce {

template <class Signature>
class FunctionRef;

/// A callable borrowed for the length of one call. Do not store it.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <class F>
    requires std::is_invocable_r_v<Result, const F&, Args...>
  constexpr FunctionRef(const F& callable)
      : callable_(&callable), call_([](const void* self, Args... args) -> Result {
          return (*static_cast<const F*>(self))(args...);
        }) {}

  constexpr Result operator()(Args... args) const { return call_(callable_, args...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Args...);
};

}  // namespace jounce
