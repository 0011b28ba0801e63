package osprey.executor.expression;

import org.jspecify.annotations.Nullable;
import osprey.executor.pipeline.DictionaryTracker;
import osprey.executor.pipeline.RowNumbers;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.DictionaryVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.RowFlags;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Computes an expression of one column once for each entry of its dictionary, when the rows that
/// use the dictionary have come to be many enough.
final class DictionaryEvaluator implements Evaluator {
  private static final int MAX_ENTRIES_PER_ROW = 2;

  /// Fewer rows than this are too few to bother about.
  private static final int MIN_ROWS = 16;

  private final int column;
  private final Type type;
  private final Evaluator evaluator;
  private final DictionaryTracker dictionaries = new DictionaryTracker();
  private @Nullable FlatVector entryResults;
  private byte @Nullable [] entryVerdicts;

  /// Whether some entry of the present dictionary, perhaps one that no row uses, raises an error.
  private boolean failed;

  DictionaryEvaluator(int column, Type type, Evaluator evaluator) {
    this.column = column;
    this.type = type;
    this.evaluator = evaluator;
  }

  @Override
  public Vector evaluate(Batch batch) {
    if (batch.column(column) instanceof DictionaryVector dictionary) {
      FlatVector results = resultsFor(dictionary, batch.rowCount());
      if (results != null) {
        return new DictionaryVector(results, dictionary.entryCount(), dictionary.ids());
      }
    }
    return evaluator.evaluate(batch);
  }

  @Override
  public int select(Batch batch, int[] rows) {
    if (!(batch.column(column) instanceof DictionaryVector dictionary
        && resultsFor(dictionary, batch.rowCount()) instanceof LongVector results)) {
      return evaluator.select(batch, rows);
    }
    if (entryVerdicts == null) {
      entryVerdicts = new byte[dictionary.entryCount()];
      for (int entry = 0; entry < entryVerdicts.length; entry++) {
        entryVerdicts[entry] = results.isNull(entry) ? 0 : (byte) results.values()[entry];
      }
    }
    return select(entryVerdicts, dictionary.ids(), batch.rowCount(), rows);
  }

  private static int select(byte[] verdicts, int[] ids, int count, int[] rows) {
    for (int row = 0; row < count; row++) {
      rows[row] = verdicts[ids[row]];
    }
    return RowFlags.toRows(rows, count);
  }

  private @Nullable FlatVector resultsFor(DictionaryVector dictionary, int rowCount) {
    if (dictionaries.advance(dictionary, rowCount)) {
      entryResults = null;
      entryVerdicts = null;
      failed = false;
    }
    if (entryResults == null
        && !failed
        && dictionaries.rowsSeen() >= MIN_ROWS
        && dictionaries.rowsSeen() * MAX_ENTRIES_PER_ROW >= dictionary.entryCount()) {
      try {
        entryResults = evaluateEntries(dictionary);
      } catch (OspreyException e) {
        failed = true;
      }
    }
    return entryResults;
  }

  private FlatVector evaluateEntries(DictionaryVector dictionary) {
    VectorBuilder results = VectorBuilder.of(type);
    results.reserve(dictionary.entryCount());
    Gatherer gatherer = new Gatherer();
    for (int from = 0; from < dictionary.entryCount(); from += Batch.MAX_ROWS) {
      int count = Math.min(Batch.MAX_ROWS, dictionary.entryCount() - from);
      Vector[] columns = new Vector[column + 1];
      columns[column] =
          from == 0
              ? dictionary.entries()
              : gatherer.take(dictionary.entries(), RowNumbers.range(from, count), count);
      results.appendAll(evaluator.evaluate(new Batch(columns, count)), count);
    }
    return results.build();
  }
}
