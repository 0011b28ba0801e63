package osprey.connector.file.avro;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import osprey.connector.file.columnar.schema.Field;
import osprey.connector.file.columnar.schema.FieldType;

/// Works out how to read what one schema wrote as another schema sees it. The reader's schema
/// picks, renames and adds the fields of records. Scalars keep the writer's types, which are then
/// converted to those of the columns like any file's.
final class ShapeResolver {
  /// The name of the one column of a file whose values are not records.
  private static final String VALUE = "value";

  private final ScalarShapes scalars;
  private final Map<List<String>, Shape.Fields> records = new HashMap<>();

  private ShapeResolver(Map<String, String> metadata) {
    scalars = new ScalarShapes(metadata);
  }

  /// The shape of a file's rows.
  static Shape.Fields rows(Schema writer, Schema reader, Map<String, String> metadata) {
    Shape shape = new ShapeResolver(metadata).resolve(writer, reader, 0);
    return shape instanceof Shape.Fields record
        ? record
        : new Shape.Fields(
            List.of(new Shape.Stored(shape, 0)),
            List.of(),
            new FieldType.Struct(List.of(new Field(VALUE, shape.fieldType()))));
  }

  private Shape resolve(Schema writer, Schema expected, int depth) {
    FieldType.checkDepth(depth);
    if (writer.isUnion()) {
      return Shape.Union.of(
          writer.getTypes().stream().map(branch -> resolve(branch, expected, depth)).toList());
    }
    Schema reader = counterpart(writer, expected);
    return switch (writer.getType()) {
      case RECORD -> record(writer, reader, depth);
      case ARRAY ->
          new Shape.Items(
              resolve(writer.getElementType(), reader.getElementType(), depth + 1), false);
      case MAP ->
          new Shape.Items(resolve(writer.getValueType(), reader.getValueType(), depth + 1), true);
      case ENUM ->
          ScalarShapes.ofEnum(
              writer.getEnumSymbols().stream()
                  .map(
                      symbol ->
                          reader.hasEnumSymbol(symbol) || reader.getEnumDefault() == null
                              ? symbol
                              : reader.getEnumDefault())
                  .toList());
      default -> scalars.of(writer);
    };
  }

  /// The part of `expected` that is of the writer's kind, or else the writer's own schema.
  private static Schema counterpart(Schema writer, Schema expected) {
    List<Schema> alike =
        (expected.isUnion() ? expected.getTypes() : List.of(expected))
            .stream().filter(each -> each.getType() == writer.getType()).toList();
    return alike.size() == 1
        ? alike.getFirst()
        : alike.stream()
            .filter(each -> each.getFullName().equals(writer.getFullName()))
            .findFirst()
            .orElse(writer);
  }

  @SuppressWarnings("ReferenceEquality") // Two schemas of one name may differ.
  private Shape.Fields record(Schema writer, Schema reader, int depth) {
    List<String> key = List.of(writer.getFullName(), writer == reader ? "" : reader.getFullName());
    Shape.Fields known = records.get(key);
    if (known != null) {
      return known;
    }
    // Registered while it is still empty, for the sake of fields that refer back to it.
    List<Field> shown = Arrays.asList(new Field[reader.getFields().size()]);
    Shape.Fields record =
        new Shape.Fields(new ArrayList<>(), new ArrayList<>(), new FieldType.Struct(shown));
    records.put(key, record);
    Map<Integer, Schema.Field> targets = new HashMap<>();
    for (Schema.Field wanted : reader.getFields()) {
      Optional<Schema.Field> source =
          source(writer, wanted).filter(field -> !targets.containsKey(field.pos()));
      if (source.isPresent()) {
        targets.put(source.get().pos(), wanted);
      } else {
        Shape.Missing missing = missing(wanted, depth);
        record.missing().add(missing);
        shown.set(wanted.pos(), new Field(wanted.name(), missing.shape().fieldType()));
      }
    }
    for (Schema.Field field : writer.getFields()) {
      Schema.Field wanted = targets.get(field.pos());
      Shape shape =
          resolve(field.schema(), wanted == null ? field.schema() : wanted.schema(), depth + 1);
      record.stored().add(new Shape.Stored(shape, wanted == null ? -1 : wanted.pos()));
      if (wanted != null) {
        shown.set(
            wanted.pos(),
            new Field(
                wanted.name(),
                shape.fieldType(),
                field.getObjectProp("field-id") instanceof Integer id ? id : Field.NO_ID));
      }
    }
    return record;
  }

  private static Optional<Schema.Field> source(Schema writer, Schema.Field wanted) {
    return Stream.concat(Stream.of(wanted.name()), wanted.aliases().stream())
        .flatMap(name -> Stream.ofNullable(writer.getField(name)))
        .findFirst()
        .or(
            () ->
                writer.getFields().stream()
                    .filter(field -> field.name().equalsIgnoreCase(wanted.name()))
                    .findFirst());
  }

  /// A field without a default is NULL, as an absent column is.
  private static Shape.Missing missing(Schema.Field field, int depth) {
    Schema schema = field.hasDefaultValue() ? field.schema() : Schema.create(Schema.Type.NULL);
    ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    Encoder encoder = EncoderFactory.get().directBinaryEncoder(encoded, null);
    try {
      new GenericDatumWriter<>(schema)
          .write(
              field.hasDefaultValue() ? GenericData.get().getDefaultValue(field) : null, encoder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Shape.Missing(
        new ShapeResolver(Map.of()).resolve(schema, schema, depth + 1),
        field.pos(),
        encoded.toByteArray());
  }
}
