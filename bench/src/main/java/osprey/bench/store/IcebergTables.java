package osprey.bench.store;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.iceberg.types.Types;
import osprey.bench.data.Source;
import osprey.bench.data.Table;

/// Makes Iceberg tables with Iceberg's own library.
public final class IcebergTables {
  private IcebergTables() {}

  /// A table over the very files of a Parquet source, which hard links bring into its folder.
  public static void register(Source source, Table table, Path location) throws IOException {
    Schema schema =
        new Schema(
            IntStream.range(0, table.columns().size())
                .mapToObj(index -> field(index + 1, table.columns().get(index)))
                .toList());
    NameMapping mapping = MappingUtil.create(schema);
    var created =
        new HadoopTables(new Configuration())
            .create(
                schema,
                PartitionSpec.unpartitioned(),
                Map.of(TableProperties.DEFAULT_NAME_MAPPING, NameMappingParser.toJson(mapping)),
                "file:" + location);
    Path data = Files.createDirectory(location.resolve("data"));
    AppendFiles append = created.newAppend();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(source.directory(table))) {
      for (Path file : files) {
        Path link = Files.createLink(data.resolve(file.getFileName()), file);
        InputFile input = created.io().newInputFile("file:" + link);
        append.appendFile(
            DataFiles.builder(created.spec())
                .withInputFile(input)
                .withMetrics(
                    ParquetUtil.fileMetrics(input, MetricsConfig.forTable(created), mapping))
                .build());
      }
    }
    append.commit();
  }

  private static Types.NestedField field(int id, Table.Column column) {
    String type =
        switch (column.type()) {
          case "BIGINT" -> "long";
          case "INTEGER" -> "int";
          case "VARCHAR" -> "string";
          default -> column.type();
        };
    return Types.NestedField.optional(id, column.name(), Types.fromPrimitiveString(type));
  }
}
