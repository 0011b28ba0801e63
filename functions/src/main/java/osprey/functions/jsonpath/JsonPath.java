package osprey.functions.jsonpath;

import java.util.List;
import osprey.functions.json.Jsonb;
import osprey.spi.value.Bytes;

/// A compiled SQL/JSON path. It belongs to one thread.
public final class JsonPath {
  private final Expression expression;
  private final boolean strict;

  JsonPath(Expression expression, boolean strict) {
    this.expression = expression;
    this.strict = strict;
  }

  public static JsonPath of(Bytes text) {
    return PathParser.parse(text.toString());
  }

  /// The items that the path selects. A document of the wrong shape fails with a data exception.
  public List<Jsonb> query(Jsonb document, PathScope scope) {
    return new PathEvaluator(document, scope, strict).evaluate(expression);
  }

  @Override
  public String toString() {
    return (strict ? "strict " : "") + PathPrinter.print(expression);
  }
}
