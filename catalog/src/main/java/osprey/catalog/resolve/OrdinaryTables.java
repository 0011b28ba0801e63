package osprey.catalog.resolve;

import osprey.catalog.definition.Entry;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.lookup.Access;
import osprey.spi.connector.Table;

/// Opens the tables whose rows the server itself keeps.
public interface OrdinaryTables {
  Table open(Entry<RelationDefinition> table, Access access, StatementCatalog statement);
}
