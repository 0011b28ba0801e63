package osprey.connector.file.avro;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import osprey.spi.type.Column;
import osprey.spi.type.Type;

/// The schemas of the Avro files that we write when the table names none.
final class AvroSchemas {
  private AvroSchemas() {}

  /// Every field may be null. A character that Avro's names cannot have becomes `_`.
  static Schema of(List<Column> columns) {
    Set<String> names = new HashSet<>();
    List<Schema.Field> fields = new ArrayList<>();
    for (Column column : columns) {
      String name = column.name().replaceAll("\\W|^(?=\\d)", "_");
      while (!names.add(name)) {
        name += "_";
      }
      fields.add(
          new Schema.Field(name, nullable(column.type()), null, Schema.Field.NULL_DEFAULT_VALUE));
    }
    return Schema.createRecord("row", null, "osprey", false, fields);
  }

  private static Schema nullable(Type type) {
    return Schema.createUnion(Schema.create(Schema.Type.NULL), describe(type));
  }

  /// A type that Avro lacks is stored as its text, and so is a `numeric` without a fixed scale.
  private static Schema describe(Type type) {
    Schema schema =
        switch (type.kind()) {
          case BOOL -> Schema.create(Schema.Type.BOOLEAN);
          case INT2, INT4, DATE -> Schema.create(Schema.Type.INT);
          case INT8, TIME, TIMESTAMP, TIMESTAMPTZ -> Schema.create(Schema.Type.LONG);
          case FLOAT4 -> Schema.create(Schema.Type.FLOAT);
          case FLOAT8 -> Schema.create(Schema.Type.DOUBLE);
          case BYTEA -> Schema.create(Schema.Type.BYTES);
          case ARRAY -> Schema.createArray(nullable(type.element()));
          default -> Schema.create(Schema.Type.STRING);
        };
    return switch (type.kind()) {
      case DATE -> LogicalTypes.date().addToSchema(schema);
      case TIME -> LogicalTypes.timeMicros().addToSchema(schema);
      case TIMESTAMP -> LogicalTypes.localTimestampMicros().addToSchema(schema);
      case TIMESTAMPTZ -> LogicalTypes.timestampMicros().addToSchema(schema);
      case UUID -> LogicalTypes.uuid().addToSchema(schema);
      case NUMERIC ->
          type.hasModifier() && type.scale() >= 0 && type.scale() <= type.precision()
              ? LogicalTypes.decimal(type.precision(), type.scale())
                  .addToSchema(Schema.create(Schema.Type.BYTES))
              : schema;
      default -> schema;
    };
  }
}
