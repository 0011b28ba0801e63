package osprey.functions.call;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import osprey.spi.type.Column;
import osprey.spi.type.Type;

/// One overload of a function, operator, cast or aggregate.
///
/// An operator is named by its symbol. A name that starts with `$` is a cast or a piece of syntax,
/// which SQL cannot call by name.
///
/// @param outputColumns the named columns of the result, if it has any
/// @param strict whether a NULL argument gives NULL, or an empty set
/// @param variadic whether the last parameter repeats, once or more; its type is that of each one
/// @param directCount how many parameters of an ordered-set aggregate precede `WITHIN GROUP`
public record Signature(
    String name,
    Form form,
    List<Parameter> parameters,
    Type resultType,
    List<Column> outputColumns,
    Volatility volatility,
    boolean strict,
    boolean variadic,
    int directCount)
    implements Serializable {

  public enum Form {
    SCALAR,
    AGGREGATE,
    /// An aggregate of sorted input. Its calls list the direct arguments, then the sorted ones.
    ORDERED_SET,
    /// As `ORDERED_SET`, with one direct argument for each sorted one, and of its type.
    HYPOTHETICAL_SET,
    WINDOW,
    SET_RETURNING
  }

  /// @param name empty if the parameter has none
  /// @param defaultText the default, as input to the type
  public record Parameter(String name, Type type, @Nullable String defaultText)
      implements Serializable {}

  public List<Type> parameterTypes() {
    return parameters.stream().map(Parameter::type).toList();
  }

  public boolean isOperator() {
    return !Character.isLetter(name.charAt(0)) && name.charAt(0) != '_' && !isInternal();
  }

  public boolean isInternal() {
    return name.charAt(0) == '$';
  }

  public boolean isCast() {
    return Arrays.stream(CastContext.values()).anyMatch(cast -> cast.functionName().equals(name));
  }

  @Override
  public String toString() {
    return parameterTypes().stream()
        .map(Type::toString)
        .collect(Collectors.joining(", ", name + "(", ")"));
  }
}
