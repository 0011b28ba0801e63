package osprey.planner.algebra;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.rel.type.RelRecordType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;
import osprey.spi.type.Type;

/// Carries a PostgreSQL type through Calcite, which knows nothing of it.
final class CarriedType extends RelDataTypeImpl {
  private final Type type;

  CarriedType(Type type) {
    this.type = type;
    computeDigest();
  }

  static RelDataType rowOf(List<Type> types) {
    List<RelDataTypeField> fields = new ArrayList<>(types.size());
    for (Type type : types) {
      fields.add(new RelDataTypeFieldImpl("", fields.size(), new CarriedType(type)));
    }
    return new RelRecordType(fields);
  }

  Type type() {
    return type;
  }

  @Override
  public SqlTypeName getSqlTypeName() {
    return SqlTypeName.ANY;
  }

  @Override
  public boolean isNullable() {
    return true;
  }

  @Override
  protected void generateTypeString(StringBuilder text, boolean withDetail) {
    text.append(type);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CarriedType that && type.equals(that.type);
  }

  @Override
  public int hashCode() {
    return type.hashCode();
  }
}
