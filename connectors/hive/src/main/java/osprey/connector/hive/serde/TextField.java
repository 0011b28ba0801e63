package osprey.connector.hive.serde;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazy.ByteArrayRef;
import org.apache.hadoop.hive.serde2.lazy.LazyFactory;
import org.apache.hadoop.hive.serde2.lazy.LazyObject;
import org.apache.hadoop.hive.serde2.lazy.LazySerDeParameters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.hive.metastore.Layout;
import osprey.connector.hive.type.HiveValues;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.Batch;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Turns the raw fields of one column of a delimited Hive table into values.
///
/// A value spelled plainly means the same to Hive as to SQL, and takes the type's own fast routine.
/// Anything else goes to Hive's parser, which has its own rules and makes a malformed field NULL.
public final class TextField {
  private static final int DATE_LENGTH = "2024-01-31".length();
  private static final int SECONDS_LENGTH = "2024-01-31 23:59:59".length();
  private static final int MICROS_LENGTH = "2024-01-31 23:59:59.999999".length();

  /// Any number this short fits a `tinyint`, which SQL's `smallint` would not check.
  private static final int SAFE_TINYINT_LENGTH = 2;

  private enum Spelling {
    TEXT,
    TINY_NUMBER,
    NUMBER,
    DATE,
    TIMESTAMP,
    NEVER_PLAIN
  }

  private final Layout layout;
  private final String hiveType;
  private final Type type;
  private final ReadRequest request;
  private final byte[] nullText;
  private final Spelling spelling;
  private final Codec codec;
  private final VectorBuilder builder;
  private final boolean[] nulls = new boolean[Batch.MAX_ROWS];
  private @Nullable Function<Bytes, @Nullable Object> hiveParser;

  public TextField(Layout layout, int column, ReadRequest request) {
    this.layout = layout;
    this.request = request;
    hiveType = layout.columns().get(column).type();
    type = request.columns().get(column).type();
    nullText = layout.properties().getOrDefault("serialization.null.format", "\\N").getBytes(UTF_8);
    spelling = spelling();
    codec = Codecs.of(type);
    builder = VectorBuilder.of(type);
  }

  private Spelling spelling() {
    return switch (type.kind()) {
      case TEXT -> hiveType.equals("string") ? Spelling.TEXT : Spelling.NEVER_PLAIN;
      case VARCHAR, BPCHAR -> Spelling.TEXT;
      case INT2 -> hiveType.equals("tinyint") ? Spelling.TINY_NUMBER : Spelling.NUMBER;
      case INT4, INT8, FLOAT4, FLOAT8, NUMERIC -> Spelling.NUMBER;
      case DATE -> Spelling.DATE;
      case TIMESTAMP ->
          layout.properties().containsKey("timestamp.formats")
              ? Spelling.NEVER_PLAIN
              : Spelling.TIMESTAMP;
      default -> Spelling.NEVER_PLAIN;
    };
  }

  public Vector decode(BytesVector fields, int rowCount) {
    if (spelling == Spelling.TEXT && type.kind() == Kind.TEXT && isAllText(fields, rowCount)) {
      return withNulls(fields, rowCount);
    }
    builder.clear();
    for (int row = 0; row < rowCount; row++) {
      if (isNull(fields, row)) {
        builder.appendNull();
      } else if (!appendIfPlain(fields.data(), fields.starts()[row], fields.ends()[row])) {
        builder.append(hiveParser().apply(fields.view(row)));
      }
    }
    return builder.build();
  }

  private static boolean isAllText(BytesVector fields, int rowCount) {
    try {
      for (int row = 0; row < rowCount; row++) {
        if (!fields.isNull(row)) {
          Utf8.validate(fields.data(), fields.starts()[row], fields.ends()[row]);
        }
      }
      return true;
    } catch (OspreyException notUtf8) {
      return false;
    }
  }

