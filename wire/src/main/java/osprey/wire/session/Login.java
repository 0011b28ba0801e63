package osprey.wire.session;

import java.net.InetSocketAddress;
import java.util.Map;

/// What a start-up message asks for.
///
/// @param settings with those of its `options` parameter, in the order in which they apply
public record Login(
    String user, String database, Map<String, String> settings, InetSocketAddress address) {}
