package osprey.connector.file.records;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/// Tests 64 bytes at once. Bit `i` of a mask stands for `data[at + i]`, and all 64 must exist.
public final class ByteMasks {
  public static final int WIDTH = Long.SIZE;

  private static final VectorSpecies<Byte> SPECIES = ByteVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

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
    for (int at = from; at < to; at += WIDTH) {
      others |= below(data, at, 1) & first(to - at);
    }
    return others == 0;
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
