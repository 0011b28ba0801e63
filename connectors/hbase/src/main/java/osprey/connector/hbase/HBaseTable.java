package osprey.connector.hbase;

import com.google.common.base.Suppliers;
import com.google.common.collect.Range;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.regionserver.NoSuchColumnFamilyException;
import osprey.connector.file.io.PortableStore;
import osprey.connector.file.location.PxfUri;
import osprey.connector.file.remote.CellDecoder;
import osprey.connector.file.remote.RemoteScan;
import osprey.spi.connector.Environment;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.Filter;
import osprey.spi.connector.Fragment;
import osprey.spi.connector.PortableSource;
import osprey.spi.connector.Pushdown;
import osprey.spi.connector.Scan;
import osprey.spi.connector.ScanContext;
import osprey.spi.connector.Source;
import osprey.spi.connector.Table;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// An HBase table, read a region at a time.
final class HBaseTable implements Table {
  /// HBase looks a key up with its table's name beside it, and the two must fit 32 kB.
  private static final int MAX_KEY_BYTES = 30_000;

  /// The keys of a region when the scan began. If it splits, they are still read once.
  private record Region(byte[] start, byte[] stop) implements Fragment {}

  /// A task opens the table anew from its definition, and takes the regions that the server found.
  private record Portable(PortableStore store, ExternalDefinition definition, Scan scan)
      implements PortableSource {
    @Override
    public Source open(
        List<? extends Fragment> fragments, Environment environment, SessionContext session) {
      HBaseTable table =
          HBaseConnector.open(
              PxfUri.of(definition).orElseThrow(),
              definition,
              () -> store.open(environment),
              session);
      Source source =
          table.read(scan, fragments.stream().map(Region.class::cast).toList(), 0, session);
      source.fragments();
      return source;
    }
  }

  private final ExternalDefinition definition;
  private final Remote remote;
  private final Supplier<List<Address>> addresses;
  private final Set<Type> comparable;
  private final IntFunction<CellDecoder> decoders;

  /// @param addresses of each column; asked once a statement needs them
  /// @param comparable the types whose values are their cells' bytes, which HBase can compare
  HBaseTable(
      ExternalDefinition definition,
      Remote remote,
      Supplier<List<Address>> addresses,
      Set<Type> comparable,
      IntFunction<CellDecoder> decoders) {
    this.definition = definition;
    this.remote = remote;
    this.addresses = Suppliers.memoize(addresses::get);
    this.comparable = definition.rejectLimit() == null ? comparable : Set.of();
    this.decoders = decoders;
  }

  @Override
  public List<Column> columns() {
    return definition.columns();
  }

  /// Never EXACT, since Hive reads some bytes as NULL.
  @Override
  public Pushdown pushdown(Filter filter) {
    return isOnKey(filter) || !tests(filter).isEmpty() ? Pushdown.INEXACT : Pushdown.UNSUPPORTED;
  }

  private boolean isOnKey(Filter filter) {
    return switch (filter) {
      case Filter.Compare(int column, _, Object value) -> isKey(column, List.of(value));
      case Filter.In(int column, List<Object> values) -> isKey(column, values);
      case Filter.IsNull _, Filter.IsNotNull _ -> false;
      case Filter.And(List<Filter> parts) -> parts.stream().allMatch(this::isOnKey);
      case Filter.Or(List<Filter> parts) -> parts.stream().allMatch(this::isOnKey);
    };
  }

  private boolean isKey(int column, List<Object> values) {
    return isBytes(column)
        && addresses.get().get(column).isRowKey()
        && values.stream().allMatch(value -> ((Bytes) value).length() <= MAX_KEY_BYTES);
  }

  private boolean isBytes(int column) {
    return comparable.contains(columns().get(column).type());
  }

  /// Tests that every row which passes a filter passes too.
  private List<Request.CellTest> tests(Filter filter) {
    return switch (filter) {
      case Filter.Compare(int column, Filter.Operator operator, Object value)
          when isBytes(column) ->
          test(column, operator, (Bytes) value);
      case Filter.In(int column, List<Object> values) when isBytes(column) && !values.isEmpty() -> {
        List<Bytes> sorted = values.stream().map(Bytes.class::cast).sorted().toList();
        yield Stream.of(
                test(column, Filter.Operator.GREATER_OR_EQUAL, sorted.getFirst()),
                test(column, Filter.Operator.LESS_OR_EQUAL, sorted.getLast()))
            .flatMap(List::stream)
            .toList();
      }
      case Filter.IsNotNull(int column) when !comparable.isEmpty() ->
          test(column, Filter.Operator.GREATER_OR_EQUAL, Bytes.EMPTY);
      case Filter.And(List<Filter> parts) ->
          parts.stream().flatMap(part -> tests(part).stream()).toList();
      case Filter.Compare _, Filter.In _, Filter.IsNotNull _, Filter.IsNull _, Filter.Or _ ->
          List.of();
    };
  }

