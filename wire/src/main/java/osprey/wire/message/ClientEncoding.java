package osprey.wire.message;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// The character set of the text that a client sends and reads.
public record ClientEncoding(Charset charset) {
  public static final ClientEncoding UTF8 = new ClientEncoding(StandardCharsets.UTF_8);

  /// Whether values in that form need converting: all text does, and the binary form of strings.
  public boolean converts(Type type, boolean binary) {
    if (equals(UTF8)) {
      return false;
    }
    return switch (type.kind()) {
      case TEXT, VARCHAR, BPCHAR, NAME, JSON, JSONB, UNKNOWN -> true;
      case ARRAY, RECORD -> {
        if (binary && type.fields().stream().anyMatch(field -> converts(field.type(), true))) {
          throw OspreyException.unsupported(
              "binary %s with a client_encoding other than UTF8".formatted(type));
        }
        yield !binary;
      }
      default -> !binary;
    };
  }

  /// Fails with 22021 if the bytes are not text in this encoding.
  public Bytes toUtf8(Bytes text) {
    Bytes converted = equals(UTF8) ? text : decode(text);
    Utf8.validate(converted.data(), converted.start(), converted.end());
    return converted;
  }

  /// Converts the UTF-8 text from `start` on. Fails with 22P05 if this encoding lacks a character.
  public void convertTail(ByteSink text, int start) {
    String tail = text.view().slice(start, text.size()).toString();
    try {
      ByteBuffer encoded = charset.newEncoder().encode(CharBuffer.wrap(tail));
      text.truncate(start);
      text.put(encoded.array(), encoded.arrayOffset(), encoded.arrayOffset() + encoded.limit());
    } catch (CharacterCodingException cause) {
      throw new OspreyException(
          SqlState.UNTRANSLATABLE_CHARACTER,
          "a character has no equivalent in the client's encoding, " + charset,
          cause);
    }
  }

  /// For names and messages, which must get through whatever they hold. A NUL would end them early.
  Bytes encodeLeniently(String text) {
    return Bytes.of(text.replace('\0', '?').getBytes(charset));
  }

  private Bytes decode(Bytes text) {
    try {
      ByteBuffer bytes = ByteBuffer.wrap(text.data(), text.start(), text.length());
      return Bytes.of(charset.newDecoder().decode(bytes).toString());
    } catch (CharacterCodingException cause) {
      throw new OspreyException(
          SqlState.CHARACTER_NOT_IN_REPERTOIRE,
          "invalid byte sequence for encoding \"%s\"".formatted(charset),
          cause);
    }
  }
}
