package osprey.connector.file.io;

import java.io.Serializable;

/// A file as it was when it was listed.
///
/// @param uri a scheme, an authority and a path that is not percent-encoded
/// @param version differs after any rewrite, and between users who may see different contents, so
///   the record as a whole is a cache key
public record DataFile(String uri, long length, String version) implements Serializable {
  public String name() {
    return Uris.name(uri);
  }
}
