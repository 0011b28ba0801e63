package osprey.functions.regex;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/// The texts that a pattern matches, without its groups and its preference among matches.
sealed interface Shape {
  int UNBOUNDED = -1;

  /// @param pattern Java's, for one character
  record Letter(String pattern) implements Shape {}

  record Sequence(List<Shape> parts) implements Shape {}

  record Choice(List<Shape> branches) implements Shape {}

  record Repetition(Shape part, int min, int max) implements Shape {}

  enum Edge implements Shape {
    START,
    END
  }

  /// Whether it holds an edge within a repetition. Java ends a loop at a pass that matches nothing,
  /// and so misses some matches of these.
  default boolean repeatsEdge(boolean repeated) {
    return switch (this) {
      case Letter _ -> false;
      case Edge _ -> repeated;
      case Sequence(List<Shape> parts) ->
          parts.stream().anyMatch(part -> part.repeatsEdge(repeated));
      case Choice(List<Shape> branches) ->
          branches.stream().anyMatch(branch -> branch.repeatsEdge(repeated));
      case Repetition repetition -> repetition.part.repeatsEdge(true);
    };
  }

  /// Follows a pattern as it is read.
  final class Builder {
    /// Of the whole pattern and each open group, the branches so far.
    private final Deque<List<List<Shape>>> open = new ArrayDeque<>();

    private boolean regular = true;

    Builder() {
      openGroup();
    }

    void openGroup() {
      open.push(new ArrayList<>());
      startBranch();
    }

    void startBranch() {
      open.element().add(new ArrayList<>());
    }

    void closeGroup() {
      add(choiceOf(open.pop()));
    }

    void add(Shape part) {
      open.element().getLast().add(part);
    }

    void repeatLast(int min, int max) {
      add(new Repetition(open.element().getLast().removeLast(), min, max));
    }

    /// For what looks around or refers back, which no finite automaton here can follow.
    void giveUp() {
      regular = false;
    }

    Optional<Shape> build() {
      return regular ? Optional.of(choiceOf(open.element())) : Optional.empty();
    }

    private static Shape choiceOf(List<List<Shape>> branches) {
      return new Choice(branches.stream().<Shape>map(Sequence::new).toList());
    }
  }
}
