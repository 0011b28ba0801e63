package osprey.catalog.definition;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A user or a group.
///
/// @param connectionLimit negative for none
/// @param verifier what SCRAM keeps of its password; null if it has none
/// @param validUntil when the password expires, in microseconds since 1970
/// @param memberships the roles that it is a direct member of
/// @param settings what its sessions start with
public record Role(
    Set<Attribute> attributes,
    int connectionLimit,
    @Nullable String verifier,
    @Nullable Long validUntil,
    List<Membership> memberships,
    Map<String, String> settings)
    implements Definition {
  public enum Attribute {
    SUPERUSER,
    INHERIT,
    CREATEROLE,
    CREATEDB,
    LOGIN
  }

  /// @param admin whether the member may grant the role to others
  /// @param inherit whether the member has the role's privileges without SET ROLE
  /// @param set whether the member may SET ROLE to it
  public record Membership(long oid, long role, boolean admin, boolean inherit, boolean set) {}

  public static Role with(Attribute... attributes) {
    return new Role(Set.of(attributes), -1, null, null, List.of(), Map.of());
  }

  public boolean has(Attribute attribute) {
    return attributes.contains(attribute);
  }

  public Optional<Membership> membership(long role) {
    return memberships.stream().filter(each -> each.role() == role).findFirst();
  }

  /// @param membership null ends it
  public Role withMembership(long role, @Nullable Membership membership) {
    List<Membership> all =
        Stream.concat(
                memberships.stream().filter(each -> each.role() != role),
                Stream.ofNullable(membership))
            .toList();
    return new Role(attributes, connectionLimit, verifier, validUntil, all, settings);
  }

  public Role withSettings(Map<String, String> newSettings) {
    return new Role(attributes, connectionLimit, verifier, validUntil, memberships, newSettings);
  }

  @Override
  public List<Long> references() {
    return memberships.stream().map(Membership::role).toList();
  }
}
