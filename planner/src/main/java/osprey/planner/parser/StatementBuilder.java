package osprey.planner.parser;

import com.google.common.base.Ascii;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import osprey.planner.ast.Copy;
import osprey.planner.ast.DataChange;
import osprey.planner.ast.Definition;
import osprey.planner.ast.Identifier;
import osprey.planner.ast.Query;
import osprey.planner.ast.QueryBody;
import osprey.planner.ast.SessionCommand;
import osprey.planner.ast.Statement;
import osprey.planner.ast.TransactionCommand;
import osprey.planner.parser.PostgresParser.AnalyzeTablesContext;
import osprey.planner.parser.PostgresParser.AssignmentContext;
import osprey.planner.parser.PostgresParser.BeginContext;
import osprey.planner.parser.PostgresParser.CloseContext;
import osprey.planner.parser.PostgresParser.CommitContext;
import osprey.planner.parser.PostgresParser.CopyFromContext;
import osprey.planner.parser.PostgresParser.CopyToContext;
import osprey.planner.parser.PostgresParser.CreateTableAsContext;
import osprey.planner.parser.PostgresParser.DataStatementContext;
import osprey.planner.parser.PostgresParser.DeallocateContext;
import osprey.planner.parser.PostgresParser.DeclareContext;
import osprey.planner.parser.PostgresParser.DeleteContext;
import osprey.planner.parser.PostgresParser.DiscardContext;
import osprey.planner.parser.PostgresParser.ExecuteContext;
import osprey.planner.parser.PostgresParser.ExplainContext;
import osprey.planner.parser.PostgresParser.FetchContext;
import osprey.planner.parser.PostgresParser.FetchDirectionContext;
import osprey.planner.parser.PostgresParser.IdentifierContext;
import osprey.planner.parser.PostgresParser.InsertContext;
import osprey.planner.parser.PostgresParser.IntoContext;
import osprey.planner.parser.PostgresParser.LockContext;
import osprey.planner.parser.PostgresParser.PrepareContext;
import osprey.planner.parser.PostgresParser.QualifiedNameContext;
import osprey.planner.parser.PostgresParser.QueryBodyContext;
import osprey.planner.parser.PostgresParser.ReleaseContext;
import osprey.planner.parser.PostgresParser.ResetContext;
import osprey.planner.parser.PostgresParser.ReturningContext;
import osprey.planner.parser.PostgresParser.RollbackContext;
import osprey.planner.parser.PostgresParser.RollbackToContext;
import osprey.planner.parser.PostgresParser.SavepointContext;
import osprey.planner.parser.PostgresParser.SelectContext;
import osprey.planner.parser.PostgresParser.SetContext;
import osprey.planner.parser.PostgresParser.SetOperationContext;
import osprey.planner.parser.PostgresParser.SetTransactionContext;
import osprey.planner.parser.PostgresParser.SettingContext;
import osprey.planner.parser.PostgresParser.SettingNameContext;
import osprey.planner.parser.PostgresParser.ShowContext;
import osprey.planner.parser.PostgresParser.StringContext;
import osprey.planner.parser.PostgresParser.TableColumnsContext;
import osprey.planner.parser.PostgresParser.TableColumnsListContext;
import osprey.planner.parser.PostgresParser.TransactionModeContext;
import osprey.planner.parser.PostgresParser.TransactionModesContext;
import osprey.planner.parser.PostgresParser.TruncateContext;
import osprey.planner.parser.PostgresParser.UnlistenContext;
import osprey.planner.parser.PostgresParser.UpdateContext;
import osprey.planner.parser.PostgresParser.VacuumContext;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Builds statements.
final class StatementBuilder extends AccessControlBuilder {
  @Override
  public Statement visitDataStatement(DataStatementContext statement) {
    if (statement.orderedQuery() != null) {
      return queryOrSelectInto(statement);
    }
    Query.With with = queries.with(statement.with());
    if (statement.insert() != null) {
      return insert(with, statement.insert());
    }
    if (statement.update() != null) {
      UpdateContext update = statement.update();
      return new DataChange.Update(
          with,
          target(update.relation().qualifiedName(), update.identifier()),
          update.assignment().stream().map(this::assignment).toList(),
          queries.from(update.fromList()),
          queries.where(update.where()),
          returning(update.returning()));
    }
    DeleteContext delete = statement.delete();
    return new DataChange.Delete(
        with,
        target(delete.relation().qualifiedName(), delete.identifier()),
        queries.from(delete.fromList()),
        queries.where(delete.where()),
        returning(delete.returning()));
  }

