package osprey.catalog.definition;

import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// The kinds of entry, with the system catalog that lists each and the errors about its names.
public enum ObjectClass {
  ROLE("role", 1260, SqlState.UNDEFINED_OBJECT, SqlState.DUPLICATE_OBJECT),
  DATABASE("database", 1262, SqlState.INVALID_CATALOG_NAME, SqlState.DUPLICATE_DATABASE),
  SCHEMA("schema", 2615, SqlState.INVALID_SCHEMA_NAME, SqlState.DUPLICATE_SCHEMA),
  EXTENSION("extension", 3079, SqlState.UNDEFINED_OBJECT, SqlState.DUPLICATE_OBJECT),
  WRAPPER("foreign-data wrapper", 2328, SqlState.UNDEFINED_OBJECT, SqlState.DUPLICATE_OBJECT),
  SERVER("server", 1417, SqlState.UNDEFINED_OBJECT, SqlState.DUPLICATE_OBJECT),
  USER_MAPPING("user mapping for", 1418, SqlState.UNDEFINED_OBJECT, SqlState.DUPLICATE_OBJECT),
  GRANTS("privileges", 0, SqlState.UNDEFINED_OBJECT, SqlState.DUPLICATE_OBJECT),
  RELATION("relation", 1259, SqlState.UNDEFINED_TABLE, SqlState.DUPLICATE_TABLE);

  private final String noun;
  private final long catalogOid;
  private final SqlState undefined;
  private final SqlState duplicate;

  ObjectClass(String noun, long catalogOid, SqlState undefined, SqlState duplicate) {
    this.noun = noun;
    this.catalogOid = catalogOid;
    this.undefined = undefined;
    this.duplicate = duplicate;
  }

  public static ObjectClass of(Entry<?> entry) {
    return switch (entry.definition()) {
      case Role _ -> ROLE;
      case Definition.Grants _ -> GRANTS;
      case Definition.Database _ -> DATABASE;
      case Definition.Schema _ -> SCHEMA;
      case Definition.Extension _ -> EXTENSION;
      case Definition.Wrapper _ -> WRAPPER;
      case Definition.Server _ -> SERVER;
      case Definition.UserMapping _ -> USER_MAPPING;
      case RelationDefinition _ -> RELATION;
    };
  }

  public String noun() {
    return noun;
  }

  public long catalogOid() {
    return catalogOid;
  }

  public OspreyException missing(String name) {
    return new OspreyException(undefined, "%s \"%s\" does not exist".formatted(noun, name));
  }

  public OspreyException taken(String name) {
    return new OspreyException(duplicate, "%s \"%s\" already exists".formatted(noun, name));
  }
}
