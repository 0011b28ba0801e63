package osprey.catalog.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import osprey.catalog.builtin.BuiltIns;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;

class SnapshotTest {
  /// Renames that swap names are right only as a whole, and a commit applies them in any order.
  @Test
  void changesApplyInAnyOrder() {
    Random random = new Random(1);
    List<String> names = new ArrayList<>(List.of("a", "b", "c", "d", "e"));
    Snapshot snapshot = Snapshot.EMPTY;
    for (int round = 0; round < 200; round++) {
      Collections.shuffle(names, random);
      List<Change> changes = new ArrayList<>();
      Map<String, Long> expected = new TreeMap<>();
      for (int i = 0; i < names.size(); i++) {
        long oid = i + 2;
        if (random.nextInt(4) == 0) {
          changes.add(new Change.Remove(oid, true));
        } else {
          changes.add(
              new Change.Put(BuiltIns.entry(oid, 1, names.get(i), new Definition.Schema())));
          expected.put(names.get(i), oid);
        }
      }
      Collections.shuffle(changes, random);
      snapshot = snapshot.with(changes);
      assertThat(snapshot.children(1, Definition.Schema.class).map(Entry::oid))
          .containsExactlyElementsOf(expected.values());
      assertThat(snapshot.dependents(1).map(Entry::oid))
          .containsExactlyInAnyOrderElementsOf(expected.values());
    }
  }
}