  private Statement queryOrSelectInto(DataStatementContext statement) {
    QueryBodyContext first = statement.orderedQuery().queryBody();
    while (first instanceof SetOperationContext operation) {
      first = operation.queryBody(0);
    }
    IntoContext into = first instanceof SelectContext select ? select.into() : null;
    queries.allow(into);
    Query query = queries.query(statement.with(), statement.orderedQuery());
    if (into == null) {
      return query;
    }
    var table =
        new Definition.NewTable(
            Names.qualified(into.qualifiedName()),
            isTemporary(into.persistence()),
            false,
            null,
            List.of());
    return new Definition.CreateTableAs(table, List.of(), query, true);
  }

  private Statement insert(Query.@Nullable With with, InsertContext insert) {
    if (insert.onConflict() != null) {
      throw SyntaxErrors.unsupported("ON CONFLICT", insert.onConflict().getStart());
    }
    return new DataChange.Insert(
        with,
        target(insert.qualifiedName(), insert.identifier()),
        Names.columns(insert.columnList()),
        insert.query() == null ? null : queries.query(insert.query()),
        returning(insert.returning()));
  }

  private static DataChange.Target target(
      QualifiedNameContext table, @Nullable IdentifierContext alias) {
    return new DataChange.Target(Names.qualified(table), Names.optionalIdentifier(alias));
  }

  private DataChange.Assignment assignment(AssignmentContext assignment) {
    if (!assignment.indirection().isEmpty()) {
      throw SyntaxErrors.unsupported("assignment to part of a column", assignment.getStart())
          .withHint("SET takes a column's name alone, without its table's.");
    }
    boolean parenthesized = assignment.columnList() != null;
    List<Identifier> columns =
        parenthesized
            ? Names.columns(assignment.columnList())
            : List.of(Names.identifier(assignment.identifier()));
    return new DataChange.Assignment(
        columns, parenthesized, queries.expression(assignment.expression()));
  }

  private List<QueryBody.SelectItem> returning(@Nullable ReturningContext returning) {
    return returning == null ? List.of() : queries.items(returning.selectItems());
  }

  @Override
  public Statement visitExplain(ExplainContext explain) {
    ParserRuleContext rule = explain.statement().getRuleContext(ParserRuleContext.class, 0);
    if (!(rule instanceof DataStatementContext
        || rule instanceof CreateTableAsContext
        || rule instanceof ExecuteContext
        || rule instanceof DeclareContext)) {
      throw SyntaxErrors.near(rule.getStart());
    }
    return new Statement.Explain(
        visit(rule),
        Options.listOrFlags(explain.optionList(), explain.analyze(), explain.VERBOSE()));
  }

  @Override
  public Statement visitTruncate(TruncateContext truncate) {
    return new Statement.Truncate(truncate.relation().stream().map(Names::relation).toList());
  }

  @Override
  public Statement visitAnalyzeTables(AnalyzeTablesContext analyze) {
    return new Statement.Analyze(
        tables(analyze.tableColumnsList()),
        Options.listOrFlags(analyze.optionList(), analyze.VERBOSE()));
  }

  @Override
  public Statement visitVacuum(VacuumContext vacuum) {
    return new Statement.Vacuum(
        tables(vacuum.tableColumnsList()),
        Options.listOrFlags(
            vacuum.optionList(),
            vacuum.FULL(),
            vacuum.FREEZE(),
            vacuum.VERBOSE(),
            vacuum.analyze()));
  }

  private static List<Statement.TableColumns> tables(@Nullable TableColumnsListContext list) {
    return list == null
        ? List.of()
        : list.tableColumns().stream().map(StatementBuilder::table).toList();
  }

