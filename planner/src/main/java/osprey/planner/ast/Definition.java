package osprey.planner.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Statements that create, change or drop catalog objects. DISTRIBUTED and ON clauses, which only
/// place work on the nodes of a cluster, are parsed and not kept.
public sealed interface Definition extends Statement {
  enum ObjectKind {
    TABLE,
    EXTERNAL_TABLE,
    FOREIGN_TABLE,
    VIEW,
    COLUMN,
    SCHEMA,
    DATABASE,
    EXTENSION,
    SERVER
  }

  enum OnCommit {
    PRESERVE_ROWS,
    DELETE_ROWS,
    DROP
  }

  /// What CREATE TABLE and CREATE TABLE AS have in common.
  ///
  /// @param onCommit null without the clause
  /// @param options the storage parameters of `WITH (...)`
  record NewTable(
      QualifiedName name,
      boolean temporary,
      boolean ifNotExists,
      @Nullable OnCommit onCommit,
      List<Option> options) {}

  record CreateTable(NewTable table, List<TableElement> elements) implements Definition {}

  /// Also SELECT INTO.
  ///
  /// @param columns new names for the first columns of the query
  record CreateTableAs(NewTable table, List<Identifier> columns, Query query, boolean withData)
      implements Definition {}

  /// CREATE EXTERNAL TABLE.
  ///
  /// @param elements empty when the columns are to be inferred from the data
  /// @param format in lower case, not yet checked
  /// @param encoding a name or a number, as written
  /// @param distributed whether there is a DISTRIBUTED clause, which only writable tables may have
  record CreateExternalTable(
      QualifiedName name,
      boolean writable,
      boolean temporary,
      boolean ifNotExists,
      List<TableElement> elements,
      List<String> locations,
      String format,
      List<Option> formatOptions,
      List<Option> options,
      @Nullable String encoding,
      @Nullable RejectLimit rejectLimit,
      boolean distributed)
      implements Definition {}

  record CreateForeignTable(
      QualifiedName name,
      boolean ifNotExists,
      List<TableElement> elements,
      String server,
      List<Option> options)
      implements Definition {}

  /// @param limited whether `tables` are the only ones to import, or those to leave out
  record ImportForeignSchema(
      String remoteSchema,
      boolean limited,
      List<String> tables,
      String server,
      String localSchema,
      List<Option> options)
      implements Definition {}

  record CreateServer(String name, boolean ifNotExists, String wrapper, List<Option> options)
      implements Definition {}

  /// CREATE USER MAPPING.
  ///
  /// @param user `public` for PUBLIC; null for USER, CURRENT_USER and the like
  record CreateUserMapping(
      @Nullable String user, String server, boolean ifNotExists, List<Option> options)
      implements Definition {}

  record DropUserMapping(@Nullable String user, String server, boolean ifExists)
      implements Definition {}

  /// CREATE VIEW.
  ///
  /// @param columns new names for the first columns of the query
  record CreateView(
      QualifiedName name,
      boolean orReplace,
      boolean temporary,
      List<Identifier> columns,
      List<Option> options,
      SourceText<Query> query)
      implements Definition {}

  /// CREATE SCHEMA.
  ///
  /// @param owner the role of AUTHORIZATION; null for the current one
  record CreateSchema(String name, boolean ifNotExists, @Nullable String owner)
      implements Definition {}

  /// CREATE DATABASE.
  ///
  /// @param options such as `owner`, `encoding`, `template` and `connection_limit`
  record CreateDatabase(String name, List<Option> options) implements Definition {}

  record CreateExtension(String name, @Nullable String schema, boolean ifNotExists)
      implements Definition {}

  /// DROP.
  ///
  /// @param cascade also DROP DATABASE's FORCE
  record Drop(ObjectKind kind, List<QualifiedName> names, boolean ifExists, boolean cascade)
      implements Definition {}

  record Alter(ObjectKind kind, QualifiedName name, boolean ifExists, List<AlterAction> actions)
      implements Definition {}

  /// COMMENT ON.
  ///
  /// @param name for a column, the table's name followed by the column's
  /// @param text null removes the comment
  record Comment(ObjectKind kind, QualifiedName name, @Nullable String text)
      implements Definition {}
}
