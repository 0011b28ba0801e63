package osprey.functions.regex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import osprey.functions.text.Utf8;
import osprey.spi.value.Bytes;

/// Tells whether a pattern occurs in UTF-8 text, in one look-up for each byte. Its deterministic
/// states are made as texts need them. It belongs to one thread.
final class Automaton {
  private static final int MAX_STEPS = 1000;
  private static final int MAX_DEPTH = 50;
  private static final int MAX_STATES = 500;
  private static final int MAX_WIDE_MOVES = 10_000;

  /// A state is the offset of its row in `moves`, and has an entry for each byte.
  private static final int ROW = 256;

  private static final int UNKNOWN = -1;
  private static final int MATCHED = -2;
  private static final int FAILED = -3;
  private static final int TOO_MANY_STATES = -4;
  private static final int ACCEPT = 0;

  enum Answer {
    YES,
    NO,
    /// The pattern needs more states than are allowed.
    UNDECIDED
  }

  /// A step of the nondeterministic automaton.
  ///
  /// @param letter what it must read; null to read nothing
  /// @param edge where in the text it must be; null for anywhere
  private record Step(@Nullable Pattern letter, Shape.@Nullable Edge edge, List<Integer> next) {}

  /// @param steps those that are reached, and may read a letter
  private record State(BitSet steps, boolean matchesAtEnd) {}

  private final int flags;
  private final List<Step> steps = new ArrayList<>();
  private final List<State> states = new ArrayList<>();
  private final Map<BitSet, Integer> offsets = new HashMap<>();
  private final Map<Long, Integer> wideMoves = new HashMap<>();
  private final int entry;
  private final int first;

  private int[] moves = new int[0];

  /// @param flags those of `Pattern`, for the letters
  private Automaton(Shape shape, int flags) {
    this.flags = flags;
    add(new Step(null, null, List.of()));
    entry = compile(shape, ACCEPT);
    first = stateAfter(List.of(), true);
  }

  /// Null if the pattern is too large.
  static @Nullable Automaton of(Shape shape, int flags) {
    return stepCount(shape, 0) > MAX_STEPS ? null : new Automaton(shape, flags);
  }

  /// @param text not empty, since a state is not at both edges
  Answer occursIn(Bytes text) {
    byte[] data = text.data();
    int end = text.end();
    int state = first;
    int at = text.start();
    while (state >= 0 && at < end) {
      int[] table = moves;
      int next = table[state + (data[at] & 0xff)];
      // These look-ups do not wait for each other.
      while (next == state && ++at < end) {
        next = table[state + (data[at] & 0xff)];
      }
      if (next == UNKNOWN) {
        state = move(state, Utf8.codePoint(data, at));
        at += Utf8.width(data[at]);
      } else {
        state = next;
        at++;
      }
    }
    if (state == TOO_MANY_STATES) {
      return Answer.UNDECIDED;
    }
    return state == MATCHED || (state >= 0 && states.get(state / ROW).matchesAtEnd)
        ? Answer.YES
        : Answer.NO;
  }

  private int move(int state, int character) {
    if (character <= Byte.MAX_VALUE) {
      int next = read(state, character);
      moves[state + character] = next;
      return next;
    }
    return wideMoves.size() == MAX_WIDE_MOVES
        ? TOO_MANY_STATES
        : wideMoves.computeIfAbsent(
            (long) state << Integer.SIZE | character, _ -> read(state, character));
  }

  private int read(int state, int character) {
    String text = Character.toString(character);
    return stateAfter(
        states.get(state / ROW).steps.stream()
            .mapToObj(steps::get)
            .filter(step -> step.letter != null && step.letter.matcher(text).matches())
            .map(step -> step.next.getFirst())
            .toList(),
        false);
  }

  /// A match may begin anywhere, so each state also has the entry.
  private int stateAfter(List<Integer> targets, boolean atStart) {
    BitSet reached = new BitSet();
    Shape.Edge edge = atStart ? Shape.Edge.START : null;
    reach(entry, edge, reached);
    targets.forEach(target -> reach(target, edge, reached));
    if (reached.get(ACCEPT)) {
      return MATCHED;
    }
    Integer known = offsets.get(reached);
    return known != null ? known : newState(reached);
  }

  private int newState(BitSet reached) {
    BitSet atEnd = new BitSet();
    reached.stream().forEach(step -> reach(step, Shape.Edge.END, atEnd));
    if (!atEnd.get(ACCEPT) && reached.stream().allMatch(step -> steps.get(step).letter == null)) {
      return FAILED;
    }
    if (states.size() == MAX_STATES) {
      return TOO_MANY_STATES;
    }
    int offset = states.size() * ROW;
    states.add(new State(reached, atEnd.get(ACCEPT)));
    offsets.put(reached, offset);
    if (offset == moves.length) {
      moves = Arrays.copyOf(moves, 2 * offset + ROW);
      Arrays.fill(moves, offset, moves.length, UNKNOWN);
    }
    return offset;
  }

  /// Adds a step, and all that follow it without reading.
  private void reach(int index, Shape.@Nullable Edge here, BitSet reached) {
    if (!reached.get(index)) {
      reached.set(index);
      Step step = steps.get(index);
      if (step.letter == null && (step.edge == null || step.edge == here)) {
        step.next.forEach(next -> reach(next, here, reached));
      }
    }
  }

  /// The step at which a shape starts, if `next` follows it.
  private int compile(Shape shape, int next) {
    return switch (shape) {
      case Shape.Letter(String pattern) ->
          add(new Step(Pattern.compile(pattern, flags), null, List.of(next)));
      case Shape.Edge edge -> add(new Step(null, edge, List.of(next)));
      case Shape.Choice(List<Shape> branches) ->
          fork(branches.stream().map(branch -> compile(branch, next)).toList());
      case Shape.Sequence(List<Shape> parts) -> {
        int start = next;
        for (Shape part : parts.reversed()) {
          start = compile(part, start);
        }
        yield start;
      }
      case Shape.Repetition(Shape part, int min, int max) -> {
        int start = next;
        if (max == Shape.UNBOUNDED) {
          List<Integer> again = new ArrayList<>(List.of(next));
          start = fork(again);
          again.add(compile(part, start));
        }
        for (int copy = Math.max(min, max); copy > 0; copy--) {
          start = copy > min ? fork(List.of(compile(part, start), next)) : compile(part, start);
        }
        yield start;
      }
    };
  }

  private int fork(List<Integer> ways) {
    return add(new Step(null, null, ways));
  }

  private int add(Step step) {
    steps.add(step);
    return steps.size() - 1;
  }

  /// No fewer than `compile` makes, or else more than are allowed.
  private static long stepCount(Shape shape, int depth) {
    if (depth > MAX_DEPTH) {
      return MAX_STEPS + 1;
    }
    long count =
        switch (shape) {
          case Shape.Letter _, Shape.Edge _ -> 0;
          case Shape.Choice(List<Shape> branches) ->
              branches.stream().mapToLong(branch -> stepCount(branch, depth + 1)).sum();
          case Shape.Sequence(List<Shape> parts) ->
              parts.stream().mapToLong(part -> stepCount(part, depth + 1)).sum();
          case Shape.Repetition(Shape part, int min, int max) ->
              (Math.max(min, max) + 1) * (stepCount(part, depth + 1) + 1);
        };
    return Math.min(count, MAX_STEPS) + 1;
  }
}
