package osprey.tests.hive;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import osprey.tests.harness.Psql;
import osprey.tests.harness.Sql;

class HiveGrantTest {
  private static final String SALES = "SELECT count(*) FROM hcatalog.test.sales_info";
  private static final String NESTED = "SELECT count(*) > 0 FROM hcatalog.test.table_complextypes";

  @AutoClose private final Sql admin = Lake.any().sql();

  @Test
  void hiveTablesAreGrantedSinglyOrByDatabase() {
    admin.run("CREATE USER hive_reader PASSWORD 'p'; CREATE VIEW sales AS " + SALES);
    admin.run(
        "GRANT USAGE ON SCHEMA %s TO hive_reader; GRANT SELECT ON sales TO hive_reader"
            .formatted(admin.schema()));
    try (Sql reader = admin.as("hive_reader", "p")) {
      assertThat(reader.failure(SALES).state()).isEqualTo("42501");
      assertThat(reader.value("TABLE sales")).isEqualTo("10");

      admin.run("GRANT USAGE ON SCHEMA hcatalog.test TO hive_reader");
      assertThat(reader.failure(SALES).state()).isEqualTo("42501");
      admin.run("GRANT SELECT ON hcatalog.test.sales_info TO hive_reader");
      assertThat(reader.value(SALES)).isEqualTo("10");
      assertThat(reader.failure(NESTED).state()).isEqualTo("42501");
      assertThat(Psql.run(Lake.any().server(), "\\c hcatalog\n\\dp test.sales_info\n"))
          .contains("hive_reader=r/osprey");

      admin.run("GRANT SELECT ON SCHEMA hcatalog.test TO hive_reader");
      assertThat(reader.value(NESTED)).isEqualTo("t");
      admin.run("DROP OWNED BY hive_reader");
      assertThat(reader.failure(SALES).state()).isEqualTo("42501");
    }
    admin.run("DROP ROLE hive_reader");
  }
}
