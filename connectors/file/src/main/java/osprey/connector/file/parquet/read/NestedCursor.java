package osprey.connector.file.parquet.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.ColumnCursor;
import osprey.connector.file.columnar.bytes.ItemBudget;
import osprey.connector.file.columnar.bytes.ReaderMemory;
import osprey.connector.file.parquet.schema.Node;
import osprey.spi.vector.ObjectBuilder;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Puts lists, maps and structs together from the levels of their columns.
final class NestedCursor implements ColumnCursor {
  private final Node root;
  private final LeafEntries[] leaves;
  private final int firstLeaf;
  private final IdentityHashMap<Node, List<LeafEntries>> leavesUnder = new IdentityHashMap<>();
  private final ObjectBuilder builder = new ObjectBuilder();
  private final ItemBudget budget;
  private int position;

  NestedCursor(Node root, Function<Node.Leaf, PageReader> pages, ReaderMemory memory) {
    this.root = root;
    this.firstLeaf = root.leaves().getFirst().index();
    this.leaves =
        root.leaves().stream()
            .map(leaf -> new LeafEntries(leaf, pages.apply(leaf)))
            .toArray(LeafEntries[]::new);
    this.budget = new ItemBudget(memory);
  }

  @Override
  public Vector read(int firstRow, Selection rows) throws IOException {
    builder.clear();
    budget.reset();
    for (int i = 0; i < rows.count(); i++) {
      for (; position < firstRow + rows.rows()[i]; position++) {
        for (LeafEntries leaf : leaves) {
          leaf.skipRow();
        }
      }
      builder.append(assemble(root));
      position++;
    }
    return builder.build();
  }

  private @Nullable Object assemble(Node node) throws IOException {
    budget.spend(1);
    return switch (node) {
      case Node.Leaf leaf -> leaves[leaf.index() - firstLeaf].next();
      case Node.Group group -> assembleStruct(group);
      case Node.Repeated list -> assembleList(list);
    };
  }

  private @Nullable Object assembleStruct(Node.Group group) throws IOException {
    if (leavesOf(group).getFirst().definition() < group.definition()) {
      passAbsent(group);
      return null;
    }
    List<@Nullable Object> fields = new ArrayList<>(group.children().size());
    for (Node child : group.children()) {
      fields.add(assemble(child));
    }
    return fields;
  }

  private @Nullable Object assembleList(Node.Repeated list) throws IOException {
    LeafEntries guide = leavesOf(list).getFirst();
    int definition = guide.definition();
    if (definition <= list.definition()) {
      passAbsent(list);
      return definition < list.definition() ? null : List.of();
    }
    List<@Nullable Object> items = new ArrayList<>();
    do {
      items.add(assemble(list.item()));
    } while (guide.repetition() == list.repetition());
    return items;
  }

  /// What is NULL or empty still has one entry in each of its columns.
  private void passAbsent(Node node) throws IOException {
    for (LeafEntries leaf : leavesOf(node)) {
      leaf.next();
    }
  }

  private List<LeafEntries> leavesOf(Node node) {
    return leavesUnder.computeIfAbsent(
        node, _ -> node.leaves().stream().map(leaf -> leaves[leaf.index() - firstLeaf]).toList());
  }
}
