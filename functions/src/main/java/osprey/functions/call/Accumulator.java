package osprey.functions.call;

import java.util.List;
import osprey.spi.type.Type;
import osprey.spi.vector.Vector;

/// The state of an aggregate call for any number of groups. It belongs to one thread.
///
/// Arguments may have any shape. Returned vectors last until the next call.
public interface Accumulator {
  /// Makes groups 0 to `groupCount - 1` exist. Cheap when they do.
  void grow(int groupCount);

  /// Adds each row to the group at its index in `groups`.
  void add(int[] groups, Vector[] arguments, int rowCount);

  /// Adds every row to group 0.
  void addAll(Vector[] arguments, int rowCount);

  /// The types of the columns of `state`. A column of kind `ANY` holds serialisable objects.
  List<Type> stateTypes();

  /// The partial results of the first `count` of `groups`, good until this accumulator changes. It
  /// only reads, so many threads may call it at once.
  Vector[] state(int[] groups, int count);

  /// Adds each row of another accumulator's `state` to the group at its index in `groups`, as if
  /// its input came after that group's own.
  void merge(int[] groups, Vector[] state, int rowCount);

  /// Adds each of `otherGroups` to the group at its index in `groups`. It only reads `other`.
  default void merge(Accumulator other, int[] otherGroups, int[] groups, int count) {
    merge(groups, other.state(otherGroups, count), count);
  }

  /// Whether the order of the input shows in the result, as in `array_agg`.
  default boolean isOrderSensitive() {
    return false;
  }

  /// The results of `count` groups from `firstGroup` on. More input may follow.
  Vector result(int firstGroup, int count);

  /// Empties every group.
  void reset();

  /// Roughly the heap that the state holds.
  long retainedBytes();
}