  private BytesVector withNulls(BytesVector fields, int rowCount) {
    boolean anyNull = false;
    for (int row = 0; row < rowCount; row++) {
      nulls[row] = isNull(fields, row);
      anyNull |= nulls[row];
    }
    return new BytesVector(fields.data(), fields.starts(), fields.ends(), anyNull ? nulls : null);
  }

  private boolean isNull(BytesVector fields, int row) {
    int start = fields.starts()[row];
    int end = fields.ends()[row];
    return fields.isNull(row)
        || (end - start == nullText.length
            && Arrays.equals(fields.data(), start, end, nullText, 0, nullText.length));
  }

  private boolean appendIfPlain(byte[] data, int start, int end) {
    int length = end - start;
    try {
      boolean plain =
          switch (spelling) {
            case TEXT -> {
              Utf8.validate(data, start, end);
              yield true;
            }
            case TINY_NUMBER -> length <= SAFE_TINYINT_LENGTH && isDigitsAndMarks(data, start, end);
            case NUMBER -> isDigitsAndMarks(data, start, end);
            case DATE -> length == DATE_LENGTH && startsWithDate(data, start);
            case TIMESTAMP ->
                length >= SECONDS_LENGTH
                    && length <= MICROS_LENGTH
                    && startsWithDate(data, start)
                    && isTimeOfDay(data, start + DATE_LENGTH, end);
            case NEVER_PLAIN -> false;
          };
      if (plain) {
        codec.parse(data, start, end, builder);
      }
      return plain;
    } catch (OspreyException refusedBySql) {
      return false;
    }
  }

  /// Digits, points and minus signs.
  private static boolean isDigitsAndMarks(byte[] data, int start, int end) {
    for (int at = start; at < end; at++) {
      if (data[at] < '-' || data[at] > '9' || data[at] == '/') {
        return false;
      }
    }
    return true;
  }

  private static boolean startsWithDate(byte[] data, int start) {
    return data[start + 4] == '-'
        && data[start + 7] == '-'
        && isDigitsAndMarks(data, start, start + DATE_LENGTH);
  }

  /// ` HH:MM:SS[.fraction]`, without the 24th hour, the leap second and the zone that SQL allows.
  private static boolean isTimeOfDay(byte[] data, int space, int end) {
    int fraction = space + SECONDS_LENGTH - DATE_LENGTH;
    boolean plain =
        data[space] == ' '
            && data[space + 3] == ':'
            && data[space + 6] == ':'
            && !(data[space + 1] == '2' && data[space + 2] == '4')
            && data[space + 7] < '6'
            && Utf8.isDigit(data[space + 8])
            && (fraction == end || data[fraction] == '.');
    for (int at = fraction + 1; plain && at < end; at++) {
      plain = Utf8.isDigit(data[at]);
    }
    return plain;
  }

  /// Made on first need, since Hive's classes are slow to load.
  private Function<Bytes, @Nullable Object> hiveParser() {
    if (hiveParser == null) {
      ObjectInspector inspector = inspector(request.store().hadoopConfiguration());
      LazyObject<?> parser = LazyFactory.createLazyObject(inspector);
      HiveValues.Reader value = HiveValues.of(inspector, type, request.session());
      ByteArrayRef buffer = new ByteArrayRef();
      hiveParser =
          field -> {
            buffer.setData(field.data());
            parser.init(buffer, field.start(), field.length());
            return value.read(parser.getObject());
          };
    }
    return hiveParser;
  }

  private ObjectInspector inspector(Configuration site) {
    try {
      LazySerDeParameters parameters =
          new LazySerDeParameters(site, SerDes.properties(layout), layout.serDe());
      return LazyFactory.createLazyObjectInspector(
          HiveValues.parseType(hiveType),
          1,
          parameters,
          ObjectInspectorFactory.ObjectInspectorOptions.JAVA);
    } catch (SerDeException | IllegalArgumentException e) {
      throw new OspreyException(
          SqlState.INVALID_TABLE_DEFINITION,
          "cannot read Hive type %s from text: %s".formatted(hiveType, ForeignCode.reason(e)),
          e);
    }
  }
}
