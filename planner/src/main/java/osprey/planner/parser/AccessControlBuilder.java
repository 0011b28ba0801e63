package osprey.planner.parser;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import osprey.planner.ast.AccessControl;
import osprey.planner.ast.AccessControl.RoleName;
import osprey.planner.ast.AccessControl.RoleOption;
import osprey.planner.ast.AccessControl.TargetKind;
import osprey.planner.ast.QualifiedName;
import osprey.planner.ast.SessionCommand;
import osprey.planner.ast.Statement;
import osprey.planner.parser.PostgresParser.AlterRoleContext;
import osprey.planner.parser.PostgresParser.CreateRoleContext;
import osprey.planner.parser.PostgresParser.DropOwnedContext;
import osprey.planner.parser.PostgresParser.DropRoleContext;
import osprey.planner.parser.PostgresParser.GrantPrivilegesContext;
import osprey.planner.parser.PostgresParser.GrantRolesContext;
import osprey.planner.parser.PostgresParser.GrantTargetContext;
import osprey.planner.parser.PostgresParser.GranteesContext;
import osprey.planner.parser.PostgresParser.PrivilegesContext;
import osprey.planner.parser.PostgresParser.ReassignOwnedContext;
import osprey.planner.parser.PostgresParser.RenameRoleContext;
import osprey.planner.parser.PostgresParser.RevokePrivilegesContext;
import osprey.planner.parser.PostgresParser.RevokeRolesContext;
import osprey.planner.parser.PostgresParser.RoleContext;
import osprey.planner.parser.PostgresParser.RoleOptionContext;
import osprey.planner.parser.PostgresParser.SetRoleDefaultContext;
import osprey.planner.parser.PostgresParser.SettingContext;
import osprey.planner.parser.PostgresParser.SettingNameContext;

/// Builds the statements about roles and privileges.
abstract class AccessControlBuilder extends DefinitionBuilder {
  abstract SessionCommand.SetSetting setting(SettingContext setting, boolean local);

  abstract @Nullable String settingName(@Nullable SettingNameContext name);

  @Override
  public Statement visitCreateRole(CreateRoleContext create) {
    return new AccessControl.CreateRole(
        Names.text(create.nonReservedWord()), create.USER() != null, options(create.roleOption()));
  }

  @Override
  public Statement visitAlterRole(AlterRoleContext alter) {
    return new AccessControl.AlterRole(name(alter.role()), options(alter.roleOption()));
  }

  @Override
  public Statement visitRenameRole(RenameRoleContext rename) {
    return new AccessControl.RenameRole(name(rename.role()), Names.text(rename.nonReservedWord()));
  }

  @Override
  public Statement visitSetRoleDefault(SetRoleDefaultContext alter) {
    if (alter.setting() != null) {
      return new AccessControl.SetRoleDefault(name(alter.role()), setting(alter.setting(), false));
    }
    String reset = settingName(alter.settingName());
    return new AccessControl.SetRoleDefault(
        name(alter.role()),
        reset == null ? null : new SessionCommand.SetSetting(reset, List.of(), false));
  }

  @Override
  public Statement visitDropRole(DropRoleContext drop) {
    return new AccessControl.DropRole(names(drop.roles().role()), drop.ifExists() != null);
  }

  @Override
  public Statement visitGrantPrivileges(GrantPrivilegesContext grant) {
    return new AccessControl.GrantPrivileges(
        permission(grant.privileges(), grant.grantTarget(), grant.grantees()),
        grant.OPTION() != null);
  }

  @Override
  public Statement visitRevokePrivileges(RevokePrivilegesContext revoke) {
    return new AccessControl.RevokePrivileges(
        permission(revoke.privileges(), revoke.grantTarget(), revoke.grantees()),
        revoke.OPTION() != null,
        cascades(revoke.dropBehavior()));
  }

