package osprey.bench.run;

import java.util.List;
import osprey.bench.engine.Resources;
import osprey.bench.tpch.Dataset;

/// What to time, and how often.
///
/// @param warmups passes over a workload before the timed ones
public record Plan(
    Dataset dataset,
    Resources resources,
    List<Workload> workloads,
    List<Integer> queryNumbers,
    int warmups,
    int runs) {}
