package osprey.server.settings;

import org.jspecify.annotations.Nullable;

/// Decides which roles a session may take.
public interface RoleGate {
  /// Lets the session take a role, or fails.
  ///
  /// @param sessionUser whose memberships count for SET ROLE; null for SET SESSION AUTHORIZATION
  /// @return whether the role is a superuser
  boolean admit(String role, @Nullable String sessionUser);
}
