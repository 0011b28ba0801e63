package osprey.connector.file.columnar;

import java.util.List;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.convert.Conversions;
import osprey.connector.file.columnar.convert.VectorConverter;
import osprey.connector.file.columnar.schema.Field;
import osprey.connector.file.columnar.schema.FieldType;
import osprey.connector.file.columnar.schema.Matching;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Column;
import osprey.spi.type.Type;

/// A table's columns, matched to the fields of one file.
public final class DeclaredColumns {
  private final String uri;
  private final List<Column> columns;
  private final List<Field> fields;
  private final int[] positions;
  private final ReadRules rules;
  private final Conversions conversions;

  public DeclaredColumns(DataFile file, List<Field> fields, ReadRequest request, ReadRules rules) {
    this.uri = file.uri();
    this.columns = request.columns();
    this.fields = fields;
    this.positions = DamagedDataException.guard(uri, () -> rules.matching().match(columns, fields));
    this.conversions = new Conversions(rules.nestedText(), rules.lenient(), request.session());
    this.rules = rules;
  }

  public int size() {
    return columns.size();
  }

  public Column column(int column) {
    return columns.get(column);
  }

  /// The column's position among the file's fields, or `Matching.ABSENT`.
  public int field(int column) {
    return positions[column];
  }

  public boolean isStored(int column) {
    return positions[column] != Matching.ABSENT;
  }

  /// The converter of a stored column; 42804 if the file's type cannot be read as the declared one.
  public VectorConverter newConverter(int column) {
    Type type = columns.get(column).type();
    try {
      return new VectorConverter(() -> conversions.of(fieldType(column), type), type);
    } catch (OspreyException e) {
      throw e.withContext("file %s, column %s".formatted(uri, columns.get(column).name()));
    }
  }

  public String uri() {
    return uri;
  }

  ReadRules rules() {
    return rules;
  }

  FieldType fieldType(int column) {
    return fields.get(positions[column]).type();
  }

  /// Whether the file's statistics are about the values that the column shows.
  boolean keepsValues(int column) {
    return isStored(column)
        && conversions.keepsValues(fieldType(column), columns.get(column).type());
  }
}
