package osprey.catalog.definition;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// What an entry is. Names are unique among a parent's entries of one kind.
///
/// The names of the records' components are the stored form, so a change to one needs a new format
/// version.
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(name = "role", value = Role.class),
  @JsonSubTypes.Type(name = "grants", value = Definition.Grants.class),
  @JsonSubTypes.Type(name = "database", value = Definition.Database.class),
  @JsonSubTypes.Type(name = "schema", value = Definition.Schema.class),
  @JsonSubTypes.Type(name = "extension", value = Definition.Extension.class),
  @JsonSubTypes.Type(name = "server", value = Definition.Server.class),
  @JsonSubTypes.Type(name = "user mapping", value = Definition.UserMapping.class),
  @JsonSubTypes.Type(name = "relation", value = RelationDefinition.class)
})
public sealed interface Definition
    permits Role,
        Definition.Grants,
        Definition.Database,
        Definition.Schema,
        Definition.Extension,
        Definition.Wrapper,
        Definition.Server,
        Definition.UserMapping,
        RelationDefinition {

  /// The oids of the objects that it uses.
  default List<Long> references() {
    return List.of();
  }

  /// The access control list of an object, once it differs from the default.
  record Grants(List<Grant> grants) implements Definition {
    @Override
    public List<Long> references() {
      return grants.stream()
          .flatMap(grant -> Stream.of(grant.grantee(), grant.grantor()))
          .filter(role -> role != Grant.PUBLIC)
          .distinct()
          .toList();
    }
  }

  record Database() implements Definition {}

  record Schema() implements Definition {}

  record Extension(String version) implements Definition {}

  /// A foreign-data wrapper.
  record Wrapper() implements Definition {}

  record Server(String wrapper, Map<String, String> options) implements Definition {}

  /// Its entry has the name of a role, or `public`.
  record UserMapping(Map<String, String> options) implements Definition {}
}
