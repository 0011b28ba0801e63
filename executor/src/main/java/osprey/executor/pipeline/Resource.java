package osprey.executor.pipeline;

/// Something that a scope gives back at its end.
public interface Resource {
  /// @param succeeded whether the query got all the rows it wanted
  void release(boolean succeeded);
}
