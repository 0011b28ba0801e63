package osprey.functions.loop;

import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.Call;
import osprey.functions.call.Kernel;
import osprey.functions.call.SetKernel;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.value.RowValue;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Cuts the stream that a function returns into batches.
final class StreamKernel implements SetKernel {
  private final Kernel streams;
  private final Gatherer[] gatherers;
  private final VectorBuilder[] builders;
  private Iterator<?> rows = Collections.emptyIterator();

  StreamKernel(Kernel streams, Call call) {
    this.streams = streams;
    this.gatherers =
        Stream.generate(Gatherer::new).limit(call.argumentTypes().size()).toArray(Gatherer[]::new);
    boolean several = call.signature().outputColumns().size() > 1;
    Stream<Type> types =
        several
            ? call.resultType().fields().stream().map(Column::type)
            : Stream.of(call.resultType());
    this.builders = types.map(VectorBuilder::of).toArray(VectorBuilder[]::new);
  }

  @Override
  public void open(Vector[] arguments, int row) {
    int[] only = {row};
    Vector[] values = new Vector[arguments.length];
    Arrays.setAll(values, i -> gatherers[i].take(arguments[i], only, 1));
    rows =
        streams.apply(values, 1).get(0) instanceof Stream<?> stream
            ? stream.iterator()
            : Collections.emptyIterator();
  }

  @Override
  public @Nullable Batch next() {
    if (!rows.hasNext()) {
      return null;
    }
    for (VectorBuilder builder : builders) {
      builder.clear();
    }
    while (builders[0].size() < Batch.MAX_ROWS && rows.hasNext()) {
      Object row = rows.next();
      for (int i = 0; i < builders.length; i++) {
        Loop.append(builders[i], builders.length == 1 ? row : ((RowValue) row).fields().get(i));
      }
    }
    Vector[] columns = new Vector[builders.length];
    Arrays.setAll(columns, i -> builders[i].build());
    return new Batch(columns, builders[0].size());
  }
}
