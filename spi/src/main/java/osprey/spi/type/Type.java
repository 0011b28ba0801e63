package osprey.spi.type;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// A PostgreSQL type.
///
/// @param modifier PostgreSQL's `atttypmod`, or -1; an array has its element's
/// @param fields a row type's fields, or an array's element as its only field
public record Type(Kind kind, int modifier, List<Column> fields) implements Serializable {
  public static final int NO_MODIFIER = -1;

  /// PostgreSQL counts the header of a variable-length value into its modifier.
  private static final int HEADER = 4;

  /// Each level of rows in rows can double the work of all that walks the type.
  private static final int MAX_NESTED_FIELDS = 20_000;

  public static final Type BOOL = of(Kind.BOOL);
  public static final Type INT2 = of(Kind.INT2);
  public static final Type INT4 = of(Kind.INT4);
  public static final Type INT8 = of(Kind.INT8);
  public static final Type FLOAT4 = of(Kind.FLOAT4);
  public static final Type FLOAT8 = of(Kind.FLOAT8);
  public static final Type NUMERIC = of(Kind.NUMERIC);
  public static final Type TEXT = of(Kind.TEXT);
  public static final Type VARCHAR = of(Kind.VARCHAR);
  public static final Type BPCHAR = of(Kind.BPCHAR);
  public static final Type NAME = of(Kind.NAME);
  public static final Type CHAR = of(Kind.CHAR);
  public static final Type BYTEA = of(Kind.BYTEA);
  public static final Type DATE = of(Kind.DATE);
  public static final Type TIME = of(Kind.TIME);
  public static final Type TIMESTAMP = of(Kind.TIMESTAMP);
  public static final Type TIMESTAMPTZ = of(Kind.TIMESTAMPTZ);
  public static final Type INTERVAL = of(Kind.INTERVAL);
  public static final Type UUID = of(Kind.UUID);
  public static final Type JSON = of(Kind.JSON);
  public static final Type JSONB = of(Kind.JSONB);
  public static final Type OID = of(Kind.OID);
  public static final Type UNKNOWN = of(Kind.UNKNOWN);

  public Type {
    fields = List.copyOf(fields);
  }

  public static Type of(Kind kind) {
    return new Type(kind, NO_MODIFIER, List.of());
  }

  public static Type numeric(int precision, int scale) {
    return NUMERIC.withModifier((precision << 16 | (scale & 0x7ff)) + HEADER);
  }

  public static Type varchar(int maxLength) {
    return VARCHAR.withModifier(maxLength + HEADER);
  }

  public static Type bpchar(int length) {
    return BPCHAR.withModifier(length + HEADER);
  }

  public static Type row(List<Column> fields) {
    Type row = new Type(Kind.RECORD, NO_MODIFIER, fields);
    if (row.nestedFieldCount() > MAX_NESTED_FIELDS) {
      throw new OspreyException(
          SqlState.TOO_MANY_COLUMNS,
          "a row can have at most %d fields, with those of the rows in it"
              .formatted(MAX_NESTED_FIELDS));
    }
    return row;
  }

  private int nestedFieldCount() {
    int count = fields.size();
    for (Column field : fields) {
      count += field.type().nestedFieldCount();
    }
    return count;
  }

  public static Optional<Type> ofOid(int oid) {
    for (Kind kind : Kind.values()) {
      if (oid != 0 && (kind.oid() == oid || kind.arrayOid() == oid)) {
        return Optional.of(kind.oid() == oid ? of(kind) : of(kind).array());
      }
    }
    return Optional.empty();
  }

  /// Arrays of any depth share one type, as in PostgreSQL.
  public Type array() {
    return isArray() ? this : new Type(Kind.ARRAY, modifier, List.of(new Column("element", this)));
  }

  public boolean isArray() {
    return kind == Kind.ARRAY;
  }

  public Type element() {
    return fields.getFirst().type();
  }

  public Type withModifier(int newModifier) {
    return isArray()
        ? element().withModifier(newModifier).array()
        : new Type(kind, newModifier, fields);
  }

  public Type withoutModifier() {
    return hasModifier() ? withModifier(NO_MODIFIER) : this;
  }

  public boolean hasModifier() {
    return modifier != NO_MODIFIER;
  }

  public int oid() {
    return isArray() ? element().kind.arrayOid() : kind.oid();
  }

  public Storage storage() {
    return kind.storage();
  }

  /// Of a `numeric` with a modifier.
  public int precision() {
    return (modifier - HEADER) >> 16;
  }

  /// Of a `numeric` with a modifier; it may be negative.
  public int scale() {
    return (modifier - HEADER) << 21 >> 21;
  }

  /// Of a `varchar` or `bpchar` with a modifier, in characters.
  public int maxLength() {
    return modifier - HEADER;
  }

  /// The type as `format_type` writes it.
  @Override
  public String toString() {
    if (isArray()) {
      return element() + "[]";
    }
    String name = kind.displayName();
    if (!hasModifier()) {
      return name;
    }
    return switch (kind) {
      case NUMERIC -> name + "(" + precision() + "," + scale() + ")";
      case VARCHAR, BPCHAR -> name + "(" + maxLength() + ")";
      case TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ -> name.replaceFirst(" ", "(" + modifier + ") ");
      case INTERVAL -> name + IntervalModifier.of(modifier);
      default -> name;
    };
  }
}
