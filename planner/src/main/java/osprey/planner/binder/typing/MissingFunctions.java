package osprey.planner.binder.typing;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The functions that PostgreSQL has and Osprey lacks. The list is read on the first failed call.
final class MissingFunctions {
  private static final Set<String> NAMES = read();

  private MissingFunctions() {}

  static boolean contains(String name) {
    return NAMES.contains(name);
  }

  private static Set<String> read() {
    try {
      return Resources.readLines(
              Resources.getResource(MissingFunctions.class, "missing-functions.txt"),
              StandardCharsets.UTF_8)
          .stream()
          .filter(line -> !line.startsWith("#"))
          .flatMap(line -> Stream.of(line.split(" ", -1)))
          .collect(Collectors.toUnmodifiableSet());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
