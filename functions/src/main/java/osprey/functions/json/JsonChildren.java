package osprey.functions.json;

import osprey.functions.text.Utf8;
import osprey.spi.value.Bytes;

/// Steps through the members of an object or the elements of an array in text that is known to be
/// valid JSON. It finds only where values end, which is several times quicker than parsing them.
final class JsonChildren {
  private final byte[] data;
  private final int end;
  private final boolean hasKeys;
  private int at;
  private int keyStart;
  private int keyEnd;
  private int valueStart;

  /// A scalar has no children.
  JsonChildren(Bytes json) {
    Bytes stripped = Utf8.strip(json);
    data = stripped.data();
    end = stripped.end() - 1;
    hasKeys = stripped.at(0) == '{';
    at = hasKeys || stripped.at(0) == '[' ? stripped.start() + 1 : end;
  }

  boolean next() {
    skipSeparators();
    if (at >= end) {
      return false;
    }
    if (hasKeys) {
      keyStart = at;
      at = endOfString(at);
      keyEnd = at;
      skipSeparators();
    }
    valueStart = at;
    at = data[at] == '"' ? endOfString(at) : endOfValue(at);
    return true;
  }

  /// Empty for an element.
  Bytes key() {
    return hasKeys ? JsonText.unquote(new Bytes(data, keyStart, keyEnd)) : Bytes.EMPTY;
  }

  Bytes value() {
    return new Bytes(data, valueStart, at);
  }

  private void skipSeparators() {
    while (at < end && isSeparator(data[at])) {
      at++;
    }
  }

  private static boolean isSeparator(byte next) {
    return next == ',' || next == ':' || Utf8.isSpace(next);
  }

  private int endOfString(int quote) {
    int next = quote + 1;
    while (next < end && data[next] != '"') {
      next += data[next] == '\\' ? 2 : 1;
    }
    return next + 1;
  }

  private int endOfValue(int start) {
    int depth = 0;
    int next = start;
    while (next < end && (depth > 0 || !isSeparator(data[next]))) {
      byte current = data[next];
      depth += current == '{' || current == '[' ? 1 : current == '}' || current == ']' ? -1 : 0;
      next = current == '"' ? endOfString(next) : next + 1;
    }
    return next;
  }
}
