package osprey.planner.binder.typing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import osprey.spi.type.Type;

/// Chooses among overloads, by the steps of the PostgreSQL manual's chapter on type conversion.
final class Overloads {
  private static final char STRING_CATEGORY = 'S';

  private final Coercions coercions;

  Overloads(Coercions coercions) {
    this.coercions = coercions;
  }

  /// The candidate declared with just these types. One that is not variadic comes first.
  static Optional<Candidate> exact(List<Candidate> candidates, List<Type> actual) {
    return candidates.stream()
        .filter(candidate -> count(candidate, actual, Types::same) == actual.size())
        .min(Comparator.comparing(candidate -> candidate.signature().variadic()));
  }

  /// The best of the candidates: none if none fits, and several if the call is ambiguous.
  List<Candidate> best(List<Candidate> candidates, List<Type> actual) {
    List<Candidate> best =
        candidates.stream().filter(candidate -> accepts(candidate, actual)).toList();
    best = keepHighest(best, candidate -> count(candidate, actual, Types::same));
    best = keepHighest(best, candidate -> count(candidate, actual, Overloads::isSameOrPreferred));
    if (best.size() > 1 && actual.contains(Type.UNKNOWN)) {
      best = byCategoryOfUnknowns(best, actual);
      best = best.size() > 1 ? byTypeOfOthers(best, actual) : best;
    }
    return keepHighest(best, candidate -> candidate.signature().variadic() ? 0 : 1);
  }

  private boolean accepts(Candidate candidate, List<Type> actual) {
    BiPredicate<Type, Type> converts =
        (from, to) -> Polymorphism.isPolymorphic(to) || coercions.isImplicit(from, to);
    return count(candidate, actual, converts) == actual.size()
        && Polymorphism.of(candidate.types(), actual, coercions).isPresent();
  }

  private static boolean isSameOrPreferred(Type actual, Type declared) {
    return Types.same(actual, declared)
        || (Types.isPreferred(declared) && Types.category(declared) == Types.category(actual));
  }

  /// An untyped argument is a string if any candidate takes one, or else of the category on which
  /// all agree; within that category the preferred type wins.
  private static List<Candidate> byCategoryOfUnknowns(
      List<Candidate> candidates, List<Type> actual) {
    List<Candidate> kept = new ArrayList<>(candidates);
    for (int i = 0; i < actual.size(); i++) {
      if (!Types.isUnknown(actual.get(i))) {
        continue;
      }
      int index = i;
      List<Type> declared =
          candidates.stream().map(candidate -> candidate.types().get(index)).toList();
      Set<Character> categories =
          declared.stream().map(Types::category).collect(Collectors.toSet());
      if (categories.size() > 1 && !categories.contains(STRING_CATEGORY)) {
        return candidates;
      }
      char category = categories.size() > 1 ? STRING_CATEGORY : Types.category(declared.getFirst());
      boolean hasPreferred =
          declared.stream()
              .anyMatch(type -> Types.category(type) == category && Types.isPreferred(type));
      kept.removeIf(
          candidate -> {
            Type type = candidate.types().get(index);
            return Types.category(type) != category || (hasPreferred && !Types.isPreferred(type));
          });
    }
    return kept.isEmpty() ? candidates : kept;
  }

  /// If the typed arguments are all of one type, the untyped ones are tried as that type too.
  private List<Candidate> byTypeOfOthers(List<Candidate> candidates, List<Type> actual) {
    List<Type> known =
        actual.stream()
            .filter(type -> !Types.isUnknown(type))
            .map(Type::withoutModifier)
            .distinct()
            .toList();
    if (known.size() != 1) {
      return candidates;
    }
    List<Type> assumed = Collections.nCopies(actual.size(), known.getFirst());
    List<Candidate> kept =
        candidates.stream().filter(candidate -> accepts(candidate, assumed)).toList();
    return kept.size() == 1 ? kept : candidates;
  }

  private static int count(Candidate candidate, List<Type> actual, BiPredicate<Type, Type> test) {
    int count = 0;
    for (int i = 0; i < actual.size(); i++) {
      count += test.test(actual.get(i), candidate.types().get(i)) ? 1 : 0;
    }
    return count;
  }

  private static List<Candidate> keepHighest(
      List<Candidate> candidates, ToIntFunction<Candidate> score) {
    int highest = candidates.stream().mapToInt(score).max().orElse(0);
    return candidates.stream().filter(candidate -> score.applyAsInt(candidate) == highest).toList();
  }
}
