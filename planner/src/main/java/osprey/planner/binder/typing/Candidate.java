package osprey.planner.binder.typing;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import osprey.functions.call.Signature;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

/// An overload as one call would use it.
///
/// @param types the declared type for each of the call's arguments
/// @param slots the position of each argument among the parameters
record Candidate(Signature signature, List<Type> types, List<Integer> slots) {
  /// Lines a call up with a signature.
  ///
  /// @param names those of the named arguments, which are the last ones
  /// @param spread whether the last argument is marked VARIADIC
  static Optional<Candidate> of(
      Signature signature, int count, List<String> names, boolean spread) {
    List<Signature.Parameter> parameters = signature.parameters();
    boolean repeats = signature.variadic() && !spread;
    if ((count > parameters.size() && !repeats)
        || (spread && !signature.variadic())
        || (repeats && !names.isEmpty())) {
      return Optional.empty();
    }
    List<Integer> slots = new ArrayList<>(count);
    while (slots.size() < count - names.size()) {
      slots.add(slots.size());
    }
    for (String name : names) {
      int slot = Iterables.indexOf(parameters, parameter -> parameter.name().equals(name));
      if (slot < 0 || slots.contains(slot)) {
        return Optional.empty();
      }
      slots.add(slot);
    }
    for (int slot = 0; slot < parameters.size(); slot++) {
      if (parameters.get(slot).defaultText() == null && !slots.contains(slot)) {
        return Optional.empty();
      }
    }
    List<Type> types = new ArrayList<>(count);
    for (int slot : slots) {
      types.add(parameters.get(Math.min(slot, parameters.size() - 1)).type());
    }
    if (spread) {
      Type element = types.removeLast();
      types.add(element.kind() == Kind.ANY ? Type.of(Kind.ANYARRAY) : element.array());
    }
    return Optional.of(new Candidate(signature, types, slots));
  }
}
