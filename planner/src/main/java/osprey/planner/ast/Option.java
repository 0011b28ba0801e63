package osprey.planner.ast;

import java.util.List;

/// An entry in the option list of COPY, EXPLAIN, FORMAT, OPTIONS or WITH.
///
/// Keyword spellings arrive under the names that the list spelling uses: `FORCE QUOTE a, b` is
/// `force_quote`, `FILL MISSING FIELDS` is `fill_missing_fields`, and COPY's `CSV` is `format`.
///
/// @param values empty for a bare flag such as `HEADER`; several for a column list; `*` for all
///   columns
public record Option(String name, List<String> values, int position) {}
