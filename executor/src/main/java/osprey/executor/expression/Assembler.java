package osprey.executor.expression;

import osprey.executor.pipeline.RowNumbers;
import osprey.spi.type.Type;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Puts one vector together from pieces, each of which holds the values of some of its rows.
public final class Assembler {
  private final VectorBuilder pieces;
  private final Gatherer gatherer = new Gatherer();

  /// Where each row's value lies among the pieces.
  private int[] places = new int[0];

  public Assembler(Type type) {
    pieces = VectorBuilder.of(type);
  }

  public void start(int rowCount) {
    pieces.clear();
    places = places.length < rowCount ? new int[RowNumbers.capacityFor(rowCount)] : places;
  }

  /// Gives row `rows[i]` the value in row `i` of `piece`.
  public void put(int[] rows, int count, Vector piece) {
    int first = pieces.size();
    int step = piece instanceof ConstantVector ? 0 : 1;
    pieces.appendAll(piece, step == 0 ? Math.min(1, count) : count);
    for (int i = 0; i < count; i++) {
      places[rows[i]] = first + i * step;
    }
  }

  /// Every row must have been given a value. The result lasts until the next `start`.
  public Vector build(int rowCount) {
    return gatherer.take(pieces.build(), places, rowCount);
  }
}
