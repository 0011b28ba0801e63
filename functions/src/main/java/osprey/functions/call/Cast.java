package osprey.functions.call;

import java.util.List;

/// How one type becomes another.
///
/// @param context the narrowest context that allows the cast
/// @param steps calls of one argument, applied in turn; none if the values stay as they are
public record Cast(CastContext context, List<Call> steps) {
  public boolean isBinaryCompatible() {
    return steps.isEmpty();
  }
}
