package osprey.connector.hive.serde;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.MultiDelimitSerDe;
import org.apache.hadoop.hive.serde2.RegexSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import osprey.connector.hive.metastore.HiveColumn;
import osprey.connector.hive.metastore.Layout;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Finds and initialises the SerDe that a table names.
public record SerDes(ClassLoader plugins) {
  /// Names under which Hive's contrib and HCatalog jars, and others, have the same formats. A jar
  /// in `plugins/` that holds one of them is used instead.
  private static final Map<String, Class<? extends AbstractSerDe>> STAND_INS =
      Map.of(
          "org.apache.hadoop.hive.contrib.serde2.RegexSerDe", RegexSerDe.class,
          "org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe", MultiDelimitSerDe.class,
          "org.apache.hadoop.hive.serde2.JsonSerDe", PathJsonSerDe.class,
          "org.apache.hadoop.hive.contrib.serde2.JsonSerde", PathJsonSerDe.class,
          "org.apache.hive.hcatalog.data.JsonSerDe", PathJsonSerDe.class,
          "org.openx.data.jsonserde.JsonSerDe", PathJsonSerDe.class);

  /// The columns of a table whose SerDe knows them, and whose metastore entry does not.
  public List<HiveColumn> columns(Layout layout, Configuration site) {
    return rowInspector(create(layout, site)).getAllStructFieldRefs().stream()
        .map(
            field ->
                new HiveColumn(
                    field.getFieldName(), field.getFieldObjectInspector().getTypeName(), null))
        .toList();
  }

  AbstractSerDe create(Layout layout, Configuration configuration) {
    Class<? extends AbstractSerDe> standIn = STAND_INS.get(layout.serDe());
    Class<? extends AbstractSerDe> type =
        standIn != null && !isPlugin(layout.serDe())
            ? standIn
            : load(layout.serDe(), AbstractSerDe.class);
    try {
      AbstractSerDe serDe = type.getConstructor().newInstance();
      initialize(serDe, configuration, properties(layout));
      return serDe;
    } catch (OspreyException e) {
      throw e;
    } catch (ReflectiveOperationException | SerDeException | RuntimeException e) {
      throw new OspreyException(
          SqlState.INVALID_TABLE_DEFINITION,
          "SerDe %s refuses the Hive table: %s".formatted(layout.serDe(), ForeignCode.reason(e)),
          e);
    } catch (LinkageError e) {
      throw unavailable(layout.serDe(), e.toString());
    }
  }

  /// SerDes built for Hive 2 and 3 have an `initialize` of two parameters, which Hive 4 dropped.
  private static void initialize(
      AbstractSerDe serDe, Configuration configuration, Properties properties)
      throws SerDeException, ReflectiveOperationException {
    try {
      serDe
          .getClass()
          .getMethod("initialize", Configuration.class, Properties.class)
          .invoke(serDe, configuration, properties);
    } catch (NoSuchMethodException builtForHive4) {
      serDe.initialize(configuration, properties, null);
    }
  }

  /// The table as Hive describes it to a SerDe or an InputFormat.
  static Properties properties(Layout layout) {
    Properties properties = new Properties();
    // Hive 2 misspelt this key.
    Optional.ofNullable(layout.properties().get("colelction.delim"))
        .ifPresent(delimiter -> properties.put("collection.delim", delimiter));
    properties.putAll(layout.properties());
    properties.putIfAbsent("name", "table");
    properties.put("column.name.delimiter", "\0");
    properties.put(
        "columns", layout.columns().stream().map(HiveColumn::name).collect(joining("\0")));
    properties.put(
        "columns.types", layout.columns().stream().map(HiveColumn::type).collect(joining(":")));
    properties.put(
        "columns.comments", layout.columns().stream().map(_ -> "").collect(joining("\0")));
    return properties;
  }

  static StructObjectInspector rowInspector(AbstractSerDe serDe) {
    try {
      if (serDe.getObjectInspector() instanceof StructObjectInspector row) {
        return row;
      }
      throw new SerDeException("its records are not rows");
    } catch (SerDeException e) {
      throw unavailable(serDe.getClass().getName(), ForeignCode.reason(e));
    }
  }

  /// Whether a jar in `plugins/` holds the class, and Osprey's own jars do not.
  boolean isPlugin(String className) {
    String resource = className.replace('.', '/') + ".class";
    return plugins.getResource(resource) != null
        && SerDes.class.getClassLoader().getResource(resource) == null;
  }

  /// Runs none of the class's code before it is known to be of the right kind.
  <T> Class<? extends T> load(String className, Class<T> kind) {
    try {
      return Class.forName(className, false, plugins).asSubclass(kind);
    } catch (ClassNotFoundException e) {
      throw unavailable(className, "no jar holds it");
    } catch (ClassCastException e) {
      throw unavailable(className, "it does not extend " + kind.getName());
    } catch (LinkageError e) {
      throw unavailable(className, e.toString());
    }
  }

  static OspreyException unavailable(String className, String reason) {
    return new OspreyException(
            SqlState.FEATURE_NOT_SUPPORTED,
            "the Hive table needs class \"%s\", but %s".formatted(className, reason))
        .withHint(
            "Put its jar, and those it needs, in plugins/ in the data directory, and restart.");
  }
}
