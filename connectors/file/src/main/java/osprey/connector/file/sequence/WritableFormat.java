package osprey.connector.file.sequence;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.format.Options;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.Plugins;
import osprey.connector.file.text.Dialect;
import osprey.connector.file.text.TextFormat;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.spi.connector.BatchWriter;
import osprey.spi.connector.Environment;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

/// SequenceFiles whose values are of the Writable class that DATA_SCHEMA names. Its fields are the
/// columns, by position, and a column called `recordkey` is the key.
public final class WritableFormat implements FileFormat {
  private static final String KEY_COLUMN = "recordkey";

  private final String className;
  private final SequenceOutput output;
  private final Environment environment;

  public WritableFormat(Options options, Environment environment) {
    this.className =
        options
            .text("data_schema")
            .orElseThrow(
                () ->
                    new OspreyException(
                            SqlState.SYNTAX_ERROR, "a SequenceFile needs the option DATA_SCHEMA")
                        .withHint(
                            "Name the Writable class of its values. For lines of delimited text, use the profile SequenceText."));
    this.output = SequenceOutput.of(options);
    this.environment = environment;
  }

  @Override
  public FileScan scan(DataFile file, ReadRequest request) {
    Class<? extends Writable> declared = valueClass();
    TextFormat lines =
        new TextFormat(Dialect.Style.TEXT, new Options(Map.of()), request.columns(), false);
    return SequenceScan.ofLines(
        file,
        request,
        className,
        lines,
        cursor -> {
          List<Slot> slots = slots(cursor.key(), cursor.value(declared), request.columns());
          return out -> {
            for (int column = 0; column < slots.size(); column++) {
              JavaValues.spell(slots.get(column).getter().get(), column == 0 ? out : out.put('\t'));
            }
          };
        });
  }

  @Override
  public BatchWriter writer(OutputStream stream, List<Column> columns, SessionContext session) {
    Writable key = keyFor(columns);
    Writable value =
        ReflectionUtils.newInstance(
            valueClass(), SequenceCursor.configuration(environment, className));
    List<Slot> slots = slots(key, value, columns);
    List<Codec> printers = columns.stream().map(column -> Codecs.of(column.type())).toList();
    Map<Type, Codec> parsers = new HashMap<>();
    return output.writer(
        stream,
        key,
        value,
        batch ->
            row -> {
              for (int column = 0; column < slots.size(); column++) {
                Slot slot = slots.get(column);
                Object boxed = batch.column(column).get(row);
                if (boxed == null && slot.javaType().isPrimitive()) {
                  throw new OspreyException(
                      SqlState.NULL_VALUE_NOT_ALLOWED,
                      "column \"%s\" cannot be NULL in %s"
                          .formatted(columns.get(column).name(), className));
                }
                slot.setter()
                    .accept(
                        boxed == null
                            ? null
                            : JavaValues.parse(
                                printers.get(column).print(boxed), slot.javaType(), parsers));
              }
            });
  }

  private static Writable keyFor(List<Column> columns) {
    Kind kind =
        columns.stream()
            .filter(WritableFormat::isKey)
            .map(column -> column.type().kind())
            .findFirst()
            .orElse(Kind.INT4);
    return switch (kind) {
      case BOOL -> new BooleanWritable();
      case INT2, INT4 -> new IntWritable();
      case INT8 -> new LongWritable();
      case FLOAT4 -> new FloatWritable();
      case FLOAT8 -> new DoubleWritable();
      case BYTEA -> new BytesWritable();
      default -> new Text();
    };
  }

  private static boolean isKey(Column column) {
    return column.name().equalsIgnoreCase(KEY_COLUMN);
  }

  private List<Slot> slots(Writable key, Writable value, List<Column> columns) {
    List<Slot> slots = new ArrayList<>(Slot.of(value));
    for (int column = 0; column < columns.size() && column <= slots.size(); column++) {
      if (isKey(columns.get(column))) {
        slots.addAll(column, Slot.of(key));
      }
    }
    if (slots.size() != columns.size()) {
      throw new OspreyException(
          SqlState.DATATYPE_MISMATCH,
          "the table has %d columns, but %s gives %d"
              .formatted(columns.size(), className, slots.size()));
    }
    return slots;
  }

  /// The class is not initialised unless it is a Writable.
  private Class<? extends Writable> valueClass() {
    try {
      return Class.forName(className, false, Plugins.classLoader(environment))
          .asSubclass(Writable.class);
    } catch (ClassNotFoundException | ClassCastException | LinkageError e) {
      throw new OspreyException(
              SqlState.UNDEFINED_OBJECT,
              "DATA_SCHEMA \"%s\" is not a Writable class on the server".formatted(className),
              e)
          .withHint("Put its jar in plugins/ in the data directory, and restart the server.");
    }
  }
}
