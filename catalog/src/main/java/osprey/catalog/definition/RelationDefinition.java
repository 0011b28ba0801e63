package osprey.catalog.definition;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.spi.type.Column;

/// A table or a view.
///
/// @param lastColumnNumber counts dropped columns too, whose numbers are never used again
/// @param analysis what ANALYZE last found
public record RelationDefinition(
    List<ColumnDefinition> columns, int lastColumnNumber, Form form, @Nullable Analysis analysis)
    implements Definition {

  /// Numbers the columns from 1.
  public static RelationDefinition of(List<ColumnDefinition> columns, Form form) {
    return new RelationDefinition(
        IntStream.range(0, columns.size()).mapToObj(i -> columns.get(i).numbered(i + 1)).toList(),
        columns.size(),
        form,
        null);
  }

  public Optional<ColumnDefinition> column(String name) {
    return columns.stream().filter(column -> column.name().equals(name)).findFirst();
  }

  public Optional<ColumnDefinition> column(long number) {
    return columns.stream().filter(column -> column.number() == number).findFirst();
  }

  public List<Column> plainColumns() {
    return columns.stream().map(column -> new Column(column.name(), column.type())).toList();
  }

  public RelationDefinition withColumnAdded(ColumnDefinition column) {
    int number = lastColumnNumber + 1;
    return new RelationDefinition(
        Stream.concat(columns.stream(), Stream.of(column.numbered(number))).toList(),
        number,
        form,
        analysis);
  }

  /// Replaces the column that has the same number.
  public RelationDefinition withColumn(ColumnDefinition changed) {
    return withColumns(
        columns.stream().map(old -> old.number() == changed.number() ? changed : old).toList());
  }

  public RelationDefinition withoutColumn(int number) {
    return withColumns(columns.stream().filter(column -> column.number() != number).toList());
  }

  public RelationDefinition withForm(Form newForm) {
    return new RelationDefinition(columns, lastColumnNumber, newForm, analysis);
  }

  public RelationDefinition withAnalysis(@Nullable Analysis newAnalysis) {
    return new RelationDefinition(columns, lastColumnNumber, form, newAnalysis);
  }

  private RelationDefinition withColumns(List<ColumnDefinition> newColumns) {
    return new RelationDefinition(newColumns, lastColumnNumber, form, analysis);
  }

  @Override
  public List<Long> references() {
    return switch (form) {
      case Form.View view ->
          view.references().stream().map(ViewReference::oid).filter(oid -> oid != 0).toList();
      case Form.Foreign foreign -> List.of(foreign.server());
      case Form.External external ->
          Stream.ofNullable(external.rejects())
              .map(Form.Rejects::errorTable)
              .filter(oid -> oid != 0)
              .toList();
      case Form.Ordinary _, Form.Provided _, Form.Discovered _ -> List.of();
    };
  }
}
