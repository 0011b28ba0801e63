package osprey.planner.explain;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import osprey.executor.pipeline.NodeStatistics;

/// A node of a plan as EXPLAIN shows it, in whichever format.
///
/// @param relation the table that a scan reads
/// @param actual null without ANALYZE, and for a step that never ran
record Step(
    String type,
    @Nullable String relation,
    Map<String, String> details,
    double rows,
    double cost,
    int width,
    @Nullable NodeStatistics actual,
    List<Step> inputs) {}
