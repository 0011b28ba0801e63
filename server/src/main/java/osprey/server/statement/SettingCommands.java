package osprey.server.statement;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.functions.text.Identifiers;
import osprey.planner.ast.SessionCommand.Reset;
import osprey.planner.ast.SessionCommand.SetSetting;
import osprey.planner.ast.SessionCommand.Show;
import osprey.server.result.Outcome;
import osprey.server.session.SessionState;
import osprey.server.settings.SessionSettings;
import osprey.server.settings.Setting;
import osprey.server.settings.Settings;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;
import osprey.wire.session.Field;

/// SET, RESET and SHOW.
final class SettingCommands {
  private final SessionState session;
  private final SessionSettings settings;

  SettingCommands(SessionState session) {
    this.session = session;
    settings = session.settings();
  }

  Outcome set(SetSetting command) {
    if (command.local()) {
      session.warnOutsideBlock("SET LOCAL");
    }
    settings.set(command.name(), valueOf(command), command.local());
    return new Outcome.Done("SET");
  }

  Outcome reset(Reset command) {
    if (command.name() == null) {
      settings.resetAll();
    } else {
      settings.set(command.name(), null, false);
    }
    return new Outcome.Done("RESET");
  }

  static List<Field> fields(Show command) {
    Stream<String> names =
        command.name() == null
            ? Stream.of("name", "setting", "description")
            : Stream.of(Settings.find(command.name()).map(Setting::name).orElse(command.name()));
    return names.map(name -> new Field(name, Type.TEXT)).toList();
  }

  Outcome show(Show command) {
    List<List<String>> rows =
        command.name() != null
            ? List.of(List.of(settings.get(command.name())))
            : Settings.all().stream()
                .map(each -> List.of(each.name(), settings.get(each.name()), each.description()))
                .toList();
    return Outcome.ofText(fields(command), rows, "SHOW");
  }

  /// Null for DEFAULT.
  static @Nullable String valueOf(SetSetting command) {
    List<String> values = command.values();
    if (values.isEmpty()) {
      return null;
    }
    if (command.name().equalsIgnoreCase("search_path")) {
      return values.stream().map(Identifiers::quote).collect(joining(", "));
    }
    if (values.size() > 1 && !command.name().equalsIgnoreCase("DateStyle")) {
      throw new OspreyException(
          SqlState.INVALID_PARAMETER_VALUE,
          "SET %s takes only one argument".formatted(command.name()));
    }
    return String.join(", ", values);
  }
}
