package osprey.catalog.info;

import static osprey.functions.call.Volatility.STABLE;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import osprey.catalog.builtin.TypeEntry;
import osprey.catalog.lookup.TypeParser;
import osprey.catalog.standard.TypeFacts;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.codec.Codec;
import osprey.spi.error.OspreyException;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;
import osprey.spi.value.RowValue;

/// The SQL functions about types and their modifiers.
public final class TypeFunctions {
  private TypeFunctions() {}

  @Sql(value = "format_type(oid, int4) -> text", volatility = STABLE, strict = false)
  public static @Nullable String formatType(@Nullable Long oid, @Nullable Long modifier) {
    if (oid == null) {
      return null;
    }
    Optional<TypeEntry> entry = TypeEntry.withOid(oid);
    Type type = entry.map(TypeEntry::type).orElse(null);
    if (type == null || modifier == null) {
      return entry.map(TypeEntry::displayName).orElse(oid == 0 ? "-" : "???");
    }
    // `character` alone would mean `character(1)`.
    return modifier < 0
        ? type.toString().replaceFirst("^character(?! )", "bpchar")
        : type.withModifier(modifier.intValue()).toString();
  }

  @Sql(value = "oidvectortypes(oidvector) -> text", volatility = STABLE)
  public static String formatTypes(ArrayValue oids) {
    return oids.elements().stream()
        .map(oid -> formatType((Long) oid, null))
        .collect(Collectors.joining(", "));
  }

  @Sql(value = "to_regtypemod(text) -> int4", volatility = STABLE)
  public static @Nullable Long modifierOf(String name, SessionContext session) {
    return NameFunctions.unlessMissing(
        () -> session.service(TypeParser.class).parse(name).modifier());
  }

  @Sql(value = "pg_input_is_valid(text, text) -> bool", volatility = STABLE)
  public static boolean isValidInput(Bytes input, String typeName, CallContext context) {
    return inputError(input, typeName, context).isEmpty();
  }

  @Sql(
      value =
          "pg_input_error_info(text, text) -> (message text, detail text, hint text, sql_error_code text)",
      volatility = STABLE)
  public static RowValue describeInputError(Bytes input, String typeName, CallContext context) {
    List<@Nullable Object> fields = new ArrayList<>();
    Optional<OspreyException> error = inputError(input, typeName, context);
    fields.add(error.map(OspreyException::getMessage).map(Bytes::of).orElse(null));
    fields.add(error.map(OspreyException::detail).map(Bytes::of).orElse(null));
    fields.add(error.map(OspreyException::hint).map(Bytes::of).orElse(null));
    fields.add(error.map(failure -> Bytes.of(failure.state().code())).orElse(null));
    return new RowValue(fields);
  }

  private static Optional<OspreyException> inputError(
      Bytes input, String typeName, CallContext context) {
    Codec codec =
        context.codec(
            context.memoised(typeName, context.session().service(TypeParser.class)::parse));
    try {
      codec.parse(input);
      return Optional.empty();
    } catch (OspreyException e) {
      return Optional.of(e);
    }
  }

  /// The helpers behind `information_schema.columns`, which some tools call themselves.
  @Sql(
      "_pg_char_max_length _pg_char_octet_length _pg_numeric_precision _pg_numeric_precision_radix"
          + " _pg_numeric_scale _pg_datetime_precision(oid, int4) -> int4")
  public static @Nullable Long fact(long oid, int modifier, CallContext context) {
    Function<TypeFacts, @Nullable Integer> fact =
        switch (context.call().name()) {
          case "_pg_char_max_length" -> TypeFacts::maxCharacters;
          case "_pg_char_octet_length" -> TypeFacts::maxBytes;
          case "_pg_numeric_precision" -> TypeFacts::precision;
          case "_pg_numeric_precision_radix" -> TypeFacts::radix;
          case "_pg_numeric_scale" -> TypeFacts::scale;
          default -> TypeFacts::fractionDigits;
        };
    return Type.ofOid((int) oid)
        .map(type -> fact.apply(new TypeFacts(type.withModifier(modifier))))
        .map(Long::valueOf)
        .orElse(null);
  }
}
