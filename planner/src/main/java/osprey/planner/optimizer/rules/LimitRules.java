package osprey.planner.optimizer.rules;

import java.util.List;
import osprey.planner.algebra.LimitRel;
import osprey.planner.algebra.ProjectRel;

/// Brings a limit next to the sort or scan that can stop early for it.
final class LimitRules {
  static final List<Rule> ALL =
      List.of(
          Rule.on(
              "PushLimitThroughProjection",
              LimitRel.class,
              ProjectRel.class,
              (limit, project) ->
                  limit.ties().isEmpty()
                      ? project.withInput(limit.withInput(project.input()))
                      : null));

  private LimitRules() {}
}
