package osprey.catalog.pgcatalog;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.catalog.builtin.BuiltIns;
import osprey.catalog.builtin.Procedures;
import osprey.catalog.builtin.Procedures.Procedure;
import osprey.catalog.builtin.TypeEntry;
import osprey.catalog.system.Declarations;
import osprey.catalog.system.SystemScan;
import osprey.functions.Functions;
import osprey.functions.call.Cast;
import osprey.functions.call.CastContext;
import osprey.spi.connector.Statistics;
import osprey.spi.type.Type;

/// The catalogs of types, collations, functions, operators and casts.
public final class TypeCatalogs {

  private record TypeRow(TypeEntry type, Procedures procedures) {
    long function(String role) {
      return procedures.typeFunction(type, role);
    }
  }

  private record Collation(long oid) {
    @Nullable String name() {
      return BuiltIns.COLLATIONS.get(oid);
    }

    boolean isDefault() {
      return oid == BuiltIns.DEFAULT_COLLATION;
    }
  }

  private record CastRow(Type from, Type to, Cast cast) {}

  private TypeCatalogs() {}

  public static void define(Declarations declarations) {
    types(declarations);
    functions(declarations);
    operators(declarations);
    declarations
        .define(
            "pg_collation", _ -> BuiltIns.COLLATIONS.keySet().stream().sorted().map(Collation::new))
        .cell("oid", Collation::oid)
        .cell("collname", Collation::name)
        .constant("collnamespace", BuiltIns.PG_CATALOG)
        .constant("collowner", BuiltIns.SUPERUSER)
        .cell("collprovider", row -> row.isDefault() ? 'd' : 'c')
        .constant("collisdeterministic", true)
        .constant("collencoding", -1)
        .cell("collcollate", row -> row.isDefault() ? null : row.name())
        .cell("collctype", row -> row.isDefault() ? null : row.name());
    declarations
        .define("pg_language", _ -> Stream.of("internal"))
        .constant("oid", BuiltIns.INTERNAL_LANGUAGE)
        .cell("lanname", name -> name)
        .constant("lanowner", BuiltIns.SUPERUSER);
  }

  private static void types(Declarations declarations) {
    declarations
        .define(
            "pg_type",
            scan ->
                TypeEntry.ALL.stream()
                    .map(type -> new TypeRow(type, Procedures.of(scan.session()))))
        .cell("oid", row -> row.type().oid())
        .cell("typname", row -> row.type().name())
        .constant("typnamespace", BuiltIns.PG_CATALOG)
        .constant("typowner", BuiltIns.SUPERUSER)
        .cell("typlen", row -> row.type().length())
        .cell("typbyval", row -> row.type().isByValue())
        .cell("typtype", row -> row.type().isPseudo() ? 'p' : 'b')
        .cell("typcategory", row -> row.type().category())
        .cell("typispreferred", row -> row.type().isPreferred())
        .constant("typisdefined", true)
        .constant("typdelim", ',')
        .cell("typsubscript", row -> row.function("subscript"))
        .cell("typelem", row -> row.type().elementOid())
        .cell("typarray", row -> row.type().arrayOid())
        .cell("typinput", row -> row.function("in"))
        .cell("typoutput", row -> row.function("out"))
        .cell("typreceive", row -> row.function("recv"))
        .cell("typsend", row -> row.function("send"))
        .cell("typmodin", row -> row.function("typmodin"))
        .cell("typmodout", row -> row.function("typmodout"))
        .cell("typalign", row -> row.type().alignment())
        .cell("typstorage", row -> row.type().storage())
        .constant("typtypmod", -1)
        .cell("typcollation", row -> row.type().collation());
  }