  private List<Request.CellTest> test(int column, Filter.Operator operator, Bytes value) {
    Address cell = addresses.get().get(column);
    return cell.isRowKey() ? List.of() : List.of(new Request.CellTest(cell, operator, value));
  }

  private Request request(Scan scan) {
    return new Request(
        RemoteScan.columnsToFetch(definition, scan).stream().map(addresses.get()::get).toList(),
        KeyRanges.passingAll(scan.filters().stream().filter(this::isOnKey).toList()),
        tests(new Filter.And(scan.filters())),
        RemoteScan.limitToSend(definition, scan));
  }

  @Override
  public Map<String, String> explain(Scan scan) {
    return request(scan).explain();
  }

  /// Also checks the families, since a misspelt one would pass for a column of NULLs.
  private List<Region> regions(Connection connection, List<Address> cells) throws IOException {
    try (var table = connection.getTable(remote.table());
        RegionLocator locator = connection.getRegionLocator(remote.table())) {
      Set<Bytes> checked = new HashSet<>();
      for (Address cell : cells) {
        if (!cell.isRowKey() && checked.add(cell.family())) {
          try {
            // The table's descriptor would tell too, but only those who may alter it.
            table.exists(
                new Get(new byte[1])
                    .addColumn(cell.family().toArray(), cell.qualifier().toArray()));
          } catch (NoSuchColumnFamilyException e) {
            throw new OspreyException(
                SqlState.UNDEFINED_COLUMN,
                "%s has no column family \"%s\"".formatted(remote, cell.family()),
                e);
          }
        }
      }
      // From the starts alone, so that they cover every key even while a region splits.
      List<byte[]> bounds = new ArrayList<>();
      Stream.concat(Stream.of(Bytes.EMPTY), Stream.of(locator.getStartKeys()).map(Bytes::of))
          .distinct()
          .sorted()
          .forEach(start -> bounds.add(start.toArray()));
      bounds.add(new byte[0]);
      return IntStream.range(1, bounds.size())
          .mapToObj(i -> new Region(bounds.get(i - 1), bounds.get(i)))
          .toList();
    }
  }

  @Override
  public boolean isPortable() {
    // A Hive table's definition does not name the HBase table, and tasks have no token for HBase.
    return PxfUri.of(definition).filter(HBaseConnector::claims).isPresent()
        && definition.rejectLimit() == null
        && !remote.store().identity().usesKerberos();
  }

  @Override
  public Source scan(Scan scan, ScanContext context) {
    Request request = request(scan);
    List<Address> cells = addresses.get();
    List<Region> all = remote.call(connection -> regions(connection, cells));
    List<Region> wanted =
        all.stream()
            .filter(
                region ->
                    request.keys().intersects(KeyRanges.between(region.start(), region.stop())))
            .toList();
    return read(scan, wanted, all.size() - wanted.size(), context.session());
  }

  private Source read(Scan scan, List<Region> wanted, int skipped, SessionContext session) {
    Request request = request(scan);
    return new RemoteScan<Region>(
        definition, remote.toString(), remote.store().actsForRole(), scan, session) {
      @Override
      public Optional<PortableSource> portable() {
        return isPortable()
            ? Optional.of(new Portable(remote.store().portable(), definition, scan))
            : Optional.empty();
      }

      @Override
      protected List<Region> split() {
        return wanted;
      }

      @Override
      public int skippedFragments() {
        return skipped;
      }

      @Override
      protected Rows rows(Region region) {
        Range<Bytes> keys = KeyRanges.between(region.start(), region.stop());
        return new RegionRows(
            remote,
            request.toScan(keys),
            request.toScanOfWholeRows(keys, addresses.get().size()),
            request.columns());
      }

      @Override
      protected CellDecoder decoder(int column) {
        return decoders.apply(column);
      }
    };
  }
}
