package osprey.planner.optimizer.rules;

import java.util.List;
import osprey.planner.algebra.LimitRel;
import osprey.planner.algebra.ProjectRel;
import osprey.planner.algebra.Scalars;
import osprey.planner.algebra.ValuesRel;
import osprey.spi.type.Type;

/// Brings a limit next to the sort or scan that can stop early for it.
final class LimitRules {
  static final List<Rule> ALL =
      List.of(
          Rule.on(
              "RemoveLimitZero",
              LimitRel.class,
              limit ->
                  Scalars.constant(Type.INT8, 0L).equals(limit.count())
                      ? ValuesRel.emptyLike(limit)
                      : null),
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
