package osprey.server.session;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.spi.type.Type;

/// The types and boxed values of `$1`, `$2` and so on.
public record Parameters(List<Type> types, List<@Nullable Object> values) {
  public static final Parameters NONE = new Parameters(List.of(), List.of());
}
