package osprey.catalog;

import java.util.List;
import osprey.catalog.info.AclFunctions;
import osprey.catalog.info.DescriptionFunctions;
import osprey.catalog.info.NameFunctions;
import osprey.catalog.info.PrivilegeFunctions;
import osprey.catalog.info.SizeFunctions;
import osprey.catalog.info.TypeFunctions;
import osprey.catalog.pgcatalog.ForeignCatalogs;
import osprey.catalog.pgcatalog.ObjectCatalogs;
import osprey.catalog.pgcatalog.RelationCatalogs;
import osprey.catalog.pgcatalog.RoleCatalogs;
import osprey.catalog.pgcatalog.ServerCatalogs;
import osprey.catalog.pgcatalog.StatusCatalogs;
import osprey.catalog.pgcatalog.TypeCatalogs;
import osprey.catalog.standard.DatabaseViews;
import osprey.catalog.standard.RelationViews;
import osprey.catalog.system.Declarations;
import osprey.catalog.system.SystemTable;

/// The system relations and functions that the catalog provides.
public final class SystemCatalog {
  /// The classes that declare the functions.
  public static final List<Class<?>> FUNCTIONS =
      List.of(
          DescriptionFunctions.class,
          NameFunctions.class,
          PrivilegeFunctions.class,
          AclFunctions.class,
          SizeFunctions.class,
          TypeFunctions.class);

  private SystemCatalog() {}

  public static List<SystemTable<?>> tables() {
    Declarations declarations = new Declarations();
    ServerCatalogs.define(declarations);
    RoleCatalogs.define(declarations);
    RelationCatalogs.define(declarations);
    TypeCatalogs.define(declarations);
    ForeignCatalogs.define(declarations);
    ObjectCatalogs.define(declarations);
    StatusCatalogs.define(declarations);
    RelationViews.define(declarations);
    DatabaseViews.define(declarations);
    return declarations.tables();
  }
}
