package osprey.planner.parser;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import osprey.planner.ast.AlterAction;
import osprey.planner.ast.Collations;
import osprey.planner.ast.Definition;
import osprey.planner.ast.Expression;
import osprey.planner.ast.Identifier;
import osprey.planner.ast.Option;
import osprey.planner.ast.SourceText;
import osprey.planner.ast.Statement;
import osprey.planner.ast.TableElement;
import osprey.planner.parser.PostgresParser.AddColumnContext;
import osprey.planner.parser.PostgresParser.AlterActionContext;
import osprey.planner.parser.PostgresParser.AlterContext;
import osprey.planner.parser.PostgresParser.ColumnConstraintContext;
import osprey.planner.parser.PostgresParser.ColumnDefinitionContext;
import osprey.planner.parser.PostgresParser.CommentContext;
import osprey.planner.parser.PostgresParser.CreateDatabaseContext;
import osprey.planner.parser.PostgresParser.CreateExtensionContext;
import osprey.planner.parser.PostgresParser.CreateExternalTableContext;
import osprey.planner.parser.PostgresParser.CreateForeignTableContext;
import osprey.planner.parser.PostgresParser.CreateSchemaContext;
import osprey.planner.parser.PostgresParser.CreateServerContext;
import osprey.planner.parser.PostgresParser.CreateTableAsContext;
import osprey.planner.parser.PostgresParser.CreateTableContext;
import osprey.planner.parser.PostgresParser.CreateUserMappingContext;
import osprey.planner.parser.PostgresParser.CreateViewContext;
import osprey.planner.parser.PostgresParser.DropBehaviorContext;
import osprey.planner.parser.PostgresParser.DropColumnContext;
import osprey.planner.parser.PostgresParser.DropContext;
import osprey.planner.parser.PostgresParser.DropUserMappingContext;
import osprey.planner.parser.PostgresParser.IfNotExistsContext;
import osprey.planner.parser.PostgresParser.ImportForeignSchemaContext;
import osprey.planner.parser.PostgresParser.LikeOptionContext;
import osprey.planner.parser.PostgresParser.ObjectKindContext;
import osprey.planner.parser.PostgresParser.PersistenceContext;
import osprey.planner.parser.PostgresParser.QualifiedNameContext;
import osprey.planner.parser.PostgresParser.RenameColumnContext;
import osprey.planner.parser.PostgresParser.RenameContext;
import osprey.planner.parser.PostgresParser.RoleContext;
import osprey.planner.parser.PostgresParser.SetDefaultContext;
import osprey.planner.parser.PostgresParser.SetNotNullContext;
import osprey.planner.parser.PostgresParser.SetOptionsContext;
import osprey.planner.parser.PostgresParser.SetOwnerContext;
import osprey.planner.parser.PostgresParser.SetSchemaContext;
import osprey.planner.parser.PostgresParser.TableElementContext;
import osprey.planner.parser.PostgresParser.TableElementsContext;
import osprey.planner.parser.PostgresParser.TableOptionsContext;

/// Builds the statements that create, change and drop objects.
abstract class DefinitionBuilder extends PostgresParserBaseVisitor<Statement> {
  final QueryBuilder queries = new QueryBuilder();

  @Override
  public Statement visitCreateTable(CreateTableContext create) {
    return new Definition.CreateTable(
        newTable(
            create.qualifiedName(),
            create.persistence(),
            create.ifNotExists(),
            create.tableOptions()),
        elements(create.tableElements()));
  }

  @Override
  public Statement visitCreateTableAs(CreateTableAsContext create) {
    return new Definition.CreateTableAs(
        newTable(
            create.qualifiedName(),
            create.persistence(),
            create.ifNotExists(),
            create.tableOptions()),
        Names.columns(create.columnList()),
        queries.query(create.query()),
        create.NO() == null);
  }

  private static Definition.NewTable newTable(
      QualifiedNameContext name,
      @Nullable PersistenceContext persistence,
      @Nullable IfNotExistsContext ifNotExists,
      TableOptionsContext options) {
    List<Option> storage = Options.storage(options.storageOptions());
    return new Definition.NewTable(
        Names.qualified(name),
        isTemporary(persistence),
        ifNotExists != null,
        onCommit(options),
        storage);
  }

  private static Definition.@Nullable OnCommit onCommit(TableOptionsContext options) {
    if (options.COMMIT() == null) {
      return null;
    }
    if (options.DROP() != null) {
      return Definition.OnCommit.DROP;
    }
    return options.DELETE() != null
        ? Definition.OnCommit.DELETE_ROWS
        : Definition.OnCommit.PRESERVE_ROWS;
  }

  /// UNLOGGED only permits a table to be lost in a crash, so an ordinary table will do.
  static boolean isTemporary(@Nullable PersistenceContext persistence) {
    return persistence != null && persistence.UNLOGGED() == null;
  }

  private List<TableElement> elements(@Nullable TableElementsContext elements) {
    return elements == null
        ? List.of()
        : elements.tableElement().stream().map(this::element).toList();
  }

