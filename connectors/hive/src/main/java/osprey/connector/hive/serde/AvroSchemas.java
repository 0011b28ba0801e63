package osprey.connector.hive.serde;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.avro.AvroObjectInspectorGenerator;
import osprey.connector.file.io.FileStore;
import osprey.connector.hive.metastore.HiveColumn;
import osprey.connector.hive.metastore.Layout;
import osprey.connector.hive.read.FolderListing;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// The schema of an Avro table, which overrides the columns in the metastore.
public final class AvroSchemas {
  public static final String SERDE = "org.apache.hadoop.hive.serde2.avro.AvroSerDe";

  private static final String LITERAL = "avro.schema.literal";
  private static final String URL_PROPERTY = "avro.schema.url";
  private static final int MAX_SCHEMA_BYTES = 16 << 20;

  private AvroSchemas() {}

  /// The layout with its schema, if it names one, read in as a literal and as its columns.
  public static Layout resolve(Layout layout, FileStore store) {
    Optional<String> schema =
        literal(layout).or(() -> property(layout, URL_PROPERTY).map(url -> read(url, store)));
    if (!layout.serDe().equals(SERDE) || schema.isEmpty()) {
      return layout;
    }
    Map<String, String> properties = new HashMap<>(layout.properties());
    properties.put(LITERAL, schema.get());
    return new Layout(
        layout.inputFormat(), layout.serDe(), columns(schema.get()), Map.copyOf(properties));
  }

  public static Optional<String> literal(Layout layout) {
    return property(layout, LITERAL);
  }

  private static Optional<String> property(Layout layout, String name) {
    return Optional.ofNullable(layout.properties().get(name))
        .filter(value -> layout.serDe().equals(SERDE) && !value.equals("none"));
  }

  private static String read(String url, FileStore store) {
    return new String(
        FolderListing.contents(
            store, store.file(FolderListing.qualify(store, url)), MAX_SCHEMA_BYTES),
        UTF_8);
  }

  private static List<HiveColumn> columns(String json) {
    try {
      Schema schema =
          new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false).parse(json);
      AvroObjectInspectorGenerator hive = new AvroObjectInspectorGenerator(schema);
      return schema.getFields().stream()
          .map(
              field ->
                  new HiveColumn(
                      field.name().toLowerCase(Locale.ROOT),
                      hive.getColumnTypes().get(field.pos()).getTypeName(),
                      field.doc()))
          .toList();
    } catch (AvroRuntimeException | SerDeException e) {
      throw new OspreyException(
          SqlState.INVALID_TABLE_DEFINITION,
          "the Avro schema of the Hive table is not valid: " + ForeignCode.reason(e),
          e);
    }
  }
}
