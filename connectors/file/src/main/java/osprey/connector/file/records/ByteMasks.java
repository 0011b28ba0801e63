package osprey.connector.file.records;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Tests 64 bytes at once. Bit `i` of a mask stands for `data[at + i]`, and all 64 must exist.
public final class ByteMasks {
  public static final int WIDTH = Long.SIZE;

  private static final VectorSpecies<Byte> SPECIES = ByteVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_512;
  private static final IntVector LANE_NUMBERS = IntVector.zero(INTS).addIndex(1);

  /// Processors with vectors this wide pack lanes in one instruction.
  private static final boolean COMPRESSES = LANES == WIDTH;

  /// Otherwise this many positions are stored whether or not a mask has them, which avoids a branch
  /// that cannot be predicted.
  private static final int UNCONDITIONAL = 12;

  private ByteMasks() {}

  public static long equal(byte[] data, int at, int value) {
    long mask = 0;
    for (int lane = 0; lane < WIDTH; lane += LANES) {
      mask |= ByteVector.fromArray(SPECIES, data, at + lane).eq((byte) value).toLong() << lane;
    }
    return mask;
  }

  /// The bytes below `bound` as signed numbers, so also all that are not ASCII.
  public static long below(byte[] data, int at, int bound) {
    long mask = 0;
    for (int lane = 0; lane < WIDTH; lane += LANES) {
      mask |=
          ByteVector.fromArray(SPECIES, data, at + lane)
                  .compare(VectorOperators.LT, (byte) bound)
                  .toLong()
              << lane;
    }
    return mask;
  }

  /// Whether all the bytes of a range are from 1 to 127.
  public static boolean isAscii(byte[] data, int from, int to) {
    long others = 0;
    int at = from;
    for (; at + WIDTH <= to; at += WIDTH) {
      others |= below(data, at, 1);
    }
    return others == 0 && (at == to || (below(data, at, 1) & first(to - at)) == 0);
  }

  /// Stores the positions that a mask stands for after the first `count` of a list, and returns its
  /// new length. It may overwrite up to 80 entries.
  public static int appendPositions(long mask, int at, int[] list, int count) {
    if (COMPRESSES) {
      IntVector positions = LANE_NUMBERS.add(at);
      int next = count;
      for (int lane = 0; lane < WIDTH; lane += INTS.length()) {
        long part = mask >>> lane & 0xffff;
        positions.add(lane).compress(VectorMask.fromLong(INTS, part)).intoArray(list, next);
        next += Long.bitCount(part);
      }
      return next;
    }
    long left = mask;
    for (int next = count; left != 0; next += UNCONDITIONAL) {
      for (int i = 0; i < UNCONDITIONAL; i++) {
        list[next + i] = at + Long.numberOfTrailingZeros(left);
        left &= left - 1;
      }
    }
    return count + Long.bitCount(mask);
  }

  /// The first `count` bits, or all if there are fewer; `count` is positive.
  public static long first(int count) {
    return -1L >>> (WIDTH - Math.min(count, WIDTH));
  }

  /// Sets each bit to the parity of the bits up to and including it.
  public static long prefixParity(long mask) {
    long parity = mask ^ mask << 1;
    parity ^= parity << 2;
    parity ^= parity << 4;
    parity ^= parity << 8;
    parity ^= parity << 16;
    return parity ^ parity << 32;
  }
}
