package osprey.functions.call;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import osprey.spi.type.Type;

/// A use of a signature with its actual types, as a plan holds it.
///
/// @param argumentTypes one for each argument, with defaults filled in and variadic ones unpacked
/// @param spread whether the last argument is an array marked `VARIADIC`
/// @param parts calls that this one applies to the elements of an array
/// @param order the `WITHIN GROUP` directions of an aggregate
public record Call(
    Signature signature,
    List<Type> argumentTypes,
    Type resultType,
    boolean spread,
    List<Call> parts,
    List<Direction> order)
    implements Serializable {

  public record Direction(boolean descending, boolean nullsFirst) implements Serializable {}

  public Call(Signature signature, List<Type> argumentTypes, Type resultType) {
    this(signature, List.copyOf(argumentTypes), resultType, false, List.of(), List.of());
  }

  /// A call with the declared types, for a signature that is neither polymorphic nor variadic.
  public static Call of(Signature signature) {
    return new Call(signature, signature.parameterTypes(), signature.resultType());
  }

  public Call withSpread() {
    return new Call(signature, argumentTypes, resultType, true, parts, order);
  }

  public Call withParts(List<Call> newParts) {
    return new Call(signature, argumentTypes, resultType, spread, List.copyOf(newParts), order);
  }

  public Call withOrder(List<Direction> newOrder) {
    return new Call(signature, argumentTypes, resultType, spread, parts, List.copyOf(newOrder));
  }

  public String name() {
    return signature.name();
  }

  /// That of the signature or of a part, whichever is less steady.
  public Volatility volatility() {
    Volatility volatility = signature.volatility();
    for (Call part : parts) {
      volatility = Collections.max(List.of(volatility, part.volatility()));
    }
    return volatility;
  }
}
