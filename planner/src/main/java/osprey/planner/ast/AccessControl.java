package osprey.planner.ast;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Statements about roles and privileges.
public sealed interface AccessControl extends Statement {
  /// A role as a statement names it.
  sealed interface RoleName {
    /// `public` for PUBLIC.
    record Named(String name) implements RoleName {}

    enum Own implements RoleName {
      CURRENT_USER,
      SESSION_USER
    }
  }

  sealed interface RoleOption {
    /// Such as `login` or `nosuperuser`, not yet checked.
    record Word(Identifier word) implements RoleOption {}

    /// @param text null removes the password
    record Password(@Nullable String text) implements RoleOption {
      @Override
      public String toString() {
        return "PASSWORD";
      }
    }

    record ConnectionLimit(int limit) implements RoleOption {}

    record ValidUntil(String timestamp) implements RoleOption {}

    /// IN ROLE.
    record MemberOf(List<RoleName> roles) implements RoleOption {}

    /// ROLE or ADMIN.
    record Members(List<RoleName> roles, boolean admin) implements RoleOption {}
  }

  enum TargetKind {
    TABLE,
    ALL_TABLES_IN_SCHEMA,
    SCHEMA,
    DATABASE,
    SERVER
  }

  /// What GRANT and REVOKE have in common.
  ///
  /// @param privileges empty for ALL
  record Permission(
      List<Identifier> privileges,
      TargetKind kind,
      List<QualifiedName> objects,
      List<RoleName> grantees) {}

  /// @param user whether it says USER, which implies LOGIN
  record CreateRole(String name, boolean user, List<RoleOption> options) implements AccessControl {}

  record AlterRole(RoleName role, List<RoleOption> options) implements AccessControl {}

  record RenameRole(RoleName role, String newName) implements AccessControl {}

  /// ALTER ROLE with SET or RESET.
  ///
  /// @param setting has no values for RESET, and is null for RESET ALL
  record SetRoleDefault(RoleName role, SessionCommand.@Nullable SetSetting setting)
      implements AccessControl {}

  record DropRole(List<RoleName> roles, boolean ifExists) implements AccessControl {}

  record GrantPrivileges(Permission permission, boolean withGrantOption) implements AccessControl {}

  record RevokePrivileges(Permission permission, boolean grantOptionOnly, boolean cascade)
      implements AccessControl {}

  /// @param options such as `admin`, not yet checked
  record GrantRoles(List<Identifier> roles, List<RoleName> members, Map<String, Boolean> options)
      implements AccessControl {}

  /// @param option the one option that goes; null if the membership does
  record RevokeRoles(List<Identifier> roles, List<RoleName> members, @Nullable String option)
      implements AccessControl {}

  record ReassignOwned(List<RoleName> roles, RoleName newOwner) implements AccessControl {}

  record DropOwned(List<RoleName> roles, boolean cascade) implements AccessControl {}
}
