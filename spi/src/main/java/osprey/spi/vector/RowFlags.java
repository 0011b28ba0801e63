package osprey.spi.vector;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/// Turns the verdicts of a test into the rows that passed. A test that stores one flag for each row
/// has no step that waits for the last, so the compiler can vectorise it.
public final class RowFlags {
  private static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_PREFERRED;
  private static final IntVector LANE_NUMBERS = IntVector.zero(SPECIES).addIndex(1);

  /// Processors with narrower vectors have no quick way to pack lanes.
  private static final boolean PACKS_LANES = SPECIES.vectorBitSize() >= 256;

  private RowFlags() {}

  /// Replaces `count` flags, each 0 or 1, with the positions of those that are 1, and returns how
  /// many they are.
  public static int toRows(int[] flags, int count) {
    int whole = PACKS_LANES ? SPECIES.loopBound(count) : 0;
    int found = whole == 0 ? 0 : packLanes(flags, whole);
    for (int row = whole; row < count; row++) {
      int flag = flags[row];
      flags[found] = row;
      found += flag;
    }
    return found;
  }

  private static int packLanes(int[] flags, int count) {
    int found = 0;
    for (int row = 0; row < count; row += SPECIES.length()) {
      VectorMask<Integer> passed = IntVector.fromArray(SPECIES, flags, row).eq(1);
      LANE_NUMBERS.add(row).compress(passed).intoArray(flags, found);
      found += passed.trueCount();
    }
    return found;
  }
}
