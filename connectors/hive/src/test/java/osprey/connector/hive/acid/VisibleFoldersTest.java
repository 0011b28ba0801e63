package osprey.connector.hive.acid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.ValidReadTxnList;
import org.apache.hadoop.hive.common.ValidReaderWriteIdList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import osprey.connector.hive.metastore.Snapshot;
import osprey.spi.error.OspreyException;

class VisibleFoldersTest {
  /// Writes up to 10 exist: 4 is aborted and 8 is open. Of the compactors' transactions, 50 is
  /// open.
  private static final Snapshot SNAPSHOT =
      new Snapshot(
          new ValidReadTxnList(new long[] {50}, new BitSet(), 100, 50),
          new ValidReaderWriteIdList(
              "db.t", new long[] {4, 8}, BitSet.valueOf(new long[] {1}), 10, 8));

  private static List<String> visible(String names, boolean marked) {
    VisibleFolders folders =
        VisibleFolders.choose(
            Stream.of(names.split(" ")).flatMap(name -> AcidFolder.parse(name).stream()).toList(),
            SNAPSHOT,
            _ -> marked);
    return Stream.concat(folders.base().stream(), folders.deltas().stream())
        .map(AcidFolder::name)
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "delta_1_1_0 delta_1_1_1 delta_4_4_0 delta_8_8_0 delta_11_11_0 other, delta_1_1_0 delta_1_1_1",
    "base_2 base_4 base_8 delta_2_2_0 delta_3_3_0 delete_delta_3_3_0, base_2 delta_3_3_0 delete_delta_3_3_0",
    "delta_1_1_0 delta_2_2_0 delete_delta_2_2_0 delta_1_2 delete_delta_1_2 delta_3_3_0, delta_1_2 delete_delta_1_2 delta_3_3_0",
    "delta_1_1_0 delta_1_1_1 delta_1_1, delta_1_1",
    "delta_1_2_v20 delta_1_2_v30 delete_delta_1_2_v30, delta_1_2_v30 delete_delta_1_2_v30",
    "delta_1_1_0 delta_2_2_0 delta_1_2_v50 base_2_v50, delta_1_1_0 delta_2_2_0",
    "base_2 base_4_v20 delta_3_3_0 delta_5_5_0, base_4_v20 delta_5_5_0",
    "base_-9223372036854775808 delta_1_1_0, base_-9223372036854775808 delta_1_1_0"
  })
  void aSnapshotReadsEachCommittedWriteOnce(String present, String expected) {
    assertThat(visible(present, false)).containsExactlyInAnyOrder(expected.split(" "));
  }

  @Test
  void aCompactedBaseStandsThoughItsLastWriteWasAborted() {
    assertThat(visible("base_4 delta_3_3_0", true)).containsExactly("base_4");
  }

  @Test
  void aCompactionPastAnOpenWriteAsksForARetry() {
    assertThatThrownBy(() -> visible("base_9_v20", false))
        .isInstanceOf(OspreyException.class)
        .hasMessageContaining("compacted into base_9_v20");
  }
}
