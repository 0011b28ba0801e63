package osprey.connector.file.json;

import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.value.Bytes;

/// Moves over JSON text by its quotes and brackets alone, valid or not.
final class JsonSpans {
  private JsonSpans() {}

  /// The position after the string that opens at `start`, or -1 if it is not closed before `end`.
  static int afterString(byte[] data, int start, int end) {
    for (int at = start + 1; at < end; at += data[at] == '\\' ? 2 : 1) {
      if (data[at] == '"') {
        return at + 1;
      }
    }
    return -1;
  }

  /// The end of the container or other item at `start`, or `end` if it runs on.
  static int afterItem(byte[] data, int start, int end) {
    int depth = 0;
    int at = start;
    while (at >= 0 && at < end) {
      byte next = data[at];
      if (depth == 0 && at > start && (next == ',' || next == '\n' || next == '{')) {
        return at;
      }
      depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
      at = next == '"' ? afterString(data, at, end) : at + 1;
    }
    return end;
  }

  /// Copies a valid value without the white space between its tokens.
  static void compact(Bytes json, ByteSink out) {
    byte[] data = json.data();
    for (int at = json.start(); at < json.end(); ) {
      int next = data[at] == '"' ? afterString(data, at, json.end()) : at + 1;
      if (!Utf8.isSpace(data[at])) {
        out.put(data, at, next);
      }
      at = next;
    }
  }
}
