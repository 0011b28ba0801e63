package osprey.catalog.pgcatalog;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.catalog.access.Acl;
import osprey.catalog.builtin.BuiltIns;
import osprey.catalog.builtin.EncodingNumbers;
import osprey.catalog.builtin.Masks;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Definition.Server;
import osprey.catalog.definition.Definition.Wrapper;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.RelationKind;
import osprey.catalog.definition.Role;
import osprey.catalog.resolve.Directory;
import osprey.catalog.rows.EntryRow;
import osprey.catalog.rows.RelationRow;
import osprey.catalog.system.Declarations;
import osprey.catalog.system.SystemScan;
import osprey.spi.connector.Secrets;

/// The catalogs of external and foreign tables, and of their servers. Secrets are masked.
public final class ForeignCatalogs {
  private record ExternalRow(long oid, Form.External form) {
    <T> @Nullable T ofRejects(Function<Form.Rejects, T> part) {
      return form.rejects() == null ? null : part.apply(form.rejects());
    }
  }

  private ForeignCatalogs() {}

  public static void define(Declarations declarations) {
    declarations
        .define("pg_foreign_data_wrapper", scan -> EntryRow.all(scan, Wrapper.class))
        .cell("oid", EntryRow::oid)
        .cell("fdwname", EntryRow::name)
        .cell("fdwowner", EntryRow::ownerOid);
    declarations
        .define("pg_foreign_server", ForeignCatalogs::servers)
        .cell("oid", ForeignCatalogs::serverOid)
        .cell("srvacl", EntryRow::acl)
        .cell("srvname", EntryRow::name)
        .cell("srvowner", EntryRow::ownerOid)
        .cell("srvfdw", row -> row.oidOf(Wrapper.class, row.definition().wrapper()))
        .cell("srvoptions", row -> listed(row.definition().options()));
    declarations
        .define("pg_user_mapping", EntryRow::userMappings)
        .cell("oid", EntryRow::oid)
        .cell("umuser", row -> row.oidOf(Role.class, row.name()))
        .cell("umserver", row -> row.entry().parent())
        .cell("umoptions", row -> listed(row.definition().options()));
    declarations
        .define("pg_user_mappings", EntryRow::userMappings)
        .cell("umid", EntryRow::oid)
        .cell("srvid", row -> row.entry().parent())
        .cell("srvname", EntryRow::parent)
        .cell("umuser", row -> row.oidOf(Role.class, row.name()))
        .cell("usename", EntryRow::name)
        .cell(
            "umoptions",
            row ->
                row.directory().rights().owns(row.entry())
                    ? listed(row.definition().options())
                    : null);
    declarations
        .define(
            "pg_foreign_table",
            scan ->
                RelationRow.byOid(scan, "ftrelid")
                    .filter(row -> row.is(RelationKind.FOREIGN_TABLE)))
        .cell("ftrelid", RelationRow::oid)
        .cell("ftserver", RelationRow::serverOid)
        .cell("ftoptions", row -> tableOptions(row.form()));
    externalTables(declarations);
  }

  /// NULL for no options.
  static @Nullable List<String> listed(Map<String, String> options) {
    return options.isEmpty() ? null : Masks.options(options);
  }

  /// A server of `servers/` is listed once it has been granted.
  private static Stream<EntryRow<Server>> servers(SystemScan scan) {
    Directory directory = Directory.of(scan.session());
    return Stream.concat(
        EntryRow.all(scan, Server.class),
        directory
            .all(Definition.Grants.class)
            .map(Entry::name)
            .filter(name -> name.startsWith(Acl.Key.SERVER_PREFIX))
            .map(
                name ->
                    new EntryRow<>(
                        directory,
                        BuiltIns.configuredServer(
                            name.substring(Acl.Key.SERVER_PREFIX.length())))));
  }

  private static long serverOid(EntryRow<Server> row) {
    Acl acl = new Acl(row.directory().snapshot(), row.entry());
    return acl.isExternal() ? acl.stored().orElseThrow().oid() : row.oid();
  }