  private static Statement.TableColumns table(TableColumnsContext table) {
    return new Statement.TableColumns(
        Names.qualified(table.qualifiedName()), Names.columns(table.columnList()));
  }

  @Override
  public Statement visitLock(LockContext lock) {
    return new Statement.Lock(
        lock.relation().stream().map(Names::relation).toList(),
        lock.lockMode() == null ? "access exclusive" : Names.keywords(lock.lockMode()),
        lock.NOWAIT() != null);
  }

  @Override
  public Statement visitCopyFrom(CopyFromContext copy) {
    if (copy.where() != null) {
      throw SyntaxErrors.unsupported("WHERE in COPY", copy.where().getStart());
    }
    Statement.TableColumns target = table(copy.tableColumns());
    return new Copy.From(
        target.table(),
        target.columns(),
        location(copy.PROGRAM(), copy.string()),
        Options.copy(copy.copyOptions()),
        Options.rejectLimit(copy.rejectLimit()));
  }

  @Override
  public Statement visitCopyTo(CopyToContext copy) {
    Query query;
    if (copy.tableColumns() == null) {
      query = queries.query(copy.dataStatement(), "COPY");
    } else {
      Statement.TableColumns source = table(copy.tableColumns());
      query = Query.of(QueryBuilder.selectColumns(source.table(), source.columns()));
    }
    return new Copy.To(
        query, location(copy.PROGRAM(), copy.string()), Options.copy(copy.copyOptions()));
  }

  private static @Nullable String location(
      @Nullable TerminalNode program, @Nullable StringContext location) {
    if (program != null) {
      throw SyntaxErrors.unsupported("COPY with a PROGRAM", program.getSymbol());
    }
    return location == null ? null : Strings.of(location);
  }

  @Override
  public Statement visitBegin(BeginContext begin) {
    return new TransactionCommand.Begin(modes(begin.transactionModes()), begin.START() != null);
  }

  @Override
  public Statement visitSetTransaction(SetTransactionContext set) {
    return new TransactionCommand.SetTransaction(
        modes(set.transactionModes()), set.CHARACTERISTICS() != null);
  }

  private static TransactionCommand.Modes modes(@Nullable TransactionModesContext modes) {
    String isolation = null;
    Boolean readOnly = null;
    Boolean deferrable = null;
    for (TransactionModeContext mode :
        modes == null ? List.<TransactionModeContext>of() : modes.transactionMode()) {
      if (mode.isolationLevel() != null) {
        isolation = Names.keywords(mode.isolationLevel());
      } else if (mode.READ() != null) {
        readOnly = mode.ONLY() != null;
      } else {
        deferrable = mode.NOT() == null;
      }
    }
    return new TransactionCommand.Modes(isolation, readOnly, deferrable);
  }

  @Override
  public Statement visitCommit(CommitContext commit) {
    return new TransactionCommand.Commit(commit.CHAIN() != null && commit.NO() == null);
  }

  @Override
  public Statement visitRollback(RollbackContext rollback) {
    return new TransactionCommand.Rollback(rollback.CHAIN() != null && rollback.NO() == null);
  }

  @Override
  public Statement visitRollbackTo(RollbackToContext rollback) {
    return new TransactionCommand.RollbackTo(Names.text(rollback.identifier()));
  }

  @Override
  public Statement visitSavepoint(SavepointContext savepoint) {
    return new TransactionCommand.Savepoint(Names.text(savepoint.identifier()));
  }

  @Override
  public Statement visitRelease(ReleaseContext release) {
    return new TransactionCommand.Release(Names.text(release.identifier()));
  }

  @Override
  public Statement visitSet(SetContext set) {
    return setting(set.setting(), set.LOCAL() != null);
  }

  @Override
  SessionCommand.SetSetting setting(SettingContext setting, boolean local) {
    String name =
        setting.qualifiedName() != null
            ? Names.qualified(setting.qualifiedName()).toString()
            : switch (setting.getStart().getType()) {
              case PostgresParser.TIME -> "timezone";
              case PostgresParser.NAMES -> "client_encoding";
              case PostgresParser.SCHEMA -> "search_path";
              case PostgresParser.ROLE -> "role";
              default -> "session_authorization";
            };
    List<String> values =
        setting.INTERVAL() != null
            ? List.of("INTERVAL '%s'".formatted(Strings.of(setting.string())))
            : setting.optionValue().stream().map(Options::value).toList();
    return new SessionCommand.SetSetting(name, values, local);
  }