  private TableElement element(TableElementContext element) {
    if (element.LIKE() != null) {
      return new TableElement.Like(
          Names.qualified(element.qualifiedName()),
          includes(element, "defaults"),
          includes(element, "comments"));
    }
    return element.tableConstraint() != null
        ? constraint(element.tableConstraint())
        : column(element.columnDefinition());
  }

  private static boolean includes(TableElementContext like, String property) {
    boolean included = false;
    for (LikeOptionContext option : like.likeOption()) {
      if (option.ALL() != null || Names.text(option.identifier()).equals(property)) {
        included = option.INCLUDING() != null;
      }
    }
    return included;
  }

  private TableElement.ColumnDefinition column(ColumnDefinitionContext column) {
    Identifier name = Names.identifier(column.identifier());
    Boolean notNull = null;
    SourceText<Expression> defaultValue = null;
    List<TableElement.Constraint> constraints = new ArrayList<>();
    for (ColumnConstraintContext constraint : column.columnConstraint()) {
      if (constraint.COLLATE() != null) {
        Collations.requireBytewise(Names.qualified(constraint.qualifiedName()));
      } else if (constraint.DEFAULT() != null) {
        if (defaultValue != null) {
          throw SyntaxErrors.of(
              "multiple default values specified for column \"%s\"".formatted(name.value()),
              constraint.getStart());
        }
        defaultValue = source(constraint.operand());
      } else if (constraint.NULL() != null) {
        if (Objects.equals(notNull, constraint.NOT() == null)) {
          throw SyntaxErrors.of(
              "conflicting NULL/NOT NULL declarations for column \"%s\"".formatted(name.value()),
              constraint.getStart());
        }
        notNull = constraint.NOT() != null;
      } else {
        constraints.add(constraint(constraint.unenforcedColumnConstraint()));
      }
    }
    return new TableElement.ColumnDefinition(
        name,
        TypeNames.of(column.typeName()),
        Objects.equals(notNull, true),
        defaultValue,
        constraints,
        Options.foreign(column.foreignOptions()));
  }

  private SourceText<Expression> source(ParserRuleContext expression) {
    return Names.withSource(queries.expression(expression), expression);
  }

  private static TableElement.Constraint constraint(ParserRuleContext constraint) {
    IntPredicate has = keyword -> constraint.getToken(keyword, 0) != null;
    TableElement.ConstraintKind kind;
    if (has.test(PostgresParser.PRIMARY)) {
      kind = TableElement.ConstraintKind.PRIMARY_KEY;
    } else if (has.test(PostgresParser.UNIQUE)) {
      kind = TableElement.ConstraintKind.UNIQUE;
    } else if (has.test(PostgresParser.CHECK)) {
      kind = TableElement.ConstraintKind.CHECK;
    } else if (has.test(PostgresParser.GENERATED)) {
      kind =
          has.test(PostgresParser.IDENTITY)
              ? TableElement.ConstraintKind.IDENTITY
              : TableElement.ConstraintKind.GENERATED;
    } else {
      kind = TableElement.ConstraintKind.FOREIGN_KEY;
    }
    return new TableElement.Constraint(kind, Names.position(constraint));
  }

  @Override
  public Statement visitCreateExternalTable(CreateExternalTableContext create) {
    if (create.encoding().size() > 1) {
      throw SyntaxErrors.of(
          "conflicting or redundant ENCODING specification", create.encoding(1).getStart());
    }
    return new Definition.CreateExternalTable(
        Names.qualified(create.qualifiedName()),
        create.WRITABLE() != null,
        isTemporary(create.persistence()),
        create.ifNotExists() != null,
        elements(create.tableElements()),
        create.locations.stream().map(Strings::of).toList(),
        Ascii.toLowerCase(Strings.of(create.format)),
        Options.format(create.formatOption()),
        Options.foreign(create.foreignOptions()),
        create.encoding().isEmpty() ? null : Options.value(create.encoding(0).optionValue()),
        Options.rejectLimit(create.rejectLimit()),
        create.distribution() != null);
  }

  @Override
  public Statement visitCreateForeignTable(CreateForeignTableContext create) {
    return new Definition.CreateForeignTable(
        Names.qualified(create.qualifiedName()),
        create.ifNotExists() != null,
        elements(create.tableElements()),
        Names.text(create.identifier()),
        Options.foreign(create.foreignOptions()));
  }

  @Override
  public Statement visitImportForeignSchema(ImportForeignSchemaContext schema) {
    return new Definition.ImportForeignSchema(
        Names.text(schema.remote),
        schema.LIMIT() != null,
        Names.columns(schema.columnList()).stream().map(Identifier::value).toList(),
        Names.text(schema.server),
        Names.text(schema.local),
        Options.foreign(schema.foreignOptions()));
  }

  @Override
  public Statement visitCreateServer(CreateServerContext create) {
    return new Definition.CreateServer(
        Names.text(create.name),
        create.ifNotExists() != null,
        Names.text(create.wrapper),
        Options.foreign(create.foreignOptions()));
  }

