package osprey.functions.text;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/// PostgreSQL's character encodings.
public final class Encodings {
  /// PostgreSQL's name, Java's name, then other spellings.
  private static final String TABLE =
      """
      UTF8 UTF-8 UNICODE
      SQL_ASCII UTF-8
      LATIN1 ISO-8859-1
      LATIN2 ISO-8859-2
      LATIN3 ISO-8859-3
      LATIN4 ISO-8859-4
      LATIN5 ISO-8859-9
      LATIN7 ISO-8859-13
      LATIN9 ISO-8859-15
      LATIN10 ISO-8859-16
      ISO_8859_5 ISO-8859-5
      ISO_8859_6 ISO-8859-6
      ISO_8859_7 ISO-8859-7
      ISO_8859_8 ISO-8859-8
      WIN866 IBM866 ALT WINDOWS866
      WIN874 x-windows-874 WINDOWS874
      WIN1250 windows-1250
      WIN1251 windows-1251 WIN
      WIN1252 windows-1252
      WIN1253 windows-1253
      WIN1254 windows-1254
      WIN1255 windows-1255
      WIN1256 windows-1256
      WIN1257 windows-1257
      WIN1258 windows-1258
      KOI8R KOI8-R KOI8
      KOI8U KOI8-U
      EUC_JP EUC-JP
      EUC_CN GB2312
      EUC_KR EUC-KR
      EUC_TW x-EUC-TW
      SJIS windows-31j SHIFTJIS WIN932
      BIG5 Big5 WIN950
      GBK GBK WIN936
      GB18030 GB18030
      UHC x-windows-949 WIN949
      JOHAB x-Johab
      """;

  private static final List<List<String>> SPELLINGS =
      TABLE.lines().map(line -> List.of(line.split(" ", -1))).toList();

  private Encodings() {}

  /// Letter case and punctuation in the name do not matter.
  public static Optional<Charset> charset(String name) {
    return find(name).map(spellings -> Charset.forName(spellings.get(1)));
  }

  /// The name as PostgreSQL shows it.
  public static Optional<String> canonicalName(String name) {
    return find(name).map(List::getFirst);
  }

  private static Optional<List<String>> find(String name) {
    String wanted = simplify(name);
    return SPELLINGS.stream()
        .filter(spellings -> spellings.stream().map(Encodings::simplify).anyMatch(wanted::equals))
        .findFirst();
  }

  private static String simplify(String name) {
    return name.replace("-", "").replace("_", "").toUpperCase(Locale.ROOT);
  }
}
