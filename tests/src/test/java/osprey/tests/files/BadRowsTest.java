package osprey.tests.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BadRowsTest {
  private static final String COLUMNS = "id int, code varchar(2)";

  @AutoClose private final Folder folder = new Folder();

  @BeforeEach
  void writeFile() {
    folder.put("f.csv", "1,a\nx,b\n3,long\n4\n5,e\n");
  }

  @Test
  void everyQueryRejectsTheSameRows() {
    String table = folder.table(COLUMNS, "f.csv", "'csv' SEGMENT REJECT LIMIT 4");

    assertThat(folder.rows("SELECT count(*) FROM " + table)).containsExactly("2");
    assertThat(folder.rows("SELECT id FROM %s WHERE id > 1".formatted(table))).containsExactly("5");
    assertThat(folder.sql().notices())
        .singleElement()
        .asString()
        .contains("3 data formatting errors");
  }

  @Test
  void theRowThatReachesTheLimitFailsAndTheLogOutlivesIt() {
    String table = folder.table(COLUMNS, "f.csv", "'csv' LOG ERRORS SEGMENT REJECT LIMIT 2");

    for (int size : List.of(0, 3)) {
      folder.run(
          "SET osprey.fragment_size = %d; SELECT gp_truncate_error_log('%s')"
              .formatted(size, table));
      assertThat(folder.failure("SELECT * FROM " + table))
          .hasMessageContainingAll("40M00", "too long", "line 3");
      assertThat(
              folder.rows(
                  "SELECT linenum, rawdata FROM gp_read_error_log('%s') ORDER BY 1"
                      .formatted(table)))
          .containsExactly("2|x,b", "3|3,long");
    }
  }

  @Test
  void bytesThatAreNoTextAreLoggedAsBytes() {
    folder.put("f.csv", new byte[] {'1', ',', (byte) 0xe9, '\n', '2', ',', 'b'});

    assertThat(folder.read(COLUMNS, "f.csv", "'csv' LOG ERRORS INTO errors SEGMENT REJECT LIMIT 5"))
        .containsExactly("2|b");
    assertThat(folder.rows("SELECT linenum, rawdata, rawbytes FROM errors"))
        .containsExactly("1|NULL|\\x312ce9");
  }

  @Test
  void aFileOfNothingButBadRowsFailsWhateverTheLimit() {
    folder.put("f.csv", "x,y\n".repeat(1500));

    assertThat(folder.readFailure(COLUMNS, "f.csv", "'csv' SEGMENT REJECT LIMIT 9999"))
        .hasMessageContaining("all 1000 first rows");
    folder.run("SET gp_initial_bad_row_limit = 0");
    assertThat(folder.read(COLUMNS, "f.csv", "'csv' SEGMENT REJECT LIMIT 9999")).isEmpty();
  }

  @Test
  void eachLineThatAnOpenQuoteSwallowsCountsAgainstTheLimit() {
    folder.put("f.csv", "1,a\n2,\"b\n3,c\n4,d\n");

    assertThat(folder.readFailure(COLUMNS, "f.csv", "'csv' SEGMENT REJECT LIMIT 3").state())
        .isEqualTo("40M00");
    assertThat(folder.read(COLUMNS, "f.csv", "'csv' LOG ERRORS INTO errors SEGMENT REJECT LIMIT 4"))
        .containsExactly("1|a");
    assertThat(folder.rows("SELECT linenum, rawdata FROM errors"))
        .containsExactly("2|2,\"b", "3|3,c", "4|4,d");
  }

  @Test
  void errorsOfTheQueryStayFatal() {
    String table = folder.table(COLUMNS, "f.csv", "'csv' SEGMENT REJECT LIMIT 10");

    assertThat(folder.failure("SELECT 1 / (id - 5) FROM " + table).state()).isEqualTo("22012");
  }
}
