package osprey.functions.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import osprey.functions.number.NumberErrors;
import osprey.functions.number.Numerics;
import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.Bytes;

/// Reads JSON text: into a `Jsonb`, or into the pieces of text that the type `json` keeps as they
/// were written.
public final class JsonText {
  public static final int MAX_DEPTH = 1000;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxNumberLength(Numerics.MAX_WHOLE_DIGITS)
                  .maxStringLength(ByteSink.MAX_BYTES)
                  .maxNameLength(ByteSink.MAX_BYTES)
                  .build())
          .build();

  private JsonText() {}

  /// A member of an object, or an element of an array with an empty key.
  public record Child(Bytes key, Bytes value) {}

  private interface Reader<T> {
    T read(JsonParser parser) throws IOException;
  }

  public static void validate(Bytes text) {
    read(text, JsonParser::skipChildren);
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
    return (sortOf(json) != Jsonb.Sort.OBJECT
            || children.stream().map(Child::key).distinct().count() == children.size())
        && children.stream().map(Child::value).allMatch(JsonText::hasUniqueKeys);
  }

  static Jsonb parse(Bytes text) {
    return read(text, JsonText::readValue);
  }

  /// Of valid JSON.
  public static Jsonb.Sort sortOf(Bytes json) {
    return switch (Utf8.strip(json).at(0)) {
      case '{' -> Jsonb.Sort.OBJECT;
      case '[' -> Jsonb.Sort.ARRAY;
      case '"' -> Jsonb.Sort.STRING;
      case 't', 'f' -> Jsonb.Sort.BOOLEAN;
      case 'n' -> Jsonb.Sort.NULL;
      default -> Jsonb.Sort.NUMBER;
    };
  }

  /// A string's own characters, null for JSON's null, and anything else as it was written.
  public static @Nullable Bytes toText(Bytes json) {
    return switch (sortOf(json)) {
      case STRING -> unquote(Utf8.strip(json));
      case NULL -> null;
      case NUMBER, BOOLEAN, ARRAY, OBJECT -> json;
    };
  }

  static Bytes unquote(Bytes string) {
    for (int i = string.start(); i < string.end(); i++) {
      if (string.data()[i] == '\\') {
        return ((Jsonb.Text) parse(string)).value();
      }
    }
    return string.slice(1, string.length() - 1);
  }

  /// Slices of valid JSON, in their order and with any repeated keys. A scalar has none.
  public static List<Child> children(Bytes json) {
    List<Child> children = new ArrayList<>();
    for (var cursor = new JsonChildren(json); cursor.next(); ) {
      children.add(new Child(cursor.key(), cursor.value()));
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

  private static Jsonb readValue(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        SortedMap<Bytes, Jsonb> members = Jsonb.newMembers();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          Bytes key = decoded(parser.currentName());
          parser.nextToken();
          members.put(key, readValue(parser));
        }
        yield new Jsonb.Document(members);
      }
      case START_ARRAY -> {
        List<Jsonb> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(readValue(parser));
        }
        yield new Jsonb.Array(elements);
      }
      case VALUE_STRING -> new Jsonb.Text(decoded(parser.getText()));
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          new Jsonb.Decimal(Numerics.of(parser.getDecimalValue()));
      case VALUE_TRUE, VALUE_FALSE -> new Jsonb.Bool(parser.getBooleanValue());
      default -> new Jsonb.Nil();
    };
  }

  private static Bytes decoded(String text) {
    int at = 0;
    while (at < text.length()) {
      int code = text.codePointAt(at);
      if (code == 0) {
        throw new OspreyException(
                SqlState.UNTRANSLATABLE_CHARACTER, "unsupported Unicode escape sequence")
            .withDetail("Text cannot hold the character with code zero.");
      }
      if (code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE) {
        throw invalid("Unicode surrogates must come in pairs.");
      }
      at += Character.charCount(code);
    }
    return Bytes.of(text);
  }

  /// Gives the reader a parser on the first token of the text's one value.
  private static <T> T read(Bytes text, Reader<T> reader) {
    try (JsonParser parser = FACTORY.createParser(text.data(), text.start(), text.length())) {
      if (parser.nextToken() == null) {
        throw invalid("The input is empty.");
      }
      T value = reader.read(parser);
      if (parser.nextToken() != null) {
        throw invalid("More input follows the value.");
      }
      return value;
    } catch (StreamConstraintsException e) {
      throw new OspreyException(
          SqlState.STATEMENT_TOO_COMPLEX, "JSON is nested too deeply or has too long a number", e);
    } catch (JsonProcessingException e) {
      throw invalid(
          e.getLocation() == null
              ? "It is malformed."
              : "It is malformed at line %d, column %d."
                  .formatted(e.getLocation().getLineNr(), e.getLocation().getColumnNr()));
    } catch (NumberFormatException exponentTooLarge) {
      throw NumberErrors.numericOverflow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static OspreyException invalid(String detail) {
    return new OspreyException(
            SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type json")
        .withDetail(detail);
  }
}
