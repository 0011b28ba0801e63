package osprey.planner.parser;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import osprey.planner.ast.Option;
import osprey.planner.ast.RejectLimit;
import osprey.planner.parser.PostgresParser.AnalyzeContext;
import osprey.planner.parser.PostgresParser.CopyOptionsContext;
import osprey.planner.parser.PostgresParser.FillOptionContext;
import osprey.planner.parser.PostgresParser.FlagOptionContext;
import osprey.planner.parser.PostgresParser.ForceOptionContext;
import osprey.planner.parser.PostgresParser.ForeignOptionsContext;
import osprey.planner.parser.PostgresParser.FormatOptionContext;
import osprey.planner.parser.PostgresParser.IdentifiersContext;
import osprey.planner.parser.PostgresParser.LabelContext;
import osprey.planner.parser.PostgresParser.OptionContext;
import osprey.planner.parser.PostgresParser.OptionListContext;
import osprey.planner.parser.PostgresParser.OptionValueContext;
import osprey.planner.parser.PostgresParser.PairOptionContext;
import osprey.planner.parser.PostgresParser.RejectLimitContext;
import osprey.planner.parser.PostgresParser.StorageOptionContext;
import osprey.planner.parser.PostgresParser.StorageOptionsContext;
import osprey.planner.parser.PostgresParser.StringContext;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Builds the option lists of utility statements, whose many spellings all become [Option]s.
final class Options {
  private static final int MAX_PERCENT = 100;

  private Options() {}

  static String value(OptionValueContext value) {
    if (value.string() != null) {
      return Strings.of(value.string());
    }
    return value.signedNumber() != null
        ? Names.signedNumber(value.signedNumber())
        : Names.text(value);
  }

  /// A list in parentheses if there is one, or else the keywords that stand in for it.
  static List<Option> listOrFlags(@Nullable OptionListContext list, @Nullable ParseTree... flags) {
    if (list != null) {
      return list.option().stream().map(Options::option).toList();
    }
    List<Option> options = new ArrayList<>();
    for (ParseTree flag : flags) {
      if (flag instanceof AnalyzeContext analyze) {
        options.add(new Option("analyze", List.of(), Names.position(analyze)));
      } else if (flag instanceof TerminalNode keyword) {
        options.add(
            new Option(
                Names.keyword(keyword.getSymbol()),
                List.of(),
                Names.position(keyword.getSymbol())));
      }
    }
    return options;
  }

  private static Option option(OptionContext option) {
    String name = Names.text(option.label());
    List<String> values =
        option.STAR() != null
            ? List.of("*")
            : option.optionValue().stream().map(Options::value).toList();
    return new Option(name.equals("analyse") ? "analyze" : name, values, Names.position(option));
  }

  static List<Option> copy(CopyOptionsContext options) {
    return options.optionList() != null
        ? listOrFlags(options.optionList())
        : format(options.formatOption());
  }

  static List<Option> format(List<FormatOptionContext> options) {
    return options.stream().map(Options::format).toList();
  }

  private static Option format(FormatOptionContext option) {
    int position = Names.position(option);
    String name = Names.text(option);
    return switch (option) {
      case PairOptionContext pair -> new Option(name, pairValues(pair), position);
      case FillOptionContext _ -> new Option("fill_missing_fields", List.of(), position);
      case FlagOptionContext flag when flag.BINARY() != null || flag.CSV() != null ->
          new Option("format", List.of(name), position);
      case FlagOptionContext _ -> new Option(name, List.of(), position);
      case ForceOptionContext force ->
          new Option(
              force.QUOTE() != null
                  ? "force_quote"
                  : force.NOT() != null ? "force_not_null" : "force_null",
              force.STAR() != null ? List.of("*") : names(force.identifiers()),
              position);
      default ->
          new Option(
              name, List.of(Strings.of(option.getRuleContext(StringContext.class, 0))), position);
    };
  }

  private static List<String> pairValues(PairOptionContext pair) {
    if (pair.columnList() != null) {
      return names(pair.columnList().identifiers());
    }
    return List.of(
        pair.optionValue() != null ? value(pair.optionValue()) : Names.keyword(pair.getStop()));
  }

  private static List<String> names(IdentifiersContext identifiers) {
    return identifiers.identifier().stream().map(Names::text).toList();
  }

  static List<Option> foreign(@Nullable ForeignOptionsContext list) {
    List<Option> options = new ArrayList<>();
    if (list != null) {
      List<StringContext> values = list.string();
      for (LabelContext name : list.label()) {
        options.add(
            new Option(
                Names.text(name),
                List.of(Strings.of(values.get(options.size()))),
                Names.position(name)));
      }
    }
    return options;
  }

  static List<Option> storage(@Nullable StorageOptionsContext list) {
    return list == null ? List.of() : list.storageOption().stream().map(Options::storage).toList();
  }

  private static Option storage(StorageOptionContext option) {
    String name = Names.text(option.label());
    return option.COLUMN() != null
        ? new Option(name, List.of("column"), Names.position(option))
        : of(name, option.optionValue(), option);
  }

  static Option of(String name, @Nullable OptionValueContext value, ParserRuleContext rule) {
    return new Option(
        name, value == null ? List.of() : List.of(value(value)), Names.position(rule));
  }

  static @Nullable RejectLimit rejectLimit(@Nullable RejectLimitContext limit) {
    if (limit == null) {
      return null;
    }
    int count = Names.integer(limit.INTEGER_NUMBER());
    boolean percent = limit.PERCENT() != null;
    if (percent ? count < 1 || count > MAX_PERCENT : count < 2) {
      String range = percent ? "PERCENT must be between 1 and 100" : "ROWS must be 2 or larger";
      throw new OspreyException(
              SqlState.INVALID_PARAMETER_VALUE, "segment reject limit in " + range)
          .at(Names.position(limit.INTEGER_NUMBER().getSymbol()));
    }
    return new RejectLimit(
        count,
        percent,
        limit.LOG() != null,
        limit.PERSISTENTLY() != null,
        limit.qualifiedName() == null ? null : Names.qualified(limit.qualifiedName()));
  }
}
