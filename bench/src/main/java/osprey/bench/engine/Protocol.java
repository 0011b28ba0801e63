package osprey.bench.engine;

/// How pgjdbc talks to a server. The other drivers have one way only.
public enum Protocol {
  /// The driver's defaults.
  DEFAULT(""),
  /// One Query message for each execution.
  SIMPLE("preferQueryMode=simple"),
  /// Named statements from the first execution on, with results as text.
  TEXT("prepareThreshold=1&binaryTransfer=false"),
  /// Named statements and binary results from the first execution on.
  BINARY("prepareThreshold=-1");

  final String urlOptions;

  Protocol(String urlOptions) {
    this.urlOptions = urlOptions;
  }
}
