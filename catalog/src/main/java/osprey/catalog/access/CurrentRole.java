package osprey.catalog.access;

/// The session service that says whose rights apply. It holds an oid, so that a session never gains
/// the rights of a later role of the same name.
public record CurrentRole(long oid) {}
