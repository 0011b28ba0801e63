package osprey.planner.binder.typing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import osprey.functions.Functions;
import osprey.functions.call.Call;
import osprey.planner.binder.tree.Scalar;
import osprey.planner.binder.tree.ScalarTrees;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;

/// Builds and takes apart rows and arrays, and makes the other calls that stand for syntax.
public final class Constructors {
  private static final String ROW = "$row";

  private final Functions functions;

  public Constructors(Functions functions) {
    this.functions = functions;
  }

  /// A call of a piece of syntax, which has one signature and takes its types from its use.
  public Scalar.Apply syntax(String name, List<Scalar> operands, Type type) {
    return new Scalar.Apply(
        new Call(functions.named(name).getFirst(), ScalarTrees.types(operands), type), operands);
  }

  public Scalar row(List<String> names, List<Scalar> fields) {
    List<Column> columns =
        IntStream.range(0, names.size())
            .mapToObj(i -> new Column(names.get(i), fields.get(i).type()))
            .toList();
    return syntax(ROW, fields, Type.row(columns));
  }

  /// A row whose fields are named `f1`, `f2` and so on.
  public Scalar row(List<Scalar> fields) {
    return row(
        IntStream.rangeClosed(1, fields.size()).mapToObj(number -> "f" + number).toList(), fields);
  }

  public static boolean isRow(Scalar value) {
    return value instanceof Scalar.Apply apply && apply.call().name().equals(ROW);
  }

  public Scalar field(Scalar row, int index) {
    return isRow(row)
        ? row.operands().get(index)
        : syntax(
            "$field",
            List.of(row, ScalarTrees.integer(Type.INT4, index)),
            row.type().fields().get(index).type());
  }

  public List<Scalar> fields(Scalar row) {
    return IntStream.range(0, row.type().fields().size())
        .mapToObj(index -> field(row, index))
        .toList();
  }

  /// An array of elements, or of smaller arrays, that all have their type already.
  public Scalar array(List<Scalar> elements, Type type) {
    List<@Nullable Object> values = new ArrayList<>(elements.size());
    for (Scalar element : elements) {
      if (!(element instanceof Scalar.Constant constant) || element.type().isArray()) {
        return syntax("$array", elements, type);
      }
      values.add(constant.value());
    }
    return new Scalar.Constant(type, ArrayValue.of(values));
  }

  /// `value operator ANY (array)`, or ALL.
  public Scalar quantified(Call operator, boolean all, Scalar value, Scalar array) {
    return new Scalar.Apply(functions.quantified(operator, all), List.of(value, array));
  }
}
