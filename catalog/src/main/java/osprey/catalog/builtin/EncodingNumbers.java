package osprey.catalog.builtin;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/// The numbers by which the catalogs name character sets.
public final class EncodingNumbers {
  private static final List<String> NAMES =
      List.of(
          """
          SQL_ASCII EUC_JP EUC_CN EUC_KR EUC_TW EUC_JIS_2004 UTF8 MULE_INTERNAL LATIN1 LATIN2
          LATIN3 LATIN4 LATIN5 LATIN6 LATIN7 LATIN8 LATIN9 LATIN10 WIN1256 WIN1258 WIN866 WIN874
          KOI8R WIN1251 WIN1252 ISO_8859_5 ISO_8859_6 ISO_8859_7 ISO_8859_8 WIN1250 WIN1253 WIN1254
          WIN1255 WIN1257 KOI8U SJIS BIG5 GBK UHC GB18030 JOHAB SHIFT_JIS_2004
          """
              .split("\\s+"));

  public static final int UTF8 = NAMES.indexOf("UTF8");

  private EncodingNumbers() {}

  public static Optional<String> nameOf(int number) {
    return number >= 0 && number < NAMES.size() ? Optional.of(NAMES.get(number)) : Optional.empty();
  }

  /// Ignores case and punctuation; -1 for an unknown name.
  public static int numberOf(String name) {
    return NAMES.stream().map(EncodingNumbers::bare).toList().indexOf(bare(name));
  }

  private static String bare(String name) {
    return name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "");
  }
}
