package osprey.catalog.info;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import osprey.catalog.definition.Privilege;
import osprey.functions.call.Sql;
import osprey.functions.call.Volatility;
import osprey.functions.text.Identifiers;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.NameLookup;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Kind;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;
import osprey.spi.value.RowValue;

/// The SQL functions over access control lists, whose items read `grantee=privileges/grantor`.
public final class AclFunctions {

  private static final Pattern ITEM = Pattern.compile("(.*)=([a-zA-Z*]*)/(.+)");

  private AclFunctions() {}

  /// What a NULL list stands for: the owner may do everything, and others nothing.
  @Sql(value = "acldefault(char, oid) -> aclitem[]", volatility = Volatility.STABLE)
  public static ArrayValue defaultList(String objectType, long owner, SessionContext session) {
    String letters =
        switch (objectType) {
          case "c" -> "";
          case "r" -> "arwdDxtm";
          case "s" -> "rwU";
          case "d" -> "CTc";
          case "f" -> "X";
          case "n" -> "UC";
          case "t" -> "C";
          case "l", "F", "S", "T" -> "U";
          default ->
              throw new OspreyException(
                  SqlState.INVALID_PARAMETER_VALUE,
                  "unrecognized object type abbreviation: " + objectType);
        };
    String role = session.names().nameOf(Kind.REGROLE, owner).orElse(Long.toString(owner));
    return ArrayValue.of(
        letters.isEmpty() ? List.of() : List.of(Bytes.of(role + "=" + letters + "/" + role)));
  }

  @Sql(
      value =
          "aclexplode(aclitem[]) -> setof (grantor oid, grantee oid, privilege_type text, is_grantable bool)",
      volatility = Volatility.STABLE)
  public static Stream<RowValue> explode(ArrayValue list, SessionContext session) {
    return list.elements().stream().flatMap(item -> grants(String.valueOf(item), session.names()));
  }

  private static Stream<RowValue> grants(String text, NameLookup names) {
    Matcher item = ITEM.matcher(text);
    if (!item.matches()) {
      throw new OspreyException(
          SqlState.INVALID_TEXT_REPRESENTATION, "malformed aclitem: \"" + text + "\"");
    }
    long grantor = roleOid(item.group(3), names);
    long grantee = item.group(1).isEmpty() ? 0 : roleOid(item.group(1), names);
    String letters = item.group(2);
    return Stream.of(Privilege.values())
        .filter(privilege -> letters.indexOf(privilege.letter()) >= 0)
        .map(
            privilege ->
                new RowValue(
                    List.of(
                        grantor,
                        grantee,
                        Bytes.of(privilege.name()),
                        letters.contains(privilege.letter() + "*") ? 1L : 0L)));
  }

  /// An item leaves capitals unquoted.
  private static long roleOid(String name, NameLookup names) {
    return names.oidOf(Kind.REGROLE, name.startsWith("\"") ? name : Identifiers.quote(name));
  }
}