  @Override
  public Statement visitGrantRoles(GrantRolesContext grant) {
    Map<String, Boolean> options = new HashMap<>();
    grant
        .memberOption()
        .forEach(option -> options.put(Names.text(option.identifier()), option.FALSE() == null));
    return new AccessControl.GrantRoles(
        Names.identifiers(grant.identifiers()), names(grant.roles().role()), options);
  }

  @Override
  public Statement visitRevokeRoles(RevokeRolesContext revoke) {
    if (cascades(revoke.dropBehavior())) {
      throw SyntaxErrors.unsupported("CASCADE in REVOKE of a role", revoke.getStop());
    }
    return new AccessControl.RevokeRoles(
        Names.identifiers(revoke.identifiers()),
        names(revoke.roles().role()),
        Names.optionalText(revoke.identifier()));
  }

  @Override
  public Statement visitReassignOwned(ReassignOwnedContext reassign) {
    return new AccessControl.ReassignOwned(names(reassign.roles().role()), name(reassign.role()));
  }

  @Override
  public Statement visitDropOwned(DropOwnedContext drop) {
    return new AccessControl.DropOwned(names(drop.roles().role()), cascades(drop.dropBehavior()));
  }

  private static List<RoleName> names(List<RoleContext> roles) {
    return roles.stream().map(AccessControlBuilder::name).toList();
  }

  private static RoleName name(RoleContext role) {
    if (role.nonReservedWord() != null) {
      return new RoleName.Named(Names.text(role.nonReservedWord()));
    }
    return role.SESSION_USER() != null ? RoleName.Own.SESSION_USER : RoleName.Own.CURRENT_USER;
  }

  private static List<RoleOption> options(List<RoleOptionContext> options) {
    return options.stream().map(AccessControlBuilder::option).toList();
  }

  private static RoleOption option(RoleOptionContext option) {
    if (option.WORD() != null && option.getChildCount() > 1) {
      throw SyntaxErrors.unsupported("a role attribute with options", option.getStart())
          .withHint("Grant USAGE on a server instead of CREATEEXTTABLE.");
    }
    return switch (option.getStart().getType()) {
      case PostgresParser.WORD -> new RoleOption.Word(Names.identifier(option));
      case PostgresParser.CONNECTION ->
          new RoleOption.ConnectionLimit(
              Names.integer(Names.signedNumber(option.signedNumber()), option.getStop()));
      case PostgresParser.VALID -> new RoleOption.ValidUntil(Strings.of(option.string()));
      case PostgresParser.IN -> new RoleOption.MemberOf(names(option.roles().role()));
      case PostgresParser.ENCRYPTED, PostgresParser.PASSWORD ->
          new RoleOption.Password(option.string() == null ? null : Strings.of(option.string()));
      default -> new RoleOption.Members(names(option.roles().role()), option.ADMIN() != null);
    };
  }

  private static AccessControl.Permission permission(
      PrivilegesContext privileges, GrantTargetContext target, GranteesContext grantees) {
    if (privileges.columnList() != null
        || privileges.privilege().stream().anyMatch(privilege -> privilege.columnList() != null)) {
      throw SyntaxErrors.unsupported("a privilege on columns", privileges.getStart())
          .withHint("Grant on a view of those columns.");
    }
    List<QualifiedName> objects =
        target.SERVER() != null
            ? target.serverName().stream()
                .map(name -> QualifiedName.of(Names.text(name), Names.position(name)))
                .toList()
            : target.qualifiedNames().qualifiedName().stream().map(Names::qualified).toList();
    return new AccessControl.Permission(
        privileges.privilege().stream().map(Names::identifier).toList(),
        kind(target),
        objects,
        names(grantees.role()));
  }

  private static TargetKind kind(GrantTargetContext target) {
    if (target.SCHEMA() != null) {
      return target.ALL() != null ? TargetKind.ALL_TABLES_IN_SCHEMA : TargetKind.SCHEMA;
    }
    if (target.SERVER() != null) {
      return TargetKind.SERVER;
    }
    return target.DATABASE() != null ? TargetKind.DATABASE : TargetKind.TABLE;
  }
}
