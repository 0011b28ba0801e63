package osprey.wire.session;

import java.net.InetSocketAddress;
import java.util.Map;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/// What a start-up message asks for.
///
/// @param settings with those of its `options` parameter, in the order in which they apply
/// @param tls null if the connection is not encrypted
public record Login(
    String user,
    String database,
    Map<String, String> settings,
    InetSocketAddress address,
    @Nullable SSLSession tls) {}
