package osprey.catalog.builtin;

import static osprey.spi.type.Kind.ACLITEM;
import static osprey.spi.type.Kind.ANY;
import static osprey.spi.type.Kind.ANYCOMPATIBLE;
import static osprey.spi.type.Kind.ANYELEMENT;
import static osprey.spi.type.Kind.ANYNONARRAY;
import static osprey.spi.type.Kind.BOOL;
import static osprey.spi.type.Kind.BPCHAR;
import static osprey.spi.type.Kind.CHAR;
import static osprey.spi.type.Kind.DATE;
import static osprey.spi.type.Kind.FLOAT8;
import static osprey.spi.type.Kind.INT2;
import static osprey.spi.type.Kind.INTERVAL;
import static osprey.spi.type.Kind.JSON;
import static osprey.spi.type.Kind.JSONB;
import static osprey.spi.type.Kind.NUMERIC;
import static osprey.spi.type.Kind.OID;
import static osprey.spi.type.Kind.PG_NODE_TREE;
import static osprey.spi.type.Kind.RECORD;
import static osprey.spi.type.Kind.TEXT;
import static osprey.spi.type.Kind.TIME;
import static osprey.spi.type.Kind.TIMESTAMP;
import static osprey.spi.type.Kind.TIMESTAMPTZ;
import static osprey.spi.type.Kind.TIMETZ;
import static osprey.spi.type.Kind.UNKNOWN;
import static osprey.spi.type.Kind.UUID;
import static osprey.spi.type.Kind.VARCHAR;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

/// A type as `pg_type` lists it.
///
/// @param type absent for `cstring` and `internal`, which only the input and output functions use
public record TypeEntry(long oid, String name, @Nullable Type type) {
  public static final long CSTRING = 2275;
  public static final long INTERNAL = 2281;

  public static final List<TypeEntry> ALL = list();

  private static final Map<Long, TypeEntry> BY_OID =
      ALL.stream().collect(Collectors.toMap(TypeEntry::oid, entry -> entry));

  /// Their functions are named like `date_in`; the other base types' like `int4in`.
  private static final Set<Kind> UNDERSCORED =
      EnumSet.of(
          NUMERIC,
          DATE,
          TIME,
          TIMETZ,
          TIMESTAMP,
          TIMESTAMPTZ,
          INTERVAL,
          UUID,
          JSON,
          JSONB,
          Kind.JSONPATH,
          PG_NODE_TREE);

  private static final Set<Kind> WITHOUT_BINARY_FORM =
      EnumSet.of(ACLITEM, ANY, ANYELEMENT, ANYNONARRAY, ANYCOMPATIBLE);
  private static final Set<Kind> WITH_MODIFIER =
      EnumSet.of(NUMERIC, VARCHAR, BPCHAR, TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ, INTERVAL);
  private static final Set<Kind> PREFERRED =
      EnumSet.of(BOOL, TEXT, OID, FLOAT8, TIMESTAMPTZ, INTERVAL);

  public static Optional<TypeEntry> withOid(long oid) {
    return Optional.ofNullable(BY_OID.get(oid));
  }

  public static TypeEntry of(Type type) {
    return withOid(type.oid()).orElseThrow();
  }

  private static List<TypeEntry> list() {
    List<TypeEntry> entries = new ArrayList<>();
    for (Kind kind : Kind.values()) {
      if (kind.oid() != 0) {
        entries.add(new TypeEntry(kind.oid(), kind.catalogName(), Type.of(kind)));
      }
      if (kind.arrayOid() != 0) {
        entries.add(
            new TypeEntry(kind.arrayOid(), "_" + kind.catalogName(), Type.of(kind).array()));
      }
    }
    entries.add(new TypeEntry(CSTRING, "cstring", null));
    entries.add(new TypeEntry(INTERNAL, "internal", null));
    entries.sort(Comparator.comparingLong(TypeEntry::oid));
    return List.copyOf(entries);
  }

  /// As `format_type` writes it without a modifier.
  public String displayName() {
    return type == null ? name : type.toString();
  }

  public boolean isArray() {
    return type != null && type.isArray();
  }

  public boolean isPseudo() {
    return baseKind().category() == 'P' || baseKind() == UNKNOWN;
  }

  public boolean isPreferred() {
    return PREFERRED.contains(kind());
  }

  public int length() {
    return oid == CSTRING ? -2 : oid == INTERNAL ? Long.BYTES : kind().length();
  }

  public boolean isByValue() {
    return length() > 0 && length() <= Long.BYTES;
  }

  public char category() {
    return baseKind() == RECORD ? 'P' : kind().category();
  }

  public long elementOid() {
    return switch (kind()) {
      case ARRAY -> baseKind().oid();
      case NAME -> CHAR.oid();
      case INT2VECTOR -> INT2.oid();
      case OIDVECTOR -> OID.oid();
      default -> 0;
    };
  }

  public long arrayOid() {
    return kind().arrayOid();
  }

  public long collation() {
    return switch (baseKind()) {
      case TEXT, VARCHAR, BPCHAR, PG_NODE_TREE -> BuiltIns.DEFAULT_COLLATION;
      case NAME -> BuiltIns.C_COLLATION;
      default -> 0;
    };
  }

  public char alignment() {
    char alignment =
        switch (baseKind()) {
          case BOOL, CHAR, NAME, UUID, UNKNOWN -> 'c';
          case INT2 -> 's';
          case TIMETZ, INTERVAL, ACLITEM, RECORD, ANYARRAY, ANYCOMPATIBLEARRAY -> 'd';
          default -> baseKind().length() == Long.BYTES ? 'd' : 'i';
        };
    return isArray() && alignment != 'd' ? 'i' : alignment;
  }

  public char storage() {
    return switch (kind()) {
      case NUMERIC -> 'm';
      case INT2VECTOR, OIDVECTOR -> 'p';
      default -> length() == -1 ? 'x' : 'p';
    };
  }

  /// The name of a function that reads or writes the type. Drivers choose their codecs by it.
  ///
  /// @param role `in`, `out`, `recv`, `send`, `typmodin`, `typmodout` or `subscript`
  public Optional<String> function(String role) {
    if (role.equals("subscript")) {
      return Optional.of("array_subscript_handler")
          .filter(_ -> elementOid() != 0 && kind() != Kind.NAME);
    }
    if (role.startsWith("typmod")) {
      return Optional.of(baseKind().catalogName() + role)
          .filter(_ -> WITH_MODIFIER.contains(baseKind()));
    }
    if (WITHOUT_BINARY_FORM.contains(kind()) && (role.equals("recv") || role.equals("send"))) {
      return Optional.empty();
    }
    boolean underscored = isArray() || kind().category() == 'P' || UNDERSCORED.contains(kind());
    return Optional.of((isArray() ? "array" : name) + (underscored ? "_" : "") + role);
  }

  private Kind kind() {
    return type == null ? ANY : type.kind();
  }

  private Kind baseKind() {
    return type != null && type.isArray() ? type.element().kind() : kind();
  }
}
