package osprey.wire.session;

import java.util.List;

/// Which of a list of values are binary. No entry means none; a single entry stands for all.
public record Formats(List<Boolean> binary) {
  public static final Formats TEXT = new Formats(List.of());
  public static final Formats BINARY = new Formats(List.of(true));

  public boolean isBinary(int index) {
    return !binary.isEmpty() && binary.get(binary.size() == 1 ? 0 : index);
  }

  public boolean fits(int valueCount) {
    return binary.size() <= 1 || binary.size() == valueCount;
  }
}
