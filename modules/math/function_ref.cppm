// Passing a callable without copying it.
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
    requires std::is_invocable_r_v<Result, const F&, Args...> && std::is_object_v<F>
  FunctionRef(const F& callable)
      : target_{.object = &callable}, call_([](Target self, Args... args) -> Result {
          return (*static_cast<const F*>(self.object))(args...);
        }) {}
  FunctionRef(Result (*function)(Args...))
      : target_{.function = function},
        call_([](Target self, Args... args) -> Result { return self.function(args...); }) {}

  inline Result operator()(Args... args) const { return call_(target_, args...); }

 private:
  union Target {
    const void* object;
    Result (*function)(Args...);
  };

  Target target_;
  Result (*call_)(Target, Args...);
};

}  // namespace jounce
