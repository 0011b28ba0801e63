package osprey.server.ddl;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import osprey.catalog.definition.Form;
import osprey.functions.text.BooleanWords;
import osprey.planner.ast.Option;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// The parameters of a view, as WITH, SET or RESET lists them.
final class ViewOptions {
  private ViewOptions() {}

  static Map<String, Boolean> of(List<Option> options, boolean reset) {
    Map<String, Boolean> values = new HashMap<>();
    for (Option option : options) {
      if (option.name().equals("check_option")) {
        throw OspreyException.unsupported("a view's check_option").at(option.position());
      }
      if (reset) {
        values.put(option.name(), false);
      } else if (values.put(option.name(), valueOf(option)) != null) {
        throw invalid("parameter \"%s\" specified more than once", option);
      }
    }
    return values;
  }

  private static boolean valueOf(Option option) {
    if (!List.of(Form.View.BARRIER, Form.View.INVOKER).contains(option.name())) {
      throw invalid("unrecognized parameter \"%s\"", option);
    }
    return option.values().isEmpty()
        || BooleanWords.parse(option.values().getFirst())
            .orElseThrow(() -> invalid("invalid value for boolean option \"%s\"", option));
  }

  private static OspreyException invalid(String message, Option option) {
    return new OspreyException(SqlState.INVALID_PARAMETER_VALUE, message.formatted(option.name()))
        .at(option.position());
  }
}
