package osprey.functions.text;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.value.Bytes;

/// A `LIKE` pattern, cut at each `%` into pieces that are found from left to right.
public final class LikePattern {
  private final Piece[] pieces;
  private final boolean byCharacter;
  private boolean endsInEscape;

  /// @param anyCharacter the offsets in `bytes` that stand for `_`
  private record Piece(Bytes bytes, BitSet anyCharacter) {}

  /// @param byCharacter whether `_` is a UTF-8 character, and not a byte
  public LikePattern(Bytes pattern, boolean byCharacter) {
    List<Piece> cut = new ArrayList<>();
    ByteSink bytes = new ByteSink();
    BitSet anyCharacter = new BitSet();
    for (int at = 0; at <= pattern.length(); at++) {
      if (at == pattern.length() || pattern.at(at) == '%') {
        cut.add(new Piece(Bytes.of(bytes.toArray()), anyCharacter));
        bytes.clear();
        anyCharacter = new BitSet();
        continue;
      }
      anyCharacter.set(bytes.size(), pattern.at(at) == '_');
      if (pattern.at(at) == '\\' && ++at == pattern.length()) {
        // The escape is an error only for a text that reaches it, as if it were `_%`.
        anyCharacter.set(bytes.size());
        cut.add(new Piece(Bytes.of(bytes.put('_').toArray()), anyCharacter));
        cut.add(new Piece(Bytes.EMPTY, new BitSet()));
        endsInEscape = true;
        break;
      }
      bytes.put(pattern.at(at));
    }
    this.pieces = cut.toArray(Piece[]::new);
    this.byCharacter = byCharacter;
  }

  public static LikePattern of(Bytes pattern) {
    return new LikePattern(pattern, true);
  }

  public static void checkEscape(Bytes escape) {
    if (Utf8.length(escape) > 1) {
      throw new OspreyException(SqlState.INVALID_ESCAPE_SEQUENCE, "invalid escape string")
          .withHint("Escape string must be empty or one character.");
    }
  }

  public boolean matches(Bytes text, SessionContext session) {
    boolean matches = matchesPieces(text, session);
    if (endsInEscape && matches) {
      throw new OspreyException(
          SqlState.INVALID_ESCAPE_SEQUENCE, "LIKE pattern must not end with escape character");
    }
    return matches;
  }

  private boolean matchesPieces(Bytes text, SessionContext session) {
    byte[] data = text.data();
    int end = text.end();
    int at = endOfMatch(pieces[0], data, text.start(), end);
    if (at < 0 || pieces.length == 1) {
      return at == end;
    }
    for (int i = 1; i < pieces.length - 1; i++) {
      at = endOfFirstMatch(pieces[i], data, at, end, session);
      if (at < 0) {
        return false;
      }
    }
    Piece last = pieces[pieces.length - 1];
    int start = last.anyCharacter.isEmpty() ? end - last.bytes.length() : end;
    for (int i = last.bytes.length() - 1;
        !last.anyCharacter.isEmpty() && i >= 0 && start >= at;
        i--) {
      start--;
      while (start > at
          && byCharacter
          && last.anyCharacter.get(i)
          && Utf8.isContinuation(data[start])) {
        start--;
      }
    }
    return start >= at && endOfMatch(last, data, start, end) == end;
  }

  private int endOfFirstMatch(Piece piece, byte[] data, int from, int end, SessionContext session) {
    if (piece.anyCharacter.isEmpty()) {
      int found = ByteSearch.indexOf(data, from, end, piece.bytes);
      return found < 0 ? found : found + piece.bytes.length();
    }
    for (int at = from; at < end; at += width(data[at])) {
      if (piece.bytes.length() > ByteSearch.SHORT_NEEDLE) {
        session.checkCancelled();
      }
      int matchEnd = endOfMatch(piece, data, at, end);
      if (matchEnd >= 0) {
        return matchEnd;
      }
    }
    return -1;
  }

  /// -1 unless the piece stands at `from`.
  private int endOfMatch(Piece piece, byte[] data, int from, int end) {
    if (piece.anyCharacter.isEmpty()) {
      int after = from + piece.bytes.length();
      return after <= end && ByteSearch.occursAt(data, from, piece.bytes) ? after : -1;
    }
    int at = from;
    for (int i = 0; i < piece.bytes.length(); i++) {
      if (at >= end) {
        return -1;
      }
      if (data[at] == piece.bytes.at(i)) {
        at++;
      } else if (piece.anyCharacter.get(i)) {
        at += width(data[at]);
      } else {
        return -1;
      }
    }
    return at;
  }

  private int width(byte lead) {
    return byCharacter ? Utf8.width(lead) : 1;
  }
}
