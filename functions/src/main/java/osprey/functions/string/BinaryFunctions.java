package osprey.functions.string;

import static osprey.functions.call.Volatility.STABLE;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.BitSet;
import java.util.Locale;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.text.BinaryText;
import osprey.functions.text.ByteSink;
import osprey.functions.text.Encodings;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.Bytes;

/// Hashes, encodings, and single bytes and bits of `bytea`.
public final class BinaryFunctions {
  private static final int BASE64_LINE = 76;

  private BinaryFunctions() {}

  record Encoding(String name, Charset charset) {
    static Encoding of(Bytes name) {
      return new Encoding(
          name.toString(),
          Encodings.charset(name.toString())
              .orElseThrow(
                  () ->
                      new OspreyException(
                          SqlState.INVALID_PARAMETER_VALUE,
                          "invalid encoding name \"%s\"".formatted(name))));
    }
  }

  @Sql("md5(text|bytea) -> text")
  static Bytes md5(Bytes input, CallContext context) {
    ByteSink out = context.scratch();
    BinaryText.encodeHex(digest(input, context), out);
    return out.view();
  }

  @Sql("sha224 sha256 sha384 sha512(bytea) -> bytea")
  static Bytes digest(Bytes input, CallContext context) {
    MessageDigest digest = context.memoised(context.call().name(), BinaryFunctions::newDigest);
    digest.update(input.data(), input.start(), input.length());
    return Bytes.of(digest.digest());
  }

  private static MessageDigest newDigest(String function) {
    try {
      return MessageDigest.getInstance(function.replace("sha", "SHA-"));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  @Sql("encode(bytea, text) -> text")
  static Bytes encode(Bytes binary, String format, CallContext context) {
    ByteSink out = context.scratch();
    switch (format.toLowerCase(Locale.ROOT)) {
      case "hex" -> BinaryText.encodeHex(binary, out);
      case "escape" ->
          BinaryText.encodeEscaped(binary, code -> code == 0 || code > Byte.MAX_VALUE, out);
      case "base64" -> {
        out.put(
            Base64.getMimeEncoder(BASE64_LINE, new byte[] {'\n'}).encodeToString(binary.toArray()));
        out.put(binary.length() > 0 && binary.length() % (BASE64_LINE / 4 * 3) == 0 ? "\n" : "");
      }
      default -> throw unknownFormat(format);
    }
    return out.view();
  }

  @Sql("decode(text, text) -> bytea")
  static Bytes decode(Bytes text, String format) {
    return switch (format.toLowerCase(Locale.ROOT)) {
      case "hex" -> BinaryText.decodeHex(text);
      case "escape" -> BinaryText.decodeEscaped(text);
      case "base64" -> decodeBase64(text.toString().replaceAll("\\s", ""));
      default -> throw unknownFormat(format);
    };
  }

  private static Bytes decodeBase64(String text) {
    if (text.length() % 4 != 0) {
      throw new OspreyException(SqlState.INVALID_PARAMETER_VALUE, "invalid base64 end sequence");
    }
    try {
      return Bytes.of(Base64.getDecoder().decode(text));
    } catch (IllegalArgumentException e) {
      throw new OspreyException(
          SqlState.INVALID_PARAMETER_VALUE, "invalid symbol in base64 sequence", e);
    }
  }

  private static OspreyException unknownFormat(String format) {
    return new OspreyException(
        SqlState.INVALID_PARAMETER_VALUE, "unrecognized encoding: \"%s\"".formatted(format));
  }

  @Sql(value = "convert_from(bytea, name) -> text", volatility = STABLE)
  static Bytes convertFrom(Bytes binary, Encoding encoding) {
    try {
      Bytes text =
          encoding.charset.equals(StandardCharsets.UTF_8)
              ? binary
              : Bytes.of(
                  encoding
                      .charset
                      .newDecoder()
                      .decode(ByteBuffer.wrap(binary.toArray()))
                      .toString());
      Utf8.validate(text.data(), text.start(), text.end());
      return text;
    } catch (CharacterCodingException e) {
      throw new OspreyException(
          SqlState.CHARACTER_NOT_IN_REPERTOIRE,
          "invalid byte sequence for encoding \"%s\"".formatted(encoding.name),
          e);
    }
  }

  @Sql(value = "convert_to(text, name) -> bytea", volatility = STABLE)
  static Bytes convertTo(String text, Encoding encoding) {
    if (!encoding.charset.newEncoder().canEncode(text)) {
      throw new OspreyException(
          SqlState.UNTRANSLATABLE_CHARACTER,
          "text has a character with no equivalent in encoding \"%s\"".formatted(encoding.name));
    }
    return Bytes.of(text.getBytes(encoding.charset));
  }

  @Sql(value = "convert(bytea, name, name) -> bytea", volatility = STABLE)
  static Bytes convert(Bytes binary, Encoding from, Encoding to) {
    return convertTo(convertFrom(binary, from).toString(), to);
  }

  @Sql(value = "length(bytea, name) -> int4", volatility = STABLE)
  static long length(Bytes binary, Encoding encoding) {
    return Utf8.length(convertFrom(binary, encoding));
  }

  @Sql("get_byte(bytea, int4) -> int4")
  static long getByte(Bytes binary, long index) {
    return binary.at(byteIndex(binary, index, 1)) & 0xff;
  }

  @Sql("set_byte(bytea, int4, int4) -> bytea")
  static Bytes setByte(Bytes binary, long index, long value) {
    byte[] copy = binary.toArray();
    copy[byteIndex(binary, index, 1)] = (byte) value;
    return Bytes.of(copy);
  }

  @Sql("get_bit(bytea, int8) -> int4")
  static long getBit(Bytes binary, long index) {
    return (binary.at(byteIndex(binary, index, Byte.SIZE)) >> (index % Byte.SIZE)) & 1;
  }

  @Sql("set_bit(bytea, int8, int4) -> bytea")
  static Bytes setBit(Bytes binary, long index, long bit) {
    long change = (getBit(binary, index) ^ bit) << (index % Byte.SIZE);
    if (bit != 0 && bit != 1) {
      throw new OspreyException(SqlState.INVALID_PARAMETER_VALUE, "new bit must be 0 or 1");
    }
    return setByte(binary, index / Byte.SIZE, getByte(binary, index / Byte.SIZE) ^ change);
  }

  @Sql("bit_count(bytea) -> int8")
  static long countBits(Bytes binary) {
    return BitSet.valueOf(binary.toArray()).cardinality();
  }

  private static int byteIndex(Bytes binary, long index, int perByte) {
    long count = (long) binary.length() * perByte;
    if (index < 0 || index >= count) {
      throw new OspreyException(
          SqlState.ARRAY_SUBSCRIPT_ERROR,
          "index %d out of valid range, 0..%d".formatted(index, count - 1));
    }
    return (int) (index / perByte);
  }
}