  @Override
  public Statement visitReset(ResetContext reset) {
    return new SessionCommand.Reset(settingName(reset.settingName()));
  }

  @Override
  public Statement visitShow(ShowContext show) {
    return new SessionCommand.Show(settingName(show.settingName()));
  }

  @Override
  @Nullable String settingName(@Nullable SettingNameContext name) {
    if (name == null) {
      return null;
    }
    if (name.qualifiedName() != null) {
      return Names.qualified(name.qualifiedName()).toString();
    }
    return name.TIME() != null
        ? "timezone"
        : name.SESSION() != null ? "session_authorization" : "transaction_isolation";
  }

  @Override
  public Statement visitDiscard(DiscardContext discard) {
    return new SessionCommand.Discard(
        discard.TEMPORARY() != null
            ? SessionCommand.Discarded.TEMP
            : SessionCommand.Discarded.valueOf(Ascii.toUpperCase(discard.what.getText())));
  }

  @Override
  public Statement visitPrepare(PrepareContext prepare) {
    return new SessionCommand.Prepare(
        Names.text(prepare.identifier()),
        prepare.typeName().stream().map(TypeNames::of).toList(),
        Names.withSource(visitDataStatement(prepare.dataStatement()), prepare.dataStatement()));
  }

  @Override
  public Statement visitExecute(ExecuteContext execute) {
    return new SessionCommand.Execute(
        Names.text(execute.identifier()), queries.expressions(execute.expressions()));
  }

  @Override
  public Statement visitDeallocate(DeallocateContext deallocate) {
    return new SessionCommand.Deallocate(Names.optionalText(deallocate.identifier()));
  }

  @Override
  public Statement visitDeclare(DeclareContext declare) {
    List<String> options = declare.cursorOption().stream().map(Names::keywords).toList();
    if (options.contains("scroll") && options.contains("no scroll")) {
      throw new OspreyException(
          SqlState.INVALID_CURSOR_DEFINITION, "cannot specify both SCROLL and NO SCROLL");
    }
    return new SessionCommand.DeclareCursor(
        Names.text(declare.identifier()),
        options.contains("binary"),
        options.contains("scroll"),
        declare.WITH() != null,
        Names.withSource(queries.query(declare.query()), declare.query()));
  }

  @Override
  public Statement visitFetch(FetchContext fetch) {
    FetchDirectionContext rule = fetch.fetchDirection();
    int keyword = rule == null ? PostgresParser.NEXT : rule.getStart().getType();
    SessionCommand.Direction direction =
        switch (keyword) {
          case PostgresParser.PRIOR, PostgresParser.BACKWARD -> SessionCommand.Direction.BACKWARD;
          case PostgresParser.FIRST, PostgresParser.LAST, PostgresParser.ABSOLUTE ->
              SessionCommand.Direction.ABSOLUTE;
          case PostgresParser.RELATIVE -> SessionCommand.Direction.RELATIVE;
          default -> SessionCommand.Direction.FORWARD;
        };
    long count = keyword == PostgresParser.LAST ? -1 : 1;
    if (rule != null && rule.ALL() != null) {
      count = SessionCommand.Fetch.ALL;
    } else if (rule != null && rule.fetchCount() != null) {
      count = Names.integer(Names.signedNumber(rule.fetchCount()), rule.getStop());
    }
    return new SessionCommand.Fetch(
        Names.text(fetch.identifier()), direction, count, fetch.MOVE() != null);
  }

  @Override
  public Statement visitClose(CloseContext close) {
    return new SessionCommand.CloseCursor(Names.optionalText(close.identifier()));
  }

  @Override
  public Statement visitUnlisten(UnlistenContext unlisten) {
    return new SessionCommand.Unlisten(Names.optionalText(unlisten.identifier()));
  }
}