  @Override
  public Statement visitCreateUserMapping(CreateUserMappingContext create) {
    return new Definition.CreateUserMapping(
        role(create.role()),
        Names.text(create.identifier()),
        create.ifNotExists() != null,
        Options.foreign(create.foreignOptions()));
  }

  @Override
  public Statement visitDropUserMapping(DropUserMappingContext drop) {
    return new Definition.DropUserMapping(
        role(drop.role()), Names.text(drop.identifier()), drop.ifExists() != null);
  }

  private static @Nullable String role(@Nullable RoleContext role) {
    if (role != null && role.SESSION_USER() != null) {
      throw SyntaxErrors.unsupported("SESSION_USER in this statement", role.getStart());
    }
    return role == null ? null : Names.optionalText(role.nonReservedWord());
  }

  @Override
  public Statement visitCreateView(CreateViewContext create) {
    return new Definition.CreateView(
        Names.qualified(create.qualifiedName()),
        create.REPLACE() != null,
        isTemporary(create.persistence()),
        Names.columns(create.columnList()),
        Options.storage(create.storageOptions()),
        Names.withSource(queries.query(create.query()), create.query()));
  }

  @Override
  public Statement visitCreateSchema(CreateSchemaContext create) {
    String owner = role(create.role());
    String name = create.identifier() != null ? Names.text(create.identifier()) : owner;
    if (name == null) {
      throw SyntaxErrors.unsupported("CREATE SCHEMA without a name", create.getStop());
    }
    return new Definition.CreateSchema(name, create.ifNotExists() != null, owner);
  }

  @Override
  public Statement visitCreateDatabase(CreateDatabaseContext create) {
    List<Option> options =
        create.databaseOption().stream()
            .filter(option -> option.DEFAULT() == null)
            .map(
                option ->
                    Options.of(
                        option.LIMIT() != null ? "connection_limit" : Names.text(option),
                        option.optionValue(),
                        option))
            .toList();
    return new Definition.CreateDatabase(Names.text(create.identifier()), options);
  }

  @Override
  public Statement visitCreateExtension(CreateExtensionContext create) {
    return new Definition.CreateExtension(
        Names.text(create.name), Names.optionalText(create.schema), create.ifNotExists() != null);
  }

  @Override
  public Statement visitDrop(DropContext drop) {
    boolean cascade = drop.FORCE() != null || cascades(drop.dropBehavior());
    return new Definition.Drop(
        kind(drop.objectKind()),
        drop.qualifiedNames().qualifiedName().stream().map(Names::qualified).toList(),
        drop.ifExists() != null,
        cascade);
  }

  private static Definition.ObjectKind kind(@Nullable ObjectKindContext kind) {
    return kind == null
        ? Definition.ObjectKind.COLUMN
        : Definition.ObjectKind.valueOf(
            Ascii.toUpperCase(Names.keywords(kind).replace(" web", "").replace(' ', '_')));
  }

  @Override
  public Statement visitComment(CommentContext comment) {
    return new Definition.Comment(
        kind(comment.objectKind()),
        Names.qualified(comment.qualifiedName()),
        comment.string() == null ? null : Strings.of(comment.string()));
  }

  @Override
  public Statement visitAlter(AlterContext alter) {
    return new Definition.Alter(
        kind(alter.objectKind()),
        Names.relation(alter.relation()),
        alter.ifExists() != null,
        alter.alterAction().stream().map(this::action).toList());
  }

  private AlterAction action(AlterActionContext action) {
    return switch (action) {
      case RenameContext rename -> new AlterAction.Rename(Names.identifier(rename.identifier()));
      case RenameColumnContext rename ->
          new AlterAction.RenameColumn(
              Names.identifier(rename.identifier(0)), Names.identifier(rename.identifier(1)));
      case SetSchemaContext set -> new AlterAction.SetSchema(Names.identifier(set.identifier()));
      case SetOptionsContext set ->
          new AlterAction.SetOptions(Options.storage(set.storageOptions()), set.RESET() != null);
      case SetOwnerContext set -> new AlterAction.SetOwner(role(set.role()));
      case AddColumnContext add ->
          new AlterAction.AddColumn(column(add.columnDefinition()), add.ifNotExists() != null);
      case DropColumnContext drop ->
          new AlterAction.DropColumn(
              Names.identifier(drop.identifier()),
              drop.ifExists() != null,
              cascades(drop.dropBehavior()));
      case SetDefaultContext set ->
          new AlterAction.SetDefault(
              Names.identifier(set.identifier()),
              set.expression() == null ? null : source(set.expression()));
      case SetNotNullContext set ->
          new AlterAction.SetNotNull(Names.identifier(set.identifier()), set.SET() != null);
      default -> throw SyntaxErrors.unsupported("ADD CONSTRAINT", action.getStart());
    };
  }

  static boolean cascades(@Nullable DropBehaviorContext behavior) {
    return behavior != null && behavior.CASCADE() != null;
  }
}
