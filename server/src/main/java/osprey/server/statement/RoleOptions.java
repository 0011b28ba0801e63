package osprey.server.statement;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.catalog.definition.Role;
import osprey.functions.codec.Codecs;
import osprey.planner.ast.AccessControl.RoleOption;
import osprey.planner.ast.Identifier;
import osprey.spi.error.Notice;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;
import osprey.wire.auth.ScramVerifier;

/// Gives the options of CREATE ROLE and ALTER ROLE their effect, but for those about membership.
final class RoleOptions {
  private static final Set<String> UNSUPPORTED =
      Set.of("replication", "bypassrls", "createexttable");
  private static final Pattern MD5_HASH = Pattern.compile("md5\\p{XDigit}{32}");

  private final SessionContext session;
  private final Set<String> seen = new HashSet<>();
  private final Set<Role.Attribute> attributes = EnumSet.noneOf(Role.Attribute.class);
  private int connectionLimit;
  private @Nullable String verifier;
  private @Nullable Long validUntil;

  private RoleOptions(Role role, SessionContext session) {
    this.session = session;
    attributes.addAll(role.attributes());
    connectionLimit = role.connectionLimit();
    verifier = role.verifier();
    validUntil = role.validUntil();
  }

  static Role apply(List<RoleOption> options, Role role, SessionContext session) {
    RoleOptions draft = new RoleOptions(role, session);
    options.forEach(draft::take);
    return new Role(
        draft.attributes,
        draft.connectionLimit,
        draft.verifier,
        draft.validUntil,
        role.memberships(),
        role.settings());
  }

  static OspreyException unrecognized(String option) {
    return new OspreyException(
        SqlState.SYNTAX_ERROR, "unrecognized role option \"%s\"".formatted(option));
  }

  private void take(RoleOption option) {
    switch (option) {
      case RoleOption.Word(Identifier word) -> attribute(word);
      case RoleOption.Password(String text) -> {
        once("password");
        verifier = verifierOf(text);
      }
      case RoleOption.ConnectionLimit(int limit) -> {
        once("connection limit");
        if (limit < -1) {
          throw new OspreyException(
              SqlState.INVALID_PARAMETER_VALUE, "invalid connection limit: " + limit);
        }
        connectionLimit = limit;
      }
      case RoleOption.ValidUntil(String timestamp) -> {
        once("valid until");
        validUntil = (Long) Codecs.of(Type.TIMESTAMPTZ, session).parse(timestamp);
      }
      case RoleOption.MemberOf _, RoleOption.Members _ -> {}
    }
  }

  private void attribute(Identifier word) {
    boolean wanted = !word.value().startsWith("no");
    String name = word.value().substring(wanted ? 0 : 2);
    once(name);
    if (UNSUPPORTED.contains(name)) {
      if (wanted) {
        throw OspreyException.unsupported("the role attribute " + name.toUpperCase(Locale.ROOT))
            .at(word.position());
      }
      return;
    }
    Role.Attribute attribute =
        Stream.of(Role.Attribute.values())
            .filter(each -> each.name().equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(() -> unrecognized(word.value()).at(word.position()));
    if (wanted) {
      attributes.add(attribute);
    } else {
      attributes.remove(attribute);
    }
  }

  private @Nullable String verifierOf(@Nullable String password) {
    if (password == null) {
      return null;
    }
    if (password.isEmpty()) {
      session.notice(Notice.of("empty string is not a valid password, clearing password"));
      return null;
    }
    if (MD5_HASH.matcher(password).matches()) {
      throw OspreyException.unsupported("an MD5 password");
    }
    return ScramVerifier.parse(password).orElseGet(() -> ScramVerifier.of(password)).text();
  }

  private void once(String option) {
    if (!seen.add(option)) {
      throw new OspreyException(SqlState.SYNTAX_ERROR, "conflicting or redundant options");
    }
  }
}