  private static void functions(Declarations declarations) {
    declarations
        .define("pg_proc", scan -> Procedures.of(scan.session()).functions())
        .estimatedBy(session -> Statistics.ofRows(Procedures.of(session).functions().count()))
        .cell("oid", Procedure::oid)
        .cell("proname", Procedure::name)
        .cell("pronamespace", Procedure::schema)
        .constant("proowner", BuiltIns.SUPERUSER)
        .constant("prolang", BuiltIns.INTERNAL_LANGUAGE)
        .constant("procost", 1.0)
        .cell("prorows", row -> row.returnsSet() ? 1000.0 : 0.0)
        .cell(
            "provariadic", row -> row.signature().variadic() ? row.parameterTypes().getLast() : 0L)
        .cell("prokind", Procedure::kind)
        .cell("proisstrict", row -> row.signature().strict())
        .cell("proretset", Procedure::returnsSet)
        .cell(
            "provolatile",
            row -> Character.toLowerCase(row.signature().volatility().name().charAt(0)))
        .constant("proparallel", 's')
        .cell("pronargs", row -> row.parameterTypes().size())
        .cell(
            "pronargdefaults",
            row ->
                row.arguments().stream().filter(argument -> argument.defaultText() != null).count())
        .cell("prorettype", Procedure::resultType)
        .cell("proargtypes", Procedure::parameterTypes)
        .cell(
            "proallargtypes",
            row ->
                ifAny(row, argument -> argument.mode() != 'i', argument -> argument.type().oid()))
        .cell(
            "proargmodes",
            row -> ifAny(row, argument -> argument.mode() != 'i', Procedures.Argument::mode))
        .cell(
            "proargnames",
            row -> ifAny(row, argument -> !argument.name().isEmpty(), Procedures.Argument::name))
        .cell("prosrc", Procedure::name);
    declarations
        .define(
            "pg_aggregate",
            scan -> Procedures.of(scan.session()).functions().filter(row -> row.kind() == 'a'))
        .cell("aggfnoid", Procedure::oid)
        .cell(
            "aggkind",
            row ->
                switch (row.signature().form()) {
                  case ORDERED_SET -> 'o';
                  case HYPOTHETICAL_SET -> 'h';
                  default -> 'n';
                })
        .cell("aggnumdirectargs", row -> row.signature().directCount())
        .constant("aggfinalmodify", 'r')
        .constant("aggmfinalmodify", 'r')
        .constant("aggtranstype", TypeEntry.INTERNAL);
  }

  /// Something of each argument, or NULL if none of them passes the test.
  private static @Nullable List<Object> ifAny(
      Procedure procedure,
      Predicate<Procedures.Argument> test,
      Function<Procedures.Argument, Object> part) {
    List<Procedures.Argument> arguments = procedure.arguments();
    return arguments.stream().anyMatch(test) ? arguments.stream().map(part).toList() : null;
  }

  private static void operators(Declarations declarations) {
    declarations
        .define("pg_operator", scan -> Procedures.of(scan.session()).operators())
        .cell("oid", Procedure::oid)
        .cell("oprname", Procedure::name)
        .cell("oprnamespace", Procedure::schema)
        .constant("oprowner", BuiltIns.SUPERUSER)
        .cell("oprkind", row -> row.parameterTypes().size() == 1 ? 'l' : 'b')
        .cell(
            "oprleft",
            row -> row.parameterTypes().size() == 1 ? 0L : row.parameterTypes().getFirst())
        .cell("oprright", row -> row.parameterTypes().getLast())
        .cell("oprresult", Procedure::resultType);
    declarations
        .define("pg_cast", TypeCatalogs::casts)
        .cell("oid", row -> row.from().oid() << 16 | row.to().oid())
        .cell("castsource", row -> row.from().oid())
        .cell("casttarget", row -> row.to().oid())
        .cell("castcontext", row -> Character.toLowerCase(row.cast().context().name().charAt(0)))
        .cell("castmethod", row -> row.cast().isBinaryCompatible() ? 'b' : 'f');
  }

  /// As in PostgreSQL, the casts of arrays and those through text are not listed.
  private static Stream<CastRow> casts(SystemScan scan) {
    Functions functions = scan.session().service(Functions.class);
    List<Type> types =
        TypeEntry.ALL.stream()
            .filter(type -> !type.isPseudo() && !type.isArray())
            .flatMap(type -> Stream.ofNullable(type.type()))
            .toList();
    List<CastRow> rows = new ArrayList<>();
    for (Type from : types) {
      for (Type to : types) {
        boolean throughText = (from.kind().category() == 'S') != (to.kind().category() == 'S');
        functions
            .cast(from, to, throughText ? CastContext.IMPLICIT : CastContext.EXPLICIT)
            .filter(_ -> !from.equals(to))
            .ifPresent(cast -> rows.add(new CastRow(from, to, cast)));
      }
    }
    return rows.stream();
  }
}