  private static void externalTables(Declarations declarations) {
    declarations
        .define(
            "pg_exttable",
            scan ->
                RelationRow.created(scan)
                    .filter(row -> row.form() instanceof Form.External)
                    .map(row -> new ExternalRow(row.oid(), (Form.External) row.form())))
        .cell("reloid", ExternalRow::oid)
        .cell("urilocation", row -> locations(row.form()))
        .constant("execlocation", List.of("ALL_SEGMENTS"))
        .cell(
            "fmttype",
            row ->
                switch (row.form().format()) {
                  case "text" -> 't';
                  case "csv" -> 'c';
                  default -> 'b';
                })
        .cell("fmtopts", row -> formatOptions(row.form()))
        .cell("options", row -> Masks.options(otherOptions(row.form())))
        .cell("rejectlimit", row -> row.ofRejects(Form.Rejects::limit))
        .cell("rejectlimittype", row -> row.ofRejects(rejects -> rejects.percent() ? 'p' : 'r'))
        .cell(
            "logerrors",
            row -> row.form().rejects() != null && row.form().rejects().log() != Form.Log.NOWHERE)
        .cell(
            "encoding",
            row -> EncodingNumbers.numberOf(Objects.toString(row.form().encoding(), "UTF8")))
        .cell("writable", row -> row.form().writable());
  }

  private static List<String> locations(Form.External form) {
    return form.locations().stream().map(Secrets::mask).toList();
  }

  private static @Nullable List<String> tableOptions(Form form) {
    if (!(form instanceof Form.External external)) {
      return form instanceof Form.Foreign foreign ? listed(foreign.options()) : null;
    }
    Map<String, String> options = new LinkedHashMap<>();
    options.put("format", external.format());
    options.putAll(external.formatOptions());
    options.putAll(otherOptions(external));
    if (external.encoding() != null) {
      options.put("encoding", external.encoding());
    }
    if (external.rejects() != null) {
      options.put("reject_limit", Integer.toString(external.rejects().limit()));
      options.put("reject_limit_type", external.rejects().percent() ? "percent" : "rows");
      options.put("log_errors", Boolean.toString(external.rejects().log() != Form.Log.NOWHERE));
    }
    options.put("is_writable", Boolean.toString(external.writable()));
    return Stream.concat(
            Stream.of("location_uris=" + String.join("|", locations(external))),
            Masks.options(options).stream())
        .toList();
  }

  private static Map<String, String> otherOptions(Form.External form) {
    Map<String, String> options = new LinkedHashMap<>(form.options());
    if (form.rejects() != null && form.rejects().log() == Form.Log.PERSISTENT_LOG) {
      options.put("error_log_persistent", "true");
    }
    return options;
  }

  /// As Greenplum spells them, defaults included.
  private static String formatOptions(Form.External form) {
    Map<String, String> options = new LinkedHashMap<>();
    boolean csv = form.format().equals("csv");
    if (csv || form.format().equals("text")) {
      options.put("delimiter", csv ? "," : "\t");
      options.put("null", csv ? "" : "\\N");
      options.put("escape", csv ? form.formatOptions().getOrDefault("quote", "\"") : "\\");
    }
    if (csv) {
      options.put("quote", "\"");
    }
    options.putAll(form.formatOptions());
    StringJoiner text = new StringJoiner(" ");
    for (String option : Masks.options(options)) {
      String[] nameAndValue = option.split("=", 2);
      String words = nameAndValue[0].replace('_', ' ');
      text.add(
          switch (words) {
            case "header", "fill missing fields" ->
                nameAndValue[1].equals("true") ? words : words + " '" + nameAndValue[1] + "'";
            case "force not null", "force quote" -> words + " " + nameAndValue[1];
            default -> nameAndValue[0] + " '" + nameAndValue[1] + "'";
          });
    }
    return text.toString();
  }
}
