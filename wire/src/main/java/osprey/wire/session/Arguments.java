package osprey.wire.session;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;

/// The parameter values of a Bind message, which can be read once their types are known.
public interface Arguments {
  int count();

  /// The boxed values.
  List<@Nullable Object> decode(List<Type> types, SessionContext session);
}
