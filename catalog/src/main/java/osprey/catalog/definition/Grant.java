package osprey.catalog.definition;

/// One privilege that one role has given to another.
///
/// @param grantable whether the grantee may pass it on
public record Grant(long grantee, Privilege privilege, long grantor, boolean grantable) {
  /// The grantee that stands for every role.
  public static final long PUBLIC = 0;

  public Grant withGrantOption(boolean option) {
    return new Grant(grantee, privilege, grantor, option);
  }

  /// Whether they differ in the grant option at most.
  public boolean matches(Grant other) {
    return equals(other.withGrantOption(grantable));
  }
}
