package osprey.connector.file.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import osprey.spi.connector.Environment;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Decides which local paths a location may name, once its links are resolved.
///
/// @param closed a folder that stays out of reach even when it lies within a root, but for `open`
record FileRoots(List<Path> roots, Path closed, Path open) {
  FileRoots {
    roots = roots.stream().map(FileRoots::resolveLinks).toList();
    closed = resolveLinks(closed);
    open = resolveLinks(open);
  }

  /// The file roots and `files/`, but nothing else of the data directory.
  static FileRoots forUsers(Environment environment) {
    Path data = environment.dataDirectory();
    return new FileRoots(environment.fileRoots(), data, data.resolve("files"));
  }

  static FileRoots forServer(Environment environment) {
    return new FileRoots(List.of(), environment.dataDirectory(), environment.dataDirectory());
  }

  /// A link in a shared folder may lead out of it, and one elsewhere is missing on other machines.
  static boolean isShared(Path path, Environment environment) {
    return environment.sharedFileRoots().stream()
        .anyMatch(
            root ->
                path.normalize().startsWith(root)
                    && resolveLinks(path).startsWith(resolveLinks(root)));
  }

  /// The path without links, or 42501. The answer does not tell whether a refused path exists.
  Path check(Path path) {
    Path real = resolveLinks(path);
    boolean allowed =
        real.startsWith(open)
            || (!real.startsWith(closed) && roots.stream().anyMatch(real::startsWith));
    if (!allowed) {
      throw new OspreyException(
              SqlState.INSUFFICIENT_PRIVILEGE,
              "permission denied for \"%s\": it is outside the server's file roots".formatted(path))
          .withHint(
              "Move the files under %s, or start the server with --file-root.".formatted(open));
    }
    return real;
  }

  /// Resolves as much of the path as exists.
  static Path resolveLinks(Path path) {
    Path absolute = path.toAbsolutePath();
    Path existing = absolute.getRoot();
    try {
      return absolute.toRealPath();
    } catch (IOException _) {
      for (Path name : absolute) {
        existing = existing.resolve(name).normalize();
        try {
          existing = existing.toRealPath();
        } catch (IOException _) {
          // What is absent has no links to resolve.
        }
      }
      return existing;
    }
  }
}
