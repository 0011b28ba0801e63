package osprey.connector.file.columnar.convert;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Type;
import osprey.spi.vector.DictionaryVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Converts the vectors of one column. A dictionary is converted once and stays a dictionary.
public final class VectorConverter {
  /// Told of each value that cannot be converted. If it returns, the value becomes NULL.
  public interface Failures {
    void report(int row, OspreyException error);
  }

  public static final Failures FAIL =
      (_, error) -> {
        throw error;
      };

  private final Supplier<Conversion> conversions;
  private final Type to;
  private final Conversion conversion;
  private final VectorBuilder builder;
  private final Gatherer gatherer = new Gatherer();
  private @Nullable FlatVector lastEntries;
  private @Nullable FlatVector convertedEntries;

  /// @param conversions gives a new conversion at each call
  public VectorConverter(Supplier<Conversion> conversions, Type to) {
    this.conversions = conversions;
    this.to = to;
    this.conversion = conversions.get();
    this.builder = VectorBuilder.of(to);
  }

  /// The result lasts until the next call, and no longer than `source`.
  public Vector convert(Vector source, int count, Failures failures) {
    if (source instanceof DictionaryVector(FlatVector entries, int entryCount, int[] ids)) {
      FlatVector converted = convertEntries(entries, entryCount);
      if (converted != null) {
        return new DictionaryVector(converted, entryCount, ids);
      }
    }
    return convertFlat(source, count, failures);
  }

  public FlatVector convertFlat(Vector source, int count, Failures failures) {
    return convert(conversion, gatherer.flatten(source, count), count, builder, failures);
  }

  /// Null if an entry is bad, which matters only if a wanted row uses it.
  @SuppressWarnings("ReferenceEquality") // A dictionary is known by its identity.
  private @Nullable FlatVector convertEntries(FlatVector entries, int count) {
    if (entries != lastEntries) {
      lastEntries = entries;
      try {
        // A conversion of its own, since entries must outlive any buffer that is reused.
        convertedEntries = convert(conversions.get(), entries, count, VectorBuilder.of(to), FAIL);
      } catch (OspreyException _) {
        convertedEntries = null;
      }
    }
    return convertedEntries;
  }

  private static FlatVector convert(
      Conversion conversion, FlatVector source, int count, VectorBuilder out, Failures failures) {
    FlatVector quick = conversion.shortcut().apply(source, count);
    if (quick != null) {
      return quick;
    }
    out.clear();
    for (int row = 0; row < count; row++) {
      try {
        out.append(conversion.apply(source.get(row)));
      } catch (OspreyException e) {
        failures.report(row, e);
        out.appendNull();
      }
    }
    return out.build();
  }
}
