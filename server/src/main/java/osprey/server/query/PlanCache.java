package osprey.server.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import osprey.planner.PreparedQuery;
import osprey.planner.ast.Statement;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;

/// The plans of recent statements, shared by all sessions. It holds no results.
final class PlanCache {
  private static final long MAX_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 32, 64 << 20);
  private static final int MAX_PLANS_OF_A_STATEMENT = 8;

  /// Tables grow, so a plan that is still right may no longer be good.
  private static final Duration PLAN_LIFE = Duration.ofMinutes(1);

  private record Entry(
      PreparedQuery plan,
      List<Type> declared,
      String user,
      String sessionUser,
      String database,
      Map<String, String> settings) {
    boolean suits(List<Type> types, SessionContext session) {
      if (!(declared.equals(types) || plan.bound().parameterTypes().equals(types))
          || !user.equals(session.user())
          || !sessionUser.equals(session.sessionUser())
          || !database.equals(session.database())) {
        return false;
      }
      return settings.entrySet().stream()
          .allMatch(setting -> setting.getValue().equals(session.setting(setting.getKey())));
    }
  }

  /// By the identity of the syntax tree, which the same text shares.
  private final Cache<Statement, List<Entry>> entries =
      Caffeine.newBuilder()
          .weakKeys()
          .maximumWeight(MAX_BYTES)
          .weigher(PlanCache::weigh)
          .expireAfterWrite(PLAN_LIFE)
          .executor(Runnable::run)
          .build();

  /// The plans that hold for this session if their tables have not changed, the newest first.
  List<PreparedQuery> candidates(Statement statement, List<Type> types, SessionContext session) {
    return entriesOf(statement)
        .filter(entry -> entry.suits(types, session))
        .map(Entry::plan)
        .toList();
  }

  void add(Statement statement, List<Type> declared, PreparedQuery plan, PlanningContext context) {
    if (plan.isReusable() && context.isReusable()) {
      Entry entry =
          new Entry(
              plan,
              declared,
              context.user(),
              context.sessionUser(),
              context.database(),
              context.settingsRead());
      entries.put(
          statement,
          Stream.concat(Stream.of(entry), entriesOf(statement))
              .limit(MAX_PLANS_OF_A_STATEMENT)
              .toList());
    }
  }

  private static int weigh(Statement statement, List<Entry> plans) {
    return Math.clamp(
        plans.stream().mapToLong(entry -> entry.plan().estimateBytes()).sum(),
        0,
        Integer.MAX_VALUE);
  }

  private Stream<Entry> entriesOf(Statement statement) {
    List<Entry> found = entries.getIfPresent(statement);
    return found == null ? Stream.empty() : found.stream();
  }
}
