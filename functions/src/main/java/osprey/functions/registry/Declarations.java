package osprey.functions.registry;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import osprey.functions.call.Signature;
import osprey.functions.call.Signature.Form;
import osprey.functions.call.Signature.Parameter;
import osprey.functions.call.Sql;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

/// Reads the declarations of an `Sql` annotation. It runs at start-up, so it uses no regular
/// expressions or streams.
final class Declarations {
  private static final String ARROW = ") -> ";
  private static final String ORDER_BY = "order by ";
  private static final String VARIADIC = "variadic ";
  private static final String SETOF = "setof ";
  private static final String DEFAULT = " = '";
  private static final Map<String, Type> TYPES = new HashMap<>();

  static {
    for (Kind kind : Kind.values()) {
      TYPES.put(kind.catalogName(), Type.of(kind));
      TYPES.put(kind.catalogName() + "[]", Type.of(kind).array());
    }
  }

  private final Sql annotation;
  private final Form plainForm;
  private final String variable;

  private Declarations(Sql annotation, Form plainForm, String variable) {
    this.annotation = annotation;
    this.plainForm = plainForm;
    this.variable = variable;
  }

  /// @param plainForm the form of a declaration that has neither `setof` nor `order by`
  static List<Signature> read(Sql annotation, Form plainForm) {
    List<Signature> signatures = new ArrayList<>();
    for (String variable : annotation.each().split(" ", -1)) {
      for (String declaration : annotation.value()) {
        new Declarations(annotation, plainForm, variable).read(declaration, signatures);
      }
    }
    return signatures;
  }

  private void read(String declaration, List<Signature> signatures) {
    int open = declaration.indexOf('(');
    int close = declaration.lastIndexOf(ARROW);
    String list = declaration.substring(open + 1, close);
    String result = declaration.substring(close + ARROW.length());
    Form form = plainForm;
    int directCount = 0;
    int orderBy = list.indexOf(ORDER_BY);
    if (orderBy >= 0) {
      form = list.contains(VARIADIC) ? Form.HYPOTHETICAL_SET : Form.ORDERED_SET;
      directCount = split(list.substring(0, orderBy)).size();
      list = orderBy == 0 ? list.substring(ORDER_BY.length()) : list.replace(" " + ORDER_BY, ", ");
    }
    if (result.startsWith(SETOF)) {
      form = Form.SET_RETURNING;
      result = result.substring(SETOF.length());
    }
    List<Column> columns = result.startsWith("(") ? columns(result) : List.of();
    Type resultType =
        switch (columns.size()) {
          case 0 -> type(result);
          case 1 -> columns.getFirst().type();
          default -> Type.row(columns);
        };
    boolean strict = annotation.strict() && plainForm == Form.SCALAR;
    for (List<Parameter> parameters : overloads(split(list.replace(VARIADIC, "")))) {
      for (String name : declaration.substring(0, open).replace("T", variable).split(" ", -1)) {
        signatures.add(
            new Signature(
                name,
                form,
                List.copyOf(parameters),
                resultType,
                columns,
                annotation.volatility(),
                strict,
                list.contains(VARIADIC),
                directCount));
      }
    }
  }

  private List<Column> columns(String parenthesised) {
    List<Column> columns = new ArrayList<>();
    for (Parameter column :
        overloads(split(parenthesised.substring(1, parenthesised.length() - 1))).getFirst()) {
      columns.add(new Column(column.name(), column.type()));
    }
    return List.copyOf(columns);
  }

  /// Every combination of the parameters' alternative types.
  private List<List<Parameter>> overloads(List<String> parameters) {
    List<List<Parameter>> overloads = List.of(List.of());
    for (String parameter : parameters) {
      int equals = parameter.indexOf(DEFAULT);
      String defaultText =
          equals < 0
              ? null
              : parameter.substring(equals + DEFAULT.length(), parameter.length() - 1);
      String head = equals < 0 ? parameter : parameter.substring(0, equals);
      int space = head.indexOf(' ');
      List<List<Parameter>> longer = new ArrayList<>();
      for (List<Parameter> prefix : overloads) {
        for (String typeName : head.substring(space + 1).split("\\|", -1)) {
          List<Parameter> extended = new ArrayList<>(prefix);
          extended.add(
              new Parameter(head.substring(0, Math.max(space, 0)), type(typeName), defaultText));
          longer.add(extended);
        }
      }
      overloads = longer;
    }
    return overloads;
  }

  private static List<String> split(String list) {
    List<String> items = new ArrayList<>();
    for (String item : list.split(",", -1)) {
      if (!item.isBlank()) {
        items.add(item.strip());
      }
    }
    return items;
  }

  private Type type(String name) {
    return Objects.requireNonNull(TYPES.get(name.replace("T", variable)), name);
  }
}
