package osprey.functions.json;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.memory.Heap;
import osprey.spi.value.Bytes;

/// Reads the pieces of text that the type `json` keeps as they were written.
public final class JsonText {
  public static final int MAX_DEPTH = 1000;

  private JsonText() {}

  /// A member of an object, or an element of an array with an empty key.
  public record Child(Bytes key, Bytes value) {}

  public static void validate(Bytes text) {
    JsonReader.validate(text);
  }

  public static boolean isValid(Bytes text, boolean uniqueKeys) {
    try {
      validate(text);
    } catch (OspreyException malformed) {
      return false;
    }
    return !uniqueKeys || hasUniqueKeys(text);
  }

  private static boolean hasUniqueKeys(Bytes json) {
    List<Child> children = children(json);
    return (categoryOf(json) != Jsonb.Category.OBJECT
            || children.stream().map(Child::key).distinct().count() == children.size())
        && children.stream().map(Child::value).allMatch(JsonText::hasUniqueKeys);
  }

  /// Of valid JSON.
  public static Jsonb.Category categoryOf(Bytes json) {
    return switch (Utf8.strip(json).at(0)) {
      case '{' -> Jsonb.Category.OBJECT;
      case '[' -> Jsonb.Category.ARRAY;
      case '"' -> Jsonb.Category.STRING;
      case 't', 'f' -> Jsonb.Category.BOOLEAN;
      case 'n' -> Jsonb.Category.NULL;
      default -> Jsonb.Category.NUMBER;
    };
  }

  /// A string's own characters, null for JSON's null, and anything else as it was written.
  public static @Nullable Bytes toText(Bytes json) {
    return switch (categoryOf(json)) {
      case STRING -> unquote(Utf8.strip(json));
      case NULL -> null;
      case NUMBER, BOOLEAN, ARRAY, OBJECT -> json;
    };
  }

  static Bytes unquote(Bytes string) {
    for (int i = string.start(); i < string.end(); i++) {
      if (string.data()[i] == '\\') {
        return ((Jsonb.Text) Jsonb.parse(string)).value();
      }
    }
    return string.slice(1, string.length() - 1);
  }

  /// Slices of valid JSON, in their order and with any repeated keys. A scalar has none.
  public static List<Child> children(Bytes json) {
    List<Child> children = new ArrayList<>();
    for (var cursor = new JsonChildren(json); cursor.next(); ) {
      children.add(new Child(cursor.key(), cursor.value()));
      Heap.countItem(2L * children.size());
    }
    return children;
  }

  /// The last member of a valid JSON object that has the key.
  public static @Nullable Bytes member(Bytes object, Bytes key) {
    Bytes value = null;
    for (var cursor = new JsonChildren(object); cursor.next(); ) {
      if (cursor.key().equals(key)) {
        value = cursor.value();
      }
    }
    return value;
  }
}
