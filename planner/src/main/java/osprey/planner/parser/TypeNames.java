package osprey.planner.parser;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import osprey.planner.ast.QualifiedName;
import osprey.planner.ast.TypeName;
import osprey.planner.parser.PostgresParser.IntervalFieldsContext;
import osprey.planner.parser.PostgresParser.KeywordTypeContext;
import osprey.planner.parser.PostgresParser.SimpleTypeContext;
import osprey.planner.parser.PostgresParser.TypeModifiersContext;
import osprey.planner.parser.PostgresParser.TypeNameContext;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Builds type names, translating SQL's spellings to the catalog's.
final class TypeNames {
  /// Each field's bit in an interval's modifier, in the order in which a range runs.
  private static final Map<Integer, Integer> FIELD_BITS =
      Map.of(
          PostgresParser.YEAR,
          2,
          PostgresParser.MONTH,
          1,
          PostgresParser.DAY,
          3,
          PostgresParser.HOUR,
          10,
          PostgresParser.MINUTE,
          11,
          PostgresParser.SECOND,
          12);

  private static final List<List<Integer>> FIELD_RANGES =
      List.of(
          List.of(PostgresParser.YEAR, PostgresParser.MONTH),
          List.of(
              PostgresParser.DAY,
              PostgresParser.HOUR,
              PostgresParser.MINUTE,
              PostgresParser.SECOND));
  private static final int ALL_FIELDS = 0x7FFF;
  private static final int FLOAT4_BITS = 24;
  private static final int FLOAT8_BITS = 53;

  private TypeNames() {}

  static TypeName of(TypeNameContext type) {
    TypeName element = simple(type.simpleType());
    return new TypeName(element.name(), element.modifiers(), type.getChildCount() > 1);
  }

  static TypeName builtIn(String name, List<Integer> modifiers, int position) {
    return new TypeName(QualifiedName.builtIn(name, position), modifiers, false);
  }

  private static TypeName simple(SimpleTypeContext type) {
    if (type.keywordType() != null) {
      return keyword(type.keywordType(), List.of(1));
    }
    List<Integer> modifiers = modifiers(type.typeModifiers());
    return type.INTERVAL() != null
        ? interval(type.intervalFields(), modifiers, Names.position(type))
        : new TypeName(Names.qualified(type), modifiers, false);
  }

  /// The type of `keyword 'text'`, in which a bare CHAR has no length.
  static TypeName ofLiteral(KeywordTypeContext type) {
    return keyword(type, List.of());
  }

  private static TypeName keyword(KeywordTypeContext type, List<Integer> defaultLength) {
    List<Integer> modifiers = modifiers(type.typeModifiers());
    int position = Names.position(type);
    boolean varying = type.VARYING() != null;
    String name =
        switch (type.name.getType()) {
          case PostgresParser.SMALLINT -> "int2";
          case PostgresParser.INT, PostgresParser.INTEGER -> "int4";
          case PostgresParser.BIGINT -> "int8";
          case PostgresParser.REAL -> "float4";
          case PostgresParser.DOUBLE -> "float8";
          case PostgresParser.FLOAT -> floatName(modifiers, position);
          case PostgresParser.BOOLEAN -> "bool";
          case PostgresParser.DECIMAL, PostgresParser.DEC -> "numeric";
          case PostgresParser.CHARACTER, PostgresParser.CHAR, PostgresParser.NCHAR ->
              varying ? "varchar" : "bpchar";
          case PostgresParser.BIT -> varying ? "varbit" : "bit";
          default -> Names.keyword(type.name) + (type.WITH() != null ? "tz" : "");
        };
    if (type.FLOAT() != null) {
      return builtIn(name, List.of(), position);
    }
    boolean fixedLength = name.equals("bpchar") || name.equals("bit");
    return builtIn(name, fixedLength && modifiers.isEmpty() ? defaultLength : modifiers, position);
  }

  private static String floatName(List<Integer> precision, int position) {
    int bits = precision.isEmpty() ? FLOAT8_BITS : precision.getFirst();
    if (bits < 1 || bits > FLOAT8_BITS) {
      throw new OspreyException(
              SqlState.INVALID_PARAMETER_VALUE,
              "precision for type float must be "
                  + (bits < 1 ? "at least 1 bit" : "less than 54 bits"))
          .at(position);
    }
    return bits <= FLOAT4_BITS ? "float4" : "float8";
  }

  static TypeName interval(
      @Nullable IntervalFieldsContext fields, List<Integer> precision, int position) {
    if (fields == null && precision.isEmpty()) {
      return builtIn("interval", List.of(), position);
    }
    List<Integer> modifiers = new ArrayList<>();
    modifiers.add(fields == null ? ALL_FIELDS : fieldMask(fields));
    modifiers.addAll(
        fields == null ? precision : modifiers(fields.intervalField().getLast().typeModifiers()));
    return builtIn("interval", modifiers, position);
  }

  private static int fieldMask(IntervalFieldsContext fields) {
    int first = fields.getStart().getType();
    Token last = fields.intervalField().getLast().getStart();
    List<Integer> range = FIELD_RANGES.get(FIELD_RANGES.getFirst().contains(first) ? 0 : 1);
    int from = range.indexOf(first);
    int to = range.indexOf(last.getType());
    if (fields.TO() != null && to <= from) {
      throw SyntaxErrors.near(last);
    }
    return range.subList(from, to + 1).stream()
        .mapToInt(field -> 1 << FIELD_BITS.getOrDefault(field, 0))
        .sum();
  }

  private static List<Integer> modifiers(@Nullable TypeModifiersContext modifiers) {
    return modifiers == null
        ? List.of()
        : modifiers.signedNumber().stream()
            .map(number -> Names.integer(Names.signedNumber(number), number.getStop()))
            .toList();
  }
}
