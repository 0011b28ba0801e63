package osprey.functions.loop;

import java.util.ArrayList;
import java.util.List;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Vector;

/// Makes each of some arguments flat, in arrays that it reuses.
public final class Flattener {
  private final List<Gatherer> gatherers = new ArrayList<>();

  public FlatVector[] flatten(Vector[] arguments, int rowCount) {
    FlatVector[] flat = new FlatVector[arguments.length];
    for (int i = 0; i < flat.length; i++) {
      if (i == gatherers.size()) {
        gatherers.add(new Gatherer());
      }
      flat[i] = gatherers.get(i).flatten(arguments[i], rowCount);
    }
    return flat;
  }
}
