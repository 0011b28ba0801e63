package osprey.planner.binder.tree;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// Finds the variables that expressions and operators read.
public final class References {
  private References() {}

  /// What some expressions read, including what their subqueries take from outside.
  public static List<Scalar.Reference> of(Collection<? extends Scalar> values) {
    List<Scalar.Reference> found = new ArrayList<>();
    values.forEach(value -> collect(value, found));
    return found;
  }

  public static List<Scalar.Reference> of(Scalar value) {
    return of(List.of(value));
  }

  /// What a tree of operators reads and nothing in it provides.
  public static List<Scalar.Reference> outer(Node root) {
    Set<Scalar.Reference> references = new LinkedHashSet<>();
    Set<Variable> provided = new HashSet<>();
    collect(root, references, provided);
    return without(references, provided);
  }

  /// Whether any of the references is to one of the variables.
  public static boolean anyTo(List<Scalar.Reference> references, Collection<Variable> variables) {
    return references.stream().anyMatch(reference -> variables.contains(reference.variable()));
  }

  private static void collect(Scalar value, List<Scalar.Reference> found) {
    if (value instanceof Scalar.Reference reference) {
      found.add(reference);
    } else if (value instanceof Scalar.Subquery subquery) {
      found.addAll(subquery.outerReferences());
      found.addAll(without(of(subquery.operands()), subquery.rows().columns()));
    } else if (value instanceof Scalar.Let let) {
      found.addAll(without(of(let.operands()), List.of(let.variable())));
    } else {
      for (Scalar operand : value.operands()) {
        collect(operand, found);
      }
    }
  }

  private static void collect(Node node, Set<Scalar.Reference> references, Set<Variable> provided) {
    references.addAll(
        node instanceof Node.Shared shared
            ? shared.source().outerReferences()
            : of(node.expressions()));
    if (!(node instanceof Node.Join)) {
      provided.addAll(node.columns());
    }
    for (Node input : node.inputs()) {
      collect(input, references, provided);
    }
  }

  private static List<Scalar.Reference> without(
      Collection<Scalar.Reference> references, Collection<Variable> variables) {
    return references.stream()
        .filter(reference -> !variables.contains(reference.variable()))
        .toList();
  }
}
