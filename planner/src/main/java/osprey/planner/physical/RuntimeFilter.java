package osprey.planner.physical;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import osprey.spi.type.Type;

/// A join's offer to a scan beneath its probe side: rows whose column is not among the build side's
/// keys may be dropped.
///
/// @param column a column of the step that the offer has reached
record RuntimeFilter(int id, int column, Type type) {
  RuntimeFilter at(int newColumn) {
    return new RuntimeFilter(id, newColumn, type);
  }

  /// The offers that pass through a step whose first columns are these expressions.
  static List<RuntimeFilter> through(List<RuntimeFilter> filters, List<RexNode> outputs) {
    List<RuntimeFilter> passed = new ArrayList<>();
    for (RuntimeFilter filter : filters) {
      if (filter.column < outputs.size()
          && outputs.get(filter.column) instanceof RexInputRef source) {
        passed.add(filter.at(source.getIndex()));
      }
    }
    return passed;
  }
}
