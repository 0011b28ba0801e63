package osprey.connector.jdbc.remote;

import osprey.spi.type.Type;

/// A column as the other database has it.
///
/// @param type the nearest of Osprey's types
/// @param comparable whether the database compares its values as Osprey does that type's, leaving
///   aside the collation of text
/// @param reference its quoted name
/// @param selection the expression that reads it
public record RemoteColumn(
    String name, Type type, boolean comparable, String reference, String selection) {}
